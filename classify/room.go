package classify

import (
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
)

const (
	day        = 24 * time.Hour
	week       = 7 * day
	trendWeeks = 52
)

// A Room holds one room's findings. The embedded room is as it stood at AsOf,
// without what the options ignore.
type Room struct {
	*corpus.Room
	AsOf corpus.Time
	// WeeksBehind is how many whole weeks AsOf is before the latest room's. Unless
	// it is 0, the room's last week is not "this week" of the findings.
	WeeksBehind int
	First       corpus.Time // of the earliest message; zero if there is none
	Totals      Totals
	Verdicts    []*Verdict // by thread, then by message time
	Dialect     Dialect
	Movers      []Mover // by name, never by rank
	Weeks       []Week  // up to a year of those that were read whole, and always the latest, which is last

	Pace          Pace    // of all the arrivals that feed the baseline
	MedianDelay   float64 // of those arrivals, in seconds
	MedianLatency float64 // of the shaped messages' first arrivals, in seconds
	DarkSeconds   float64 // covered by closed gaps, each second once

	// Hours is the room's clock: how busy each hour of its week is, from Monday
	// 00:00 UTC, with a mean of 1.
	Hours []float64
	// Visits are the counts that Hours smooths: the people who wrote or reacted in each hour, added over all weeks.
	Visits []int
	// RolesKnown says that maintainers can be told from others, by their roles, by what they did or from the options.
	RolesKnown bool
	Accounts   []Account // its bots and maintainers, by name
	Whole      Span      // the time for which it has weeks, timelines and response times

	scope
	rules       *rules
	whole       *Room                      // what its totals count: itself, or a room with the own reactions that it omits
	masked      bool                       // its reactors cannot be matched with its writers
	gaps        gaps                       // all gaps
	unread      gaps                       // those that were never read afterwards
	listed      nameSet                    // the maintainers that the options name
	maintainers map[corpus.Name]bool       // those who wrote or acted in the room
	seenAtWork  bool                       // some of them are known by what they did
	assents     map[*corpus.Message]assent // of the messages that only agree
	releases    []Event
	histories   map[*corpus.Thread]*history
	originals   map[*corpus.Thread]Place // where its duplicates' votes went
	responses   []response
	talk        *talk
	past        *past
}

// InPeriod reports whether a time is new: within the options' period before the room's as-of time.
func (r *Room) InPeriod(t corpus.Time) bool { return t > r.periodStart() }

func (r *Room) periodStart() corpus.Time { return r.AsOf.Add(-Place{Room: r}.rules().Period) }

// A Week counts what happened in the 7 days up to End.
type Week struct {
	End                 corpus.Time
	Messages, Reactions int
}

// addWeeks adds two series that end together.
func addWeeks(sum, weeks []Week) []Week {
	sum = append(make([]Week, max(len(weeks)-len(sum), 0)), sum...)
	for i, w := range weeks {
		total := &sum[len(sum)-len(weeks)+i]
		total.Messages += w.Messages
		total.Reactions += w.Reactions
	}
	return sum
}

// Totals counts what was analysed.
type Totals struct {
	Rooms, Threads, Messages int
	Reactions                int // standing, timed or not, including those known only as a count
	Timed                    int // of Reactions
	Removed                  int
	Forming                  int // messages with too few arrivals for a shape
	Shaped                   int // messages with a shape; the unobserved have none
	Shapes                   map[Shape]int
	IncompleteThreads        int
	LockedThreads            int
	IgnoredThreads           int
}

func (t *Totals) add(other Totals) {
	t.Rooms += other.Rooms
	t.Threads += other.Threads
	t.Messages += other.Messages
	t.Reactions += other.Reactions
	t.Timed += other.Timed
	t.Removed += other.Removed
	t.Forming += other.Forming
	t.Shaped += other.Shaped
	t.IncompleteThreads += other.IncompleteThreads
	t.LockedThreads += other.LockedThreads
	t.IgnoredThreads += other.IgnoredThreads
	if t.Shapes == nil {
		t.Shapes = map[Shape]int{}
	}
	for shape, n := range other.Shapes {
		t.Shapes[shape] += n
	}
}

