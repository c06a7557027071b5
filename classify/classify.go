// Package classify works out what reactions and their times show: what people
// want, what is heating up, where they disagree and who is waiting, and below
// those the shapes of arrivals, twins, room dialects and first movers.
//
// It is pure: no I/O, no clock and no knowledge of any platform. The command
// and the playground's WebAssembly module run the same code. The tests and
// their limits are described in docs/method.md.
package classify

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
)

// Findings is everything that an analysis found. It points into the corpus
// that was analysed, which must not change while the findings are in use.
type Findings struct {
	Options   Options
	Simulated bool
	AsOf      corpus.Time // the latest of the rooms'
	Totals    Totals
	Repairs   corpus.Repairs // the corpus's, and what the analysis set aside
	Weeks     []Week         // the rooms', each added to the week in which it ends
	Rooms     []*Room        // by ID

	Verdicts []*Verdict // every message past forming, by message ID
	Twins    []Twins    // the most striking first

	Activity []*Activity // every thread with a standing reaction, by thread ID
	Rising   []*Activity // not closed and ahead of the period before; see [Rising]

	Votes       []*Want    // every thread that holds a vote, the most momentum first
	Wanted      []*Want    // of those, the open requests: no chat and no announcement
	ByVotes     bool       // Wanted has the most votes first, since too many of them have no time
	StillWanted []*Want    // the closed requests that go on gaining votes, the most since closing first
	Backtests   []Backtest // for each room with a past to test on

	Surges     []*Surge     // past ones too, the latest first
	Breakouts  []*Breakout  // likewise
	Disputes   []*Dispute   // the most people first
	Receptions []*Reception // the latest release first

	Queue     []Ask       // who is waiting: the most people first, then the longest wait
	Responses []Responses // by room: "all", and then each quarter in order

	leftOut Topics
	whole   *Findings        // in a part of some findings, all of them
	moved   moves            // in a part of some findings, from the threads of the whole
	before  func() *Findings // in a part of some findings, the same part of the earlier ones
	derived sync.Map         // by *Derived

	sources map[*corpus.Thread]*corpus.Thread // in a part of some findings, back to the threads of the whole
}

// Analyze returns the findings for a normalized corpus, which it leaves unchanged.
func Analyze(c *corpus.Corpus, opts Options) (*Findings, error) {
	return AnalyzeTopics(c, opts, AllTopics)
}

// AnalyzeTopics is like [Analyze], and is quicker for leaving empty what other topics would fill in.
func AnalyzeTopics(c *corpus.Corpus, opts Options, topics Topics) (*Findings, error) {
	rules, err := newRules(opts)
	if err != nil {
		return nil, err
	}
	topics = topics.withGrounds(opts.Method)
	f := analyze(c, rules, slices.Repeat([]scope{{topics: topics}}, len(c.Rooms)))
	f.leftOut = AllTopics &^ topics
	return f, nil
}

// Covers reports whether the analysis worked out all of some topics.
func (f *Findings) Covers(topics Topics) bool { return !f.leftOut.has(topics) }

// analyze takes a scope for each room.
func analyze(c *corpus.Corpus, rules *rules, scopes []scope) *Findings {
	f := &Findings{Options: rules.Options, Simulated: c.Simulated, Repairs: slices.Clone(c.Repairs), Rooms: make([]*Room, len(c.Rooms))}
	if len(c.Rooms) == 0 {
		f.AsOf = earliest(c.FetchedAt, rules.AsOf)
	}
	parts := make([]*roomFindings, len(c.Rooms))
	parallel.Chunks(c.Rooms, 1, func(i int, _ []corpus.Room) {
		parts[i] = new(roomFindings)
		f.Rooms[i], parts[i].repairs = newRoom(&c.Rooms[i], rules, scopes[i])
	})
	// A duplicate may lie in another room, so every room is laid out before any is read.
	joins := joinDuplicates(f.Rooms, rules.Same)
	parallel.Chunks(f.Rooms, 1, func(i int, _ []*Room) { f.Rooms[i].analyze(joins, parts[i]) })
	for _, room := range f.Rooms {
		f.AsOf = max(f.AsOf, room.AsOf)
	}
	for i, room := range f.Rooms {
		room.WeeksBehind = int(int64(f.AsOf-room.AsOf) / week.Microseconds())
		f.addTotals(room, parts[i])
		f.Repairs.AddAll(parts[i].repairs)
	}
	f.list(parts)
	f.derive()
	return f
}

