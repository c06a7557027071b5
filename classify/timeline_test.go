package classify_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/testkit"
)

func newYear(year int) corpus.Time { return corpus.TimeOf(time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)) }

// habits are how a room behaves in one year.
type habits struct{ threads, delay, wait, against float64 }

var steady = habits{threads: 80, delay: hour, wait: 5 * hour, against: 0.05}

// livedRoom starts in 2020, and has a year for each of the habits. Pace and emoji cluster in its threads.
func livedRoom(random *rand.Rand, years ...habits) corpus.Room {
	r := corpus.Room{ID: "room", FetchedAt: newYear(2020 + len(years))}
	later := func(t corpus.Time, seconds float64) corpus.Time { return t + corpus.Time(seconds*1e6) }
	for year, h := range years {
		step := func(t corpus.Time) corpus.Time { return later(t, random.ExpFloat64()*365*day/h.threads) }
		for at := step(newYear(2020 + year)); at < newYear(2021+year); at = step(at) {
			thread := issue(fmt.Sprint(len(r.Threads)))
			opening, reply := &thread.Messages[0], comment("helper", 0)
			opening.At = at
			speed, against := h.delay*math.Exp(random.NormFloat64()), 2*h.against*random.Float64()
			for i := range int(4 * random.ExpFloat64()) {
				made := reaction(fmt.Sprint("reader", i), "+1", 0)
				made.At = later(at, speed*random.ExpFloat64())
				if random.Float64() < against {
					made.Emoji = corpus.NameOf("-1")
				}
				opening.Reactions = append(opening.Reactions, made)
			}
			reply.ID = thread.ID + ":reply"
			reply.Text = "Try the other setting."
			reply.At = later(at, h.wait*math.Exp(random.NormFloat64()))
			thread.Messages = append(thread.Messages, reply)
			r.Threads = append(r.Threads, thread)
		}
	}
	return r
}

func mainTimeline(t *testing.T, r corpus.Room) *classify.Timeline {
	return analyzeRooms(t, r).Rooms[0].Timelines()[0]
}

func seriesOf(timeline *classify.Timeline, measure classify.Measure, emoji string) classify.Series {
	return timeline.Series[slices.IndexFunc(timeline.Series, func(s classify.Series) bool {
		return s.Measure == measure && (emoji == "" || s.Emoji.String() == emoji)
	})]
}

func hasChange(timeline *classify.Timeline, measure classify.Measure, from, to int) bool {
	return slices.ContainsFunc(timeline.Changes, func(c classify.Change) bool {
		return c.Series.Measure == measure && c.From == from && c.To == to
	})
}

func TestASteadyRoomSeldomChangesAndItsIntervalsHoldTheTruth(t *testing.T) {
	const rooms = 400
	random := rand.New(rand.NewPCG(17, 2))
	// An exponential delay, on a scale that is log-normal, has its median at 0.634 of that scale's.
	truths := map[classify.Measure]float64{
		classify.MessageRate: 2 * steady.threads * 7 / 365, classify.ArrivalDelay: 0.634 * steady.delay,
		classify.ReplyWait: steady.wait, classify.EmojiShare: 1 - steady.against,
	}
	alarms, held := 0, map[classify.Measure]int{}
	for range rooms {
		timeline := mainTimeline(t, livedRoom(random, steady, steady, steady, steady))
		alarms += min(len(timeline.Changes), 1)
		for measure, truth := range truths {
			for _, point := range seriesOf(timeline, measure, "").Points {
				if point.Low <= truth && truth <= point.High {
					held[measure]++
				}
			}
		}
	}
	t.Logf("%d of %d rooms changed; of %d intervals, these held the truth: %v", alarms, rooms, 4*rooms, held)
	if alarms > rooms*7/100 {
		t.Errorf("%d of %d steady rooms have a change", alarms, rooms)
	}
	for measure := range truths {
		if held[measure] < 4*rooms*92/100 {
			t.Errorf("%s: %d of %d intervals hold the truth", measure, held[measure], 4*rooms)
		}
	}
}

func TestEachPlantedChangeIsFoundInItsYear(t *testing.T) {
	for measure, change := range map[classify.Measure]func(*habits){
		classify.MessageRate:  func(h *habits) { h.threads *= 3 },
		classify.ReactionRate: func(h *habits) { h.threads = 0.01 },
		classify.ArrivalDelay: func(h *habits) { h.delay *= 5 },
		classify.ReplyWait:    func(h *habits) { h.wait *= 4 },
		classify.EmojiShare:   func(h *habits) { h.against = 0.3 },
	} {
		changed := steady
		change(&changed)
		timeline := mainTimeline(t, livedRoom(rand.New(rand.NewPCG(17, 3)), steady, steady, changed, changed))
		if timeline.Unit != "year" || !hasChange(timeline, measure, 1, 2) || hasChange(timeline, measure, 0, 1) {
			t.Errorf("%s, by %s: %v", measure, timeline.Unit, timeline.Changes)
		}
	}
}

