package report

import (
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

var shippedTable = NewTable("shipped", "issues with votes that were closed as completed, and how each landed",
	(*classify.Findings).Shipments, shippedFields())

func shippedFields() table.Fields[*classify.Shipment] {
	type row = *classify.Shipment
	released, replied := func(s row) bool { return s.Release.Thread != nil }, func(s row) bool { return s.Reply.Message != nil }
	return slices.Concat(ThreadFields[row]("closed_at"), table.Fields[row]{
		table.Count("votes", "People who had voted for it when it closed", func(s row) int { return s.Votes }),
		table.Seconds("waited_s", "From its opening to its closing", func(s row) float64 { return s.Waited }),
		table.Text("release", "The title of the room's first release after its closing",
			func(s row) string { return ThreadTitle(s.Release.Thread) }).When(released),
		table.Count("follow_ups", "Issues opened since its closing that refer to it", func(s row) int { return len(s.FollowUps) }),
		table.Count("follow_up_votes", "The sum of their votes", func(s row) int { return s.FollowUpVotes }),
		table.Boolean("confirmed", "Nothing suggests that it was closed with no change made; pages call only these shipped",
			func(s row) bool { return s.Confirmed }),
		table.Count("untimed_votes", "Those of votes that have no time, and so may have come later", func(s row) int { return s.Untimed }),
		table.Text("quarter", "In which it closed", func(s row) string { return classify.QuarterOf(s.Thread.ClosedAt).String() }),
		table.Text("release_id", "The release's id", func(s row) string { return s.Release.Thread.ID }).When(released),
	}, replyFields("reply", "the most endorsed reply since it closed", func(s row) classify.Place { return s.Reply }), table.Fields[row]{
		table.Count("reply_for", "People for that reply", func(s row) int { return s.ReplySides.For }).When(replied),
		table.Count("reply_against", "People against it", func(s row) int { return s.ReplySides.Against }).When(replied),
	}, PlaceFields[row]("labels"))
}

type followUpRow struct {
	classify.FollowUp
	shipped *classify.Shipment
}

var followUpsTable = NewTable("follow_ups", "issues that were opened after a request shipped, and refer to it",
	func(f *classify.Findings) (rows []followUpRow) {
		for _, s := range f.Shipments() {
			rows = append(rows, lists.Map(s.FollowUps, func(u classify.FollowUp) followUpRow { return followUpRow{u, s} })...)
		}
		return rows
	}, ThreadFields[followUpRow]("opened", "state").With(
		table.Count("votes", "People who voted for it", func(r followUpRow) int { return r.Votes }),
		table.Text("shipped_id", "The id of the shipped request", func(r followUpRow) string { return r.shipped.Thread.ID }),
	))

var deliveredTable = NewTable("delivered", "how many of the most wanted issues at each quarter's start were shipped by its end",
	(*classify.Findings).Deliveries, deliveredFields())

func deliveredFields() table.Fields[classify.Delivery] {
	type row = classify.Delivery
	return table.Fields[row]{
		ChannelField(func(d row) *classify.Room { return d.Room }),
		table.Text("quarter", "Such as 2026-Q1", func(d row) string { return d.Quarter.String() }),
		table.Count("wanted", "The open issues with the most momentum at its start: 20, or all that had a vote",
			func(d row) int { return len(d.Wanted) }),
		table.Count("shipped", "Those of them closed as completed by its end", func(d row) int { return len(d.Shipped) }),
		table.Count("confirmed", "Those of shipped that the table of that name confirms", row.Confirmed),
		table.Boolean("running", "The quarter has yet to end", row.Running),
		table.List("wanted_ids", "The ids of wanted, the most wanted first", func(d row) []string { return placeIDs(d.Wanted) }),
		table.List("shipped_ids", "The ids of shipped", func(d row) []string { return placeIDs(d.Shipped) }),
	}
}

// DescribeDelivery says what became of a quarter's most wanted issues. It speaks of requests, and never of people.
func DescribeDelivery(d classify.Delivery) string {
	of := "Of the " + words.Number(len(d.Wanted)) + " most wanted issues at the start of " + d.Quarter.String() + ", "
	if len(d.Wanted) == 1 {
		of = "Of the 1 issue with a vote at the start of " + d.Quarter.String() + ", "
	}
	n, verb := d.Confirmed(), " shipped by its end"
	if d.Running() {
		verb = words.Agree(max(n, 1), " has", " have") + " shipped"
	}
	if unconfirmed := len(d.Shipped) - n; unconfirmed > 0 && n == 0 {
		return of + words.Number(unconfirmed) + words.Agree(unconfirmed, " was", " were") + " closed, and may have shipped."
	} else if unconfirmed > 0 {
		verb += ", and " + words.Number(unconfirmed) + " more may have"
	}
	return of + numberOrNone(n) + verb + "."
}

// DescribeShipment gives its closing and its wait, with no full stop.
func DescribeShipment(s *classify.Shipment) string {
	return "closed on " + Date(s.Thread.ClosedAt) + ", after " + words.Duration(s.Waited)
}

// DescribeFollowUps counts them and their votes, with no full stop. There must be one.
func DescribeFollowUps(s *classify.Shipment) string {
	n := len(s.FollowUps)
	if s.FollowUpVotes == 0 {
		return words.Count(n, "follow-up") + ", with no votes"
	}
	return words.Count(n, "follow-up") + words.Agree(n, " holds ", " hold ") + words.Count(s.FollowUpVotes, "vote")
}

// LandedHard reports whether a shipment's follow-ups hold several votes, and at least half as many as it did.
func LandedHard(s *classify.Shipment) bool { return s.FollowUpVotes >= max(3, (s.Votes+1)/2) }

// ShippedVotes adds up shipments' votes.
func ShippedVotes(shipments []*classify.Shipment) (votes int) {
	for _, s := range shipments {
		votes += s.Votes
	}
	return votes
}

func mostVotesFirst(shipments []*classify.Shipment) []*classify.Shipment {
	return slices.SortedStableFunc(slices.Values(shipments), func(a, b *classify.Shipment) int { return b.Votes - a.Votes })
}
