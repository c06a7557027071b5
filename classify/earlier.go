package classify

import "github.com/reactions/reactions/corpus"

// Earlier returns the findings as they stood one period before each room's as-of time.
// What is new is the difference between the two.
func (f *Findings) Earlier() *Findings { return earlier.Of(f) }

var earlier = &Derived[*Findings]{func(f *Findings) *Findings {
	if f.before != nil {
		return f.before()
	}
	past := &corpus.Corpus{Simulated: f.Simulated, Rooms: make([]corpus.Room, len(f.Rooms))}
	for i, room := range f.Rooms {
		past.Rooms[i] = *room.Room
		past.Rooms[i].FetchedAt = room.periodStart()
	}
	found, _ := Analyze(past, f.Options) // these options have passed once
	return found
}}
