package classify

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
)

// An Area is the threads of one room that have a label, or any of those that the options join.
type Area struct {
	Room   *Room
	Name   string
	Labels []string // sorted

	Threads, Open int     // all that have its labels, with or without votes
	Wanted        []*Want // its open requests, the most momentum first; unless it is Timed, the most votes
	Demand        Demand  // at any time
	Timed         bool    // enough of the votes in its room's areas have times to say when demand came
	// Quarters are those that the room holds whole, the running one last. There are none unless it is Timed.
	Quarters  []QuarterDemand
	Trend     Trend
	Responses Responses // of the threads opened in the time that the room holds whole

	wants     []*Want
	responses []response
}

// Demand counts the votes on an area's threads.
type Demand struct {
	People  int // each once, on however many threads they voted
	Threads int // that drew a vote
	Votes   int
	// OpenVotes are those on requests that are still open, and PlannedVotes those of them with a milestone.
	OpenVotes, PlannedVotes int
	AtLeast                 bool // some voters are unknown, or cannot be told apart, so People is a floor
}

// QuarterDemand is the votes that were cast in one quarter.
type QuarterDemand struct {
	Quarter Quarter
	Demand
}

// Areas returns every room's, by room, and then with the most recent people first, or the most votes on open requests.
func (f *Findings) Areas() []*Area { return areas.Of(f) }

var areas = &Derived[[]*Area]{func(f *Findings) []*Area {
	byRoom := make([][]*Area, len(f.Rooms))
	parallel.Chunks(f.Rooms, 1, func(i int, _ []*Room) { byRoom[i] = f.areasOf(f.Rooms[i]) })
	return slices.Concat(byRoom...)
}}

// areasOf takes a part's areas from the whole room's labels. An area that the part holds
// whole keeps its trend, which the part could not find again without the other areas.
func (f *Findings) areasOf(r *Room) []*Area {
	if f.whole == nil {
		return r.findAreas(f.Options.Areas.areasByLabel(r.Room))
	}
	whole := f.whole.Rooms[slices.IndexFunc(f.whole.Rooms, func(other *Room) bool { return other.ID == r.ID })]
	inWhole, found := map[string]*Area{}, r.findAreas(f.Options.Areas.areasByLabel(whole.Room))
	for _, a := range f.whole.areasOf(whole) {
		inWhole[a.Name] = a
	}
	for _, a := range found {
		if same := inWhole[a.Name]; same != nil && same.Threads == a.Threads && a.Timed {
			a.Trend = same.Trend
		}
	}
	return found
}

func (r *Room) findAreas(byLabel map[string][]string) []*Area {
	areas, inAreas, outside := r.sortIntoAreas(byLabel)
	if len(areas) == 0 {
		return nil
	}
	var votes poll
	voters := map[*Want][]participant{}
	for _, w := range slices.Concat(inAreas, outside) {
		voters[w] = slices.Clone(votes.voters(w))
	}
	var quarters []Quarter
	timed := r.haveTimes(inAreas)
	if timed {
		quarters = r.wholeQuarters()
		r.findTrends(areas, inAreas, outside, voters)
	}
	for _, a := range areas {
		a.Timed = timed
		slices.Sort(a.Labels)
		slices.SortFunc(a.wants, compareWants)
		if a.Wanted = keep(a.wants, (*Want).isOpen); !timed {
			slices.SortStableFunc(a.Wanted, func(x, y *Want) int { return cmp.Compare(y.Votes, x.Votes) })
		}
		a.Responses = r.summarizeResponses("all", a.responses)
		a.countDemand(quarters, voters)
	}
	slices.SortFunc(areas, func(a, b *Area) int {
		order := cmp.Compare(b.Trend.Recent.People, a.Trend.Recent.People)
		if order == 0 && r.Totals.Reactions > 0 {
			order = cmp.Or(cmp.Compare(b.Demand.OpenVotes, a.Demand.OpenVotes), cmp.Compare(b.Demand.Votes, a.Demand.Votes))
		}
		return cmp.Or(order, cmp.Compare(b.Threads, a.Threads), cmp.Compare(a.Name, b.Name))
	})
	return areas
}