// list joins the rooms' lists, each in its order.
func (f *Findings) list(parts []*roomFindings) {
	type part = *roomFindings
	parallel.Do(
		func() { f.Verdicts = sorted(f.Rooms, func(r *Room) []*Verdict { return r.Verdicts }, compareVerdicts) },
		func() { f.Activity = sorted(parts, func(p part) []*Activity { return p.activity }, compareActivity) },
		func() { f.Votes = sorted(parts, func(p part) []*Want { return p.wants }, compareWants) },
		func() { f.Surges = sorted(parts, func(p part) []*Surge { return p.surges }, compareSurges) },
		func() { f.Breakouts = sorted(parts, func(p part) []*Breakout { return p.breakouts }, compareBreakouts) },
		func() { f.Disputes = sorted(parts, func(p part) []*Dispute { return p.disputes }, compareDisputes) },
		func() {
			f.Receptions = sorted(parts, func(p part) []*Reception { return p.receptions }, compareReceptions)
		},
		func() { f.Queue = sorted(parts, func(p part) []Ask { return p.queue }, compareWaiting) },
	)
}

func compareVerdicts(a, b *Verdict) int  { return comparePlaces(a.Place, b.Place) }
func compareActivity(a, b *Activity) int { return compareThreadIDs(a.Place, b.Place) }

func (f *Findings) addTotals(room *Room, found *roomFindings) {
	f.Totals.add(room.Totals)
	f.Weeks = addWeeks(f.Weeks, append(slices.Clone(room.Weeks), make([]Week, min(room.WeeksBehind, trendWeeks))...))
	f.Responses = append(f.Responses, found.quarters...)
	if found.backtest.Cuts > 0 {
		f.Backtests = append(f.Backtests, found.backtest)
	}
}

// wholeWeeks returns how many of the latest weeks no room holds only a part of.
func (f *Findings) wholeWeeks() int {
	weeks := trendWeeks
	for _, room := range f.Rooms {
		if len(room.Weeks) > 0 && !room.Whole.Holds(room.First) {
			weeks = min(weeks, room.WeeksBehind+len(room.Weeks))
		}
	}
	return weeks
}

// derive makes the lists that are drawn from others.
func (f *Findings) derive() {
	f.Weeks = f.Weeks[max(len(f.Weeks)-f.wholeWeeks(), 0):]
	for i := range f.Weeks {
		f.Weeks[i].End = f.AsOf.Add(-time.Duration(len(f.Weeks)-1-i) * week)
	}
	f.Twins = findTwins(f.Verdicts)
	f.Rising = Rising(f.Activity)
	f.Wanted = keep(f.Votes, (*Want).isOpen)
	f.rankWanted()
	f.StillWanted = keep(f.Votes, (*Want).isStillWanted)
	slices.SortStableFunc(f.StillWanted, func(a, b *Want) int { return cmp.Compare(b.SinceClosing, a.SinceClosing) })
}

// Asks returns the threads of the queue that wait for a reason although people
// reacted to their opening posts, the most reactors first.
func (f *Findings) Asks(reason Reason) []Ask { return acknowledged(f.Queue, reason) }

// gather joins one list from each part into a new list.
func gather[Part, T any](parts []Part, list func(Part) []T) []T {
	lists := make([][]T, len(parts))
	for i, part := range parts {
		lists[i] = list(part)
	}
	return slices.Concat(lists...)
}

func sorted[Part, T any](parts []Part, list func(Part) []T, compare func(a, b T) int) []T {
	all := gather(parts, list)
	slices.SortFunc(all, compare)
	return all
}

// keep returns a new list of the items that pass.
func keep[T any](items []T, passes func(T) bool) (kept []T) {
	for _, item := range items {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// earliest returns the earlier of two times, of which either may be unknown.
func earliest(a, b corpus.Time) corpus.Time {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
