package report

import (
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report/table"
)

// MessagesTable holds every verdict.
var MessagesTable = NewTable("messages", "every message past forming, with the numbers behind its shape", allVerdicts, VerdictFields())

func allVerdicts(f *classify.Findings) []*classify.Verdict { return f.Verdicts }

// VerdictFields are the columns of [MessagesTable].
func VerdictFields() table.Fields[*classify.Verdict] {
	type row = *classify.Verdict
	paced := func(v row) bool { return v.Method() == classify.Paced }
	return slices.Concat(PlaceFields[row]("msg_id", "thread_id", "channel", "url"), table.Fields[row]{
		table.Text("shape", "cascade, stall-burst, trickle, split, mixed or unobserved", func(v row) string { return string(v.Shape) }),
		table.Text("timing_shape", "What the shape would be if nobody were opposed", func(v row) string { return string(v.TimingShape) }),
		table.Count("n", "Arrivals within the window; by the paced method, each person's first reaction, without bots and the author",
			func(v row) int { return len(v.Arrivals) }),
		table.Count("tail", "Reactions after the window", func(v row) int { return v.Tail }),
		table.Seconds("span_s", "From the first arrival to the last", func(v row) float64 { return v.Span }),
		table.Seconds("latency_s", "From the message to its first arrival", func(v row) float64 { return v.Latency }),
		table.Share("mean_u", "The arrivals' mean position within their span, from 0 to 1", func(v row) float64 { return v.MeanPosition }),
		table.Number("burstiness", "Goh and Barabási's burstiness: -1 is regular, 0 random and 1 bursty",
			func(v row) float64 { return v.Burstiness }),
		table.Text("first_emoji", "The first arrival's emoji", func(v row) string { return v.Arrivals[0].Emoji.String() }),
		table.Share("followed_first", "Of the later arrivals, those with that emoji", func(v row) float64 { return v.FollowedFirst }),
		table.Share("burst_width", "Of the room's usual arrivals, those that fall in the stretch of the tightest run; paced only",
			func(v row) float64 { return v.Burst.Width }).When(paced),
		table.Probability("burst_p", "The chance of so tight a run among independent readers; paced only",
			func(v row) float64 { return v.Burst.P }).When(paced),
		table.Share("ks", "The largest distance between the observed and expected shares of arrivals (Kolmogorov-Smirnov)",
			func(v row) float64 { return v.KS }).When(func(v row) bool { return paced(v) || v.Span > 0 }),
		table.Probability("ks_p", "The chance of so large a distance; paced only", func(v row) float64 { return v.KSP }).When(paced),
		table.Boolean("provisional", "The window was still open", func(v row) bool { return v.Provisional }),
		table.Boolean("thin_baseline", "The room's pace rests on few arrivals", func(v row) bool { return v.ThinBaseline }),
	}, PlaceFields[row]("ts"), table.Fields[row]{
		table.Number("burstiness_small_sample", "Kim and Jo's form of burstiness, for few events",
			func(v row) float64 { return v.SmallSampleBurstiness }),
		table.Share("follow_chance", "What followed_first would be in a shuffled order", func(v row) float64 { return v.FollowChance }),
	}, SidesFields("it within the window, by the emoji that make a split", func(v row) classify.Sides { return v.Sides }), table.Fields[row]{
		table.Share("dark_share", "Of the expected arrivals, those that a recorder's gaps may have hidden",
			func(v row) float64 { return v.DarkShare }),
		table.Text("explanation", "The verdict in a sentence", row.Explanation),
		table.Probability("clock_burst_p", "burst_p on the room's clock; only for a cascade or stall-burst by timing",
			func(v row) float64 { return v.ClockBurst.P }).When(func(v row) bool { return v.ClockBurst.Size > 0 }),
		table.Boolean("working_hours", "There is no burst on that clock, so the room's hours explain the shape",
			func(v row) bool { return v.WorkingHours }),
	})
}

type arrival = part[*classify.Verdict, classify.Arrival]

var arrivalsTable = NewStream("arrivals", "the delay and emoji of each arrival on a message past forming",
	partsOf(allVerdicts, func(v *classify.Verdict) []classify.Arrival { return v.Arrivals }),
	table.Lift(placeFields.Only("msg_id"), func(a arrival) classify.Place { return a.whole.Place }).With(
		table.Seconds("delay_s", "From the message to the arrival", func(a arrival) float64 { return a.part.Delay }),
		emojiField(func(a arrival) corpus.Name { return a.part.Emoji }),
	))

var opposedTable = NewTable("opposed", "divided messages whose reactions have no times", (*classify.Findings).Opposed,
	PlaceFields[*classify.Dispute]("msg_id", "thread_id", "channel", "url").With(disputeSides...))

var twinsTable = NewTable("twins", "pairs with one count and two shapes",
	func(f *classify.Findings) []classify.Twins { return f.Twins }, twinsFields())

func twinsFields() table.Fields[classify.Twins] {
	type row = classify.Twins
	return table.Fields[row]{
		table.Count("n", "The arrivals that each of the two messages has", func(t row) int { return len(t.Quick.Arrivals) }),
		table.List("msg_ids", "The two messages, the quicker first",
			func(t row) []string { return []string{t.Quick.Message.ID, t.Slow.Message.ID} }),
		table.Text("quick_shape", "The quicker one's shape", func(t row) string { return string(t.Quick.Shape) }),
		table.Text("slow_shape", "The slower one's shape", func(t row) string { return string(t.Slow.Shape) }),
		table.Seconds("quick_span_s", "From the quicker one's first arrival to its last", func(t row) float64 { return t.Quick.Span }),
		table.Seconds("slow_span_s", "The same for the slower one", func(t row) float64 { return t.Slow.Span }),
	}
}