// roomFindings are the results that Findings lists across rooms.
type roomFindings struct {
	threadFindings
	breakouts  []*Breakout
	receptions []*Reception
	quarters   []Responses
	backtest   Backtest
	repairs    corpus.Repairs
}

// newRoom lays a room out as the analysis sees it, and judges nothing yet.
func newRoom(source *corpus.Room, rules *rules, s scope) (room *Room, repairs corpus.Repairs) {
	v := newView(source, &rules.Options)
	room = &Room{Room: v.room(source), AsOf: v.asOf, Pace: NewPace(rules.Window, nil), scope: s, rules: rules, talk: new(talk)}
	room.past = &past{unseen: map[*corpus.Message]bool{}}
	if v.asOf == source.FetchedAt {
		repairs.Add("events dated after their room's fetch time ignored", v.future, v.firstFuture)
	}
	room.Totals.IgnoredThreads = v.ignoredThreads
	room.gaps = joinGaps(room.Gaps, room.AsOf, func(corpus.Gap) bool { return true })
	room.unread = joinGaps(room.Gaps, room.AsOf, func(g corpus.Gap) bool { return !g.Backfilled })
	room.Whole = wholeSpan(source, room.AsOf)
	room.findAccounts()
	room.whole = room
	if s.later != nil {
		room.masked = s.later.masked // its reactions come from there
	} else if rules.OmitOwnReactions {
		room.omitOwnReactions()
		if room.Private {
			room.maskReactors()
		}
	}
	room.findAssents()
	for p := range room.openings {
		if p.Thread.Kind == corpus.Release && !p.Thread.Draft {
			room.releases = append(room.releases, Event{p, Released, p.Message.At})
		}
	}
	return room, repairs
}

// analyze reads the room's threads three times: to count them, for the pace that rests
// on those counts, and for the findings that rest on that pace.
func (r *Room) analyze(j joins, found *roomFindings) {
	r.DarkSeconds = joinGaps(r.Gaps, r.AsOf, func(g corpus.Gap) bool { return g.End != 0 }).seconds(0)
	r.count(r.needsPace())
	b := findBaseline(r, &found.repairs)
	parallel.Do(
		func() { found.threadFindings = r.readThreads(j) },
		func() { r.Verdicts = b.judge() },
		func() {
			if r.topics.has(OnOpenings) {
				found.breakouts, found.receptions = findBreakouts(r), findReceptions(r)
			}
		},
	)
	if r.topics.has(OnDisputes) {
		found.disputes = withSplits(found.disputes, r.Verdicts)
	}
	r.summarize(found)
}

// summarize works out the room's own figures, once its messages and threads have been judged.
func (r *Room) summarize(found *roomFindings) {
	r.summarizeVerdicts()
	if r.topics.has(OnDialects) && r.rules.Method == Classic {
		r.Dialect = classicDialect(r.Verdicts)
	}
	found.quarters = r.responsesByQuarter()
	if r.topics.has(OnHabits) {
		parallel.Do(func() { r.Movers = FirstMovers(r.Verdicts) }, func() { found.backtest = backtest(r, found.wants) })
	}
}

// openings yields the opening post of every thread that has one, in order of time.
func (r *Room) openings(yield func(Place) bool) {
	for i := range r.Threads {
		t := &r.Threads[i]
		if len(t.Messages) > 0 && t.Messages[0].Root && !yield(Place{r, t, &t.Messages[0]}) {
			return
		}
	}
}

// Places yields every message of the room.
func (r *Room) Places(yield func(Place) bool) {
	for i := range r.Threads {
		for j := range r.Threads[i].Messages {
			if !yield(Place{r, &r.Threads[i], &r.Threads[i].Messages[j]}) {
				return
			}
		}
	}
}
