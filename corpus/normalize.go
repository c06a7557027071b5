package corpus

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/internal/base/parallel"
	"github.com/reactions/reactions/internal/base/scratch"
)

const mixedSources = "mixed"

// Normalize puts c in its stable order, marks bots, fills in what can be
// inferred, and drops repeated reactions, which it counts in c.Repairs.
// Sources call it before they hand a corpus on. Calling it twice changes nothing.
func (c *Corpus) Normalize() {
	slices.SortStableFunc(c.Rooms, func(a, b Room) int { return cmp.Compare(a.ID, b.ID) })
	fileTime := c.FetchedAt
	for i := range c.Rooms {
		room := &c.Rooms[i]
		if c.Source != mixedSources {
			room.Source = cmp.Or(room.Source, c.Source)
		}
		room.Private = room.Private || room.Direct || room.MembersOnly || room.Withheld
		slices.SortStableFunc(room.Gaps, func(a, b Gap) int { return cmp.Compare(a.Start, b.Start) })
		room.Gaps = slices.Compact(room.Gaps)
		const chunkSize = 64
		repairs := make([]Repairs, len(room.Threads)/chunkSize+1)
		parallel.Chunks(room.Threads, chunkSize, func(chunk int, threads []Thread) {
			var repeats repeatFinder
			for j := range threads {
				threads[j].normalize(room.Source, &repeats, &repairs[chunk])
			}
		})
		c.Repairs.AddAll(slices.Concat(repairs...))
		sortIfNeeded(room.Threads, compareThreads)
		if room.FetchedAt = cmp.Or(room.FetchedAt, fileTime); room.FetchedAt == 0 {
			room.FetchedAt = room.NewestEvent()
		}
	}
	if len(c.Rooms) == 0 {
		return
	}
	c.Source, c.FetchedAt = c.Rooms[0].Source, 0
	for i := range c.Rooms {
		c.FetchedAt = max(c.FetchedAt, c.Rooms[i].FetchedAt)
		if c.Rooms[i].Source != c.Source {
			c.Source = mixedSources
		}
	}
	// A room with no events has no time of its own to infer.
	for i := range c.Rooms {
		c.Rooms[i].FetchedAt = cmp.Or(c.Rooms[i].FetchedAt, c.FetchedAt)
	}
}

// NewestEvent returns the time of the room's last message, reaction or removal.
func (r *Room) NewestEvent() Time {
	var newest Time
	for i := range r.Threads {
		for j := range r.Threads[i].Messages {
			m := &r.Threads[i].Messages[j]
			newest = max(newest, m.At)
			for _, reaction := range m.Reactions {
				newest = max(newest, reaction.At, reaction.RemovedAt)
			}
		}
	}
	return newest
}

func (t *Thread) normalize(source string, repeats *repeatFinder, repairs *Repairs) {
	t.State = strings.ToLower(t.State)
	t.StateReason = strings.ToLower(t.StateReason)
	t.Answered = t.Answered || t.AnsweredAt != 0
	t.Locked = t.Locked || t.LockedAt != 0
	if t.Kind == "" {
		t.Kind = inferKind(source, t.URL)
	}
	for i := range t.Events {
		t.Events[i].User = cmp.Or(t.Events[i].User, Ghost)
	}
	sortIfNeeded(t.Events, func(a, b *Event) int { return cmp.Compare(a.At, b.At) })
	sortIfNeeded(t.Messages, compareMessages)
	for i := range t.Messages {
		m := &t.Messages[i]
		m.User = cmp.Or(m.User, Ghost)
		m.Bot = m.Bot || m.User.hasBotSuffix()
		m.Role = strings.ToLower(m.Role)
		m.Hidden = strings.ToLower(m.Hidden)
		for j := range m.Reactions {
			r := &m.Reactions[j]
			r.User = cmp.Or(r.User, Ghost)
			r.Bot = r.Bot || r.User.hasBotSuffix()
		}
		sortReactions(m.Reactions)
		before := len(m.Reactions)
		m.Reactions = repeats.drop(m.Reactions)
		repairs.Add("repeated reactions dropped", before-len(m.Reactions), m.ID)
		m.Unattributed = sumCounts(m.Unattributed)
	}
}

func inferKind(source, url string) string {
	switch {
	case source != "github":
		return Chat
	case strings.Contains(url, "/pull/"):
		return Pull
	case strings.Contains(url, "/discussions/"):
		return Discussion
	case strings.Contains(url, "/releases/tag/"):
		return Release
	}
	return Issue
}

// sortIfNeeded spares the copying of large elements in input that is in order.
func sortIfNeeded[E any](s []E, compare func(a, b *E) int) {
	for i := 1; i < len(s); i++ {
		if compare(&s[i-1], &s[i]) > 0 {
			sortByIndex(s, compare)
			return
		}
	}
}

// sortByIndex is a stable sort that moves each element only twice.
func sortByIndex[E any](s []E, compare func(a, b *E) int) {
	unsorted, order := slices.Clone(s), make([]int, len(s))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(compare(&unsorted[i], &unsorted[j]), i-j) })
	for to, from := range order {
		s[to] = unsorted[from]
	}
}

func compareThreads(a, b *Thread) int {
	return cmp.Or(cmp.Compare(a.start(), b.start()), cmp.Compare(a.ID, b.ID))
}

func (t *Thread) start() Time {
	if len(t.Messages) == 0 {
		return 0
	}
	return t.Messages[0].At
}

func compareMessages(a, b *Message) int {
	switch {
	case a.Root && !b.Root:
		return -1
	case b.Root && !a.Root:
		return 1
	}
	return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.ID, b.ID))
}

// sortReactions leaves ties in the source's order, which the classic method
// reads. Unsigned wrap-around sends the untimed to the end.
func sortReactions(reactions []Reaction) {
	const short = 48 // below this, an insertion sort is the fastest
	key := func(r *Reaction) uint64 { return uint64(r.At - 1) }
	if len(reactions) > short {
		sortIfNeeded(reactions, func(a, b *Reaction) int { return cmp.Compare(key(a), key(b)) })
		return
	}
	for i, r := range reactions {
		for ; i > 0 && key(&reactions[i-1]) > key(&r); i-- {
			reactions[i] = reactions[i-1]
		}
		reactions[i] = r
	}
}

func sumCounts(counts []Count) []Count {
	slices.SortFunc(counts, func(a, b Count) int { return cmp.Compare(a.Emoji.String(), b.Emoji.String()) })
	var sums []Count
	for _, c := range counts {
		switch last := len(sums) - 1; {
		case c.N <= 0:
		case last >= 0 && sums[last].Emoji == c.Emoji:
			sums[last].N += c.N
		default:
			sums = append(sums, c)
		}
	}
	return sums
}

// A repeatFinder drops repeated reactions, reusing one set for all messages.
type repeatFinder struct{ standing scratch.Map[uint64, bool] }

// drop keeps the first of each person's standing reactions with an emoji, and
// the first of identical removed ones. Ghosts are never repeats of each other.
func (f *repeatFinder) drop(reactions []Reaction) []Reaction {
	if len(reactions) < 2 {
		return reactions
	}
	f.standing.Reset(len(reactions))
	removed := map[Reaction]bool{}
	return slices.DeleteFunc(reactions, func(r Reaction) (repeat bool) {
		if r.Standing() {
			seen := f.standing.At(uint64(r.User.code)<<32 | uint64(r.Emoji.code))
			repeat, *seen = *seen, r.User != Ghost
			return repeat
		}
		r.Bot = false
		repeat, removed[r] = removed[r], r.User != Ghost
		return repeat
	})
}
