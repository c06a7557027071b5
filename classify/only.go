package classify

import "github.com/reactions/reactions/corpus"

// Only returns the findings about some threads of some rooms. They are judged as in the whole:
// against all of their room's pace and peers, with its maintainers, and with every duplicate's votes.
func (f *Findings) Only(keepsRoom func(*Room) bool, keeps func(Place) bool) *Findings {
	part := &Findings{Options: f.Options, Simulated: f.Simulated, Repairs: f.Repairs, AsOf: f.AsOf}
	moved := moves{}
	part.whole, part.moved = f, moved
	part.before = func() *Findings { return f.Earlier().Only(keepsRoom, keeps) }
	for _, room := range keep(f.Rooms, keepsRoom) {
		part.Rooms = append(part.Rooms, moved.narrow(room, keeps))
	}
	part.sources = make(map[*corpus.Thread]*corpus.Thread, len(moved))
	for source, to := range moved {
		part.sources[to.Thread] = source
		if original, handedOn := to.Original(); handedOn && moved.move(&original) {
			to.Room.originals[to.Thread] = original
		}
	}
	verdicts := moveAll(moved, f.Verdicts, func(v *Verdict) *Place { return &v.Place })
	wants := moveAll(moved, f.Votes, func(w *Want) *Place { return &w.Place })
	surges := moveAll(moved, f.Surges, func(s *Surge) *Place { return &s.Place })
	part.Verdicts, part.Votes, part.Surges = verdicts.list, wants.list, surges.list
	part.Activity = moveAll(moved, f.Activity, func(a *Activity) *Place { return &a.Place }).list
	part.Breakouts = moveAll(moved, f.Breakouts, func(b *Breakout) *Place { return &b.Place }).list
	part.Receptions = moveAll(moved, f.Receptions, func(r *Reception) *Place { return &r.Place }).list
	part.Disputes = moveAll(moved, f.Disputes, func(d *Dispute) *Place { return &d.Place }).list
	for _, d := range part.Disputes {
		d.Split = verdicts.copies[d.Split]
	}
	for _, a := range f.Queue {
		if moved.move(&a.Place) {
			part.Queue = append(part.Queue, a)
		}
	}
	for _, room := range part.Rooms {
		var found roomFindings
		room.Verdicts = verdicts.of(room.Verdicts)
		for _, h := range room.histories {
			if h.want, h.surges = wants.copies[h.want], surges.of(h.surges); h.want != nil {
				found.wants = append(found.wants, h.want)
			}
		}
		room.count(false)
		room.summarize(&found)
		part.addTotals(room, &found)
	}
	part.derive()
	return part
}

// Whole returns the findings that [Findings.Only] took these from, or nil.
func (f *Findings) Whole() *Findings { return f.whole }

// Adopt points a place of [Findings.Whole] to this part's copy of its thread, and reports whether there is one.
func (f *Findings) Adopt(p *Place) bool { return f.moved.move(p) }

// moves lead from the threads of a whole room to their copies in a part.
type moves map[*corpus.Thread]Place

// move reports whether the part has the place's thread, and if so points it there.
func (m moves) move(p *Place) bool {
	to, kept := m[p.Thread]
	if kept {
		p.Room, p.Thread = to.Room, to.Thread
	}
	return kept
}

// narrow copies a room with only the kept threads. Its figures are still to be counted.
func (m moves) narrow(whole *Room, keeps func(Place) bool) *Room {
	var kept []*corpus.Thread
	room := new(*whole)
	room.Room = new(*whole.Room)
	room.Threads = nil
	for i := range whole.Threads {
		if t := &whole.Threads[i]; keeps(Place{Room: whole, Thread: t}) {
			kept = append(kept, t)
			room.Threads = append(room.Threads, *t)
		}
	}
	room.histories, room.originals = map[*corpus.Thread]*history{}, map[*corpus.Thread]Place{}
	for i, from := range kept {
		to := &room.Threads[i]
		m[from] = Place{Room: room, Thread: to}
		if h := whole.histories[from]; h != nil {
			room.histories[to] = new(*h)
			room.histories[to].thread = to
		}
		if original, isDuplicate := whole.originals[from]; isDuplicate {
			room.originals[to] = original
		}
	}
	room.responses = keep(whole.responses, func(r response) bool { return m[r.thread].Thread != nil })
	room.whole, room.Totals, room.Weeks, room.First = room, Totals{}, nil, 0
	room.past = &past{unseen: whole.past.unseen}
	room.past.delays.get(whole.Delays) // these go with the pace, which stays the whole room's
	return room
}

// A movedList is a list of findings, copied into a part.
type movedList[T any] struct {
	list   []*T
	copies map[*T]*T
}

func moveAll[T any](m moves, findings []*T, place func(*T) *Place) movedList[T] {
	moved := movedList[T]{copies: map[*T]*T{}}
	for _, finding := range findings {
		if twin := new(*finding); m.move(place(twin)) {
			moved.list, moved.copies[finding] = append(moved.list, twin), twin
		}
	}
	return moved
}

// of returns the copies of those findings that the part has.
func (m movedList[T]) of(findings []*T) (copies []*T) {
	for _, finding := range findings {
		if twin := m.copies[finding]; twin != nil {
			copies = append(copies, twin)
		}
	}
	return copies
}
