package classify

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/corpus"
)

const anecdoteOccasions = 5

// A Mover is someone who was the first to arrive on a shaped message.
type Mover struct {
	Person     corpus.Name
	Occasions  int
	FollowRate float64 // the mean share of later arrivals that used the same emoji
	ChanceRate float64 // what shuffled order would give
}

// Anecdote reports whether there are too few occasions for the rates to mean much.
func (m Mover) Anecdote() bool { return m.Occasions < anecdoteOccasions }

// FirstMover returns who made the first arrival.
func (v *Verdict) FirstMover() corpus.Name { return v.firstMover }

// FirstMovers returns who arrived first on the shaped messages among verdicts,
// by name and never by rank.
func FirstMovers(verdicts []*Verdict) []Mover {
	sums := map[corpus.Name]Mover{}
	for _, v := range verdicts {
		if v.Shaped() && v.firstMover != corpus.Ghost {
			m := sums[v.firstMover]
			sums[v.firstMover] = Mover{v.firstMover, m.Occasions + 1, m.FollowRate + v.FollowedFirst, m.ChanceRate + v.FollowChance}
		}
	}
	movers := make([]Mover, 0, len(sums))
	for _, m := range sums {
		m.FollowRate /= float64(m.Occasions)
		m.ChanceRate /= float64(m.Occasions)
		movers = append(movers, m)
	}
	slices.SortFunc(movers, compareMovers)
	return movers
}

func compareMovers(a, b Mover) int { return cmp.Compare(a.Person.String(), b.Person.String()) }

// Concentration says how far a room's first moves rest on a few people, and names none.
type Concentration struct {
	Occasions int
	People    int // who made them
	Half      int // the fewest people who made half of them
	TopThree  int // the occasions of the three who made most
}

// Anecdote reports whether there are too few occasions to speak of concentration.
func (c Concentration) Anecdote() bool { return c.Occasions < anecdoteOccasions }

// Concentration summarises the room's first movers.
func (r *Room) Concentration() Concentration {
	c := Concentration{People: len(r.Movers)}
	occasions := make([]int, len(r.Movers))
	for i, m := range r.Movers {
		occasions[i] = m.Occasions
		c.Occasions += m.Occasions
	}
	slices.SortFunc(occasions, func(a, b int) int { return b - a })
	sum := 0
	for i, n := range occasions {
		c.Half += oneIf(2*sum < c.Occasions)
		if sum += n; i < 3 {
			c.TopThree = sum
		}
	}
	return c
}