// sortIntoAreas also returns the room's requests with votes: those in any area, and the others.
func (r *Room) sortIntoAreas(byLabel map[string][]string) (areas []*Area, inAreas, outside []*Want) {
	byName := map[string]*Area{}
	var own []*Area
	for p := range r.openings {
		if p.Thread.Kind == corpus.Chat || p.knownAnnouncement() {
			continue
		}
		own = own[:0]
		for _, label := range p.Thread.Labels {
			for _, name := range byLabel[label] {
				a := byName[name]
				if a == nil {
					a = &Area{Room: r, Name: name}
					byName[name], areas = a, append(areas, a)
				}
				a.Labels, own = appendNew(a.Labels, label), appendNew(own, a)
			}
		}
		addToAreas(p, own)
		if w := p.Want(); w != nil && len(own) > 0 {
			inAreas = append(inAreas, w)
		} else if w != nil {
			outside = append(outside, w)
		}
	}
	return areas, inAreas, outside
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

func addToAreas(thread Place, areas []*Area) {
	var measured response
	isMeasured := len(areas) > 0 && expectsAnswer(thread)
	if isMeasured {
		measured, isMeasured = measureResponse(thread, readExchange(thread))
	}
	for _, a := range areas {
		a.Threads++
		a.Open += oneIf(thread.Thread.State == "open" && !thread.Thread.Answered)
		if w := thread.Want(); w != nil {
			a.wants = append(a.wants, w)
		}
		if isMeasured {
			a.responses = append(a.responses, measured)
		}
	}
}

func (a *Area) countDemand(quarters []Quarter, voters map[*Want][]participant) {
	var all demandCount
	byQuarter := make([]demandCount, len(quarters))
	for _, w := range a.wants {
		for _, person := range voters[w] {
			all.add(w, person)
			if len(quarters) > 0 && person.votedAt != 0 {
				if i := int(QuarterOf(person.votedAt) - quarters[0]); i >= 0 && i < len(quarters) {
					byQuarter[i].add(w, person)
				}
			}
		}
		if unknown := w.Votes - len(voters[w]); unknown > 0 {
			all.addVotes(w, unknown)
			all.AtLeast, all.People = true, max(all.People, w.Votes)
		}
	}
	a.Demand = all.total(a.Room)
	for i, q := range quarters {
		a.Quarters = append(a.Quarters, QuarterDemand{q, byQuarter[i].total(a.Room)})
	}
}

// A demandCount takes votes thread by thread.
type demandCount struct {
	Demand
	last           *Want
	lastIsOpen     bool
	seen           map[corpus.Name]bool
	reacted, wrote int
}

func (c *demandCount) add(w *Want, person participant) {
	c.addVotes(w, 1)
	if c.seen == nil {
		c.seen = map[corpus.Name]bool{}
	}
	if !c.seen[person.name] {
		c.seen[person.name] = person.name != corpus.Ghost
		c.wrote += oneIf(person.written)
		c.reacted += oneIf(!person.written)
	}
}

func (c *demandCount) addVotes(w *Want, n int) {
	if c.last != w {
		c.Threads++
		c.last, c.lastIsOpen = w, w.isOpen()
	}
	c.Votes += n
	c.AtLeast = c.AtLeast || w.Partial
	if c.lastIsOpen {
		c.OpenVotes += n
		c.PlannedVotes += n * oneIf(w.Thread.Milestone != "")
	}
}

func (c *demandCount) total(room *Room) Demand {
	d, known := c.Demand, c.reacted+c.wrote
	// Where reactors cannot be matched with writers, the sum could count one person twice.
	if room.masked && min(c.reacted, c.wrote) > 0 {
		d.AtLeast, known = true, max(c.reacted, c.wrote)
	}
	d.People = max(d.People, known)
	return d
}