func TestNeitherAGapNorAFrameIsAChange(t *testing.T) {
	fewer := steady
	fewer.threads /= 4
	lived := func() corpus.Room { return livedRoom(rand.New(rand.NewPCG(17, 4)), steady, fewer, steady, steady) }
	if !hasChange(mainTimeline(t, lived()), classify.MessageRate, 0, 1) {
		t.Fatal("the fall is not found where nothing explains it")
	}
	dark, sampled := lived(), lived()
	dark.Gaps = []corpus.Gap{{Start: newYear(2021).Add(90 * 24 * time.Hour), End: newYear(2022), Reason: "crash"}}
	sampled.Frame.Mode, sampled.CompleteSince = corpus.FrameRecent, newYear(2022)
	for name, r := range map[string]corpus.Room{"gap": dark, "frame": sampled} {
		if changes := mainTimeline(t, r).Changes; len(changes) > 0 {
			t.Errorf("%s: %v", name, changes)
		}
	}
}

func TestEveryMessageAndReactionIsInOneEra(t *testing.T) {
	lived := livedRoom(rand.New(rand.NewPCG(17, 5)), steady, steady)
	lived.Threads[3].Messages[0].Unattributed = []corpus.Count{{Emoji: corpus.NameOf("eyes"), N: 7}}
	r := analyzeRooms(t, lived).Rooms[0]
	for i, want := range []string{"quarter 8 2020-Q1 7", "year 2 2020 7"} {
		timeline := r.Timelines()[i]
		if got := fmt.Sprint(timeline.Unit, " ", len(timeline.Eras), " ", timeline.Eras[0].Label, " ", timeline.Eras[0].Untimed); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		for measure, left := range map[classify.Measure]int{classify.MessageRate: r.Totals.Messages, classify.ReactionRate: r.Totals.Reactions} {
			for _, point := range seriesOf(timeline, measure, "").Points {
				left -= point.N
			}
			if left != 0 {
				t.Errorf("%s by %s: %d are in no era", measure, timeline.Unit, left)
			}
		}
	}
	if timelines := analyzeRooms(t, room()).Rooms[0].Timelines(); len(timelines) > 0 {
		t.Errorf("an empty room has %v", timelines)
	}
}

func TestDelaysCountThoseAfterTheWindowOnce(t *testing.T) {
	reactions := append(thumbs(60, 120, 3*day, 4*day, 5*day), reaction("reader0", "heart", 6*day), reaction("author", "+1", 7*day))
	r := analyzeRooms(t, room(issue("1", reactions...))).Rooms[0]
	if got, want := r.Delays(), (classify.Delays{Arrivals: 5, Late: 3, Median: 3 * day}); got != want || r.MedianDelay != 90 {
		t.Errorf("got %+v and %g within the window, want %+v and 90", got, r.MedianDelay, want)
	}
}

func TestMonerosHistory(t *testing.T) {
	c, err := file.Read(t.Context(), testkit.Shared(t, "real/github.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	monero := analyze(t, c, classify.DefaultOptions()).Rooms[1]
	d := monero.Delays()
	late := 100 * float64(d.Late) / float64(d.Arrivals)
	if got := fmt.Sprintf("%.1f %.0f %.0f", monero.MedianDelay/hour, late, d.Median/hour); got != "4.2 36 15" {
		t.Errorf("hours within the window, percent late, and hours in all: %s", got)
	}
	timeline, got := monero.Timelines()[0], ""
	for i, point := range seriesOf(timeline, classify.EmojiShare, "-1").Points {
		if point.Known {
			got += fmt.Sprintf("%s:%.1f ", timeline.Eras[i].Label, 100*point.Value)
		}
	}
	if got != "2016:0.0 2017:9.3 2018:3.1 2019:6.2 " {
		t.Errorf("👎 by year: %s", got)
	}
}

func TestAnEraCountsOwnReactionsOnlyInACrowd(t *testing.T) {
	opts := classify.DefaultOptions()
	opts.OmitOwnReactions = true
	counted := func(quarters ...int) (n int) {
		r := corpus.Room{ID: "room", FetchedAt: newYear(2021)}
		for i, quarter := range quarters {
			thread := issue(fmt.Sprint(i), reaction(fmt.Sprint("author", i), "+1", 0), reaction("reader", "+1", 0))
			m := &thread.Messages[0]
			m.User = m.Reactions[0].User
			m.At = newYear(2020).Add(time.Duration(quarter) * 100 * 24 * time.Hour)
			m.Reactions[0].At = m.At.Add(time.Minute)
			m.Reactions[1].At = m.At.Add(time.Hour)
			r.Threads = append(r.Threads, thread)
		}
		timeline := analyze(t, &corpus.Corpus{Rooms: []corpus.Room{r}}, opts).Rooms[0].Timelines()[0]
		for _, point := range seriesOf(timeline, classify.ReactionRate, "").Points {
			n += point.N
		}
		return n
	}
	if together, oneAlone := counted(0, 0, 0, 0, 0, 0), counted(0, 0, 0, 0, 0, 1); together != 12 || oneAlone != 6 {
		t.Errorf("counted %d of 12 in a crowd, and %d where one author is alone in a quarter, want 6", together, oneAlone)
	}
}
