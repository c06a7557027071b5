package walk

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/reactions/reactions/corpus"
)

const (
	week       = 7 * 24 * time.Hour
	activeSpan = 90 * 24 * time.Hour
	closedTop  = 50
)

// A choice is what a frame takes from the candidates. It does not depend on
// what the corpus holds, so fetching twice chooses the same threads.
type choice struct {
	threads []candidate
	limited bool
}

func choose(found listing, f corpus.Frame, now corpus.Time) choice {
	all := ranked(slices.Collect(maps.Values(found)), func(c candidate) bool { return c.activeAt() >= f.Since }, byActivity)
	switch f.Mode {
	case corpus.FrameRecent:
		return chooseRecent(all, f.Limit, spanStart(f, now), now)
	case corpus.FrameTop:
		all = ranked(all, func(c candidate) bool { return c.reactions >= f.MinReactions }, byReactions)
		all = all[:min(len(all), f.Top)]
	}
	if f.Limit > 0 && len(all) > f.Limit {
		return choice{threads: all[:f.Limit], limited: true}
	}
	return choice{threads: all}
}

// chooseRecent gives up to three quarters of the limit to the threads that
// gained reactions this week, however old they are. The parts of the frame then
// take turns, so that none crowds out another, and what is left goes to the quiet
// open threads, and last to the others that were opened or closed since start.
func chooseRecent(all []candidate, limit int, start, now corpus.Time) choice {
	gained := func(c candidate) int { return c.reactionsSince(now.Add(-week)) }
	gaining := ranked(all, func(c candidate) bool { return gained(c) > 0 },
		func(a, b candidate) int { return cmp.Or(cmp.Compare(gained(b), gained(a)), byActivity(a, b)) })
	closed := ranked(all, func(c candidate) bool { return c.closed && c.reactions > 0 }, byReactions)
	parts := [][]candidate{
		ranked(all, func(c candidate) bool { return !c.closed && c.reactions > 0 }, byReactions),
		ranked(all, func(c candidate) bool { return c.activeAt() >= now.Add(-activeSpan) }, byActivity),
		closed[:min(len(closed), closedTop)],
		gaining,
	}
	if limit == 0 {
		limit = len(all)
	}
	var chosen choice
	taken := map[int]bool{}
	take := func(c candidate) {
		switch {
		case taken[c.number]:
		case len(chosen.threads) == limit:
			chosen.limited = true
		default:
			taken[c.number] = true
			chosen.threads = append(chosen.threads, c)
		}
	}
	for _, c := range gaining[:min(len(gaining), limit-limit/4)] {
		take(c)
	}
	for place := range all {
		for _, part := range parts {
			if place < len(part) {
				take(part[place])
			}
		}
	}
	for _, c := range ranked(all, func(c candidate) bool { return !c.closed }, byActivity) {
		take(c)
	}
	for _, c := range ranked(all, func(c candidate) bool { return max(c.createdAt, c.closedAt) >= start }, byOpening) {
		take(c)
	}
	return chosen
}

func byOpening(a, b candidate) int {
	return cmp.Or(cmp.Compare(b.createdAt, a.createdAt), cmp.Compare(b.number, a.number))
}

func ranked(all []candidate, keep func(candidate) bool, order func(a, b candidate) int) []candidate {
	kept := slices.DeleteFunc(slices.Clone(all), func(c candidate) bool { return !keep(c) })
	slices.SortFunc(kept, order)
	return kept
}

func byReactions(a, b candidate) int {
	return cmp.Or(cmp.Compare(b.reactions, a.reactions), cmp.Compare(b.number, a.number))
}

func byActivity(a, b candidate) int {
	return cmp.Or(cmp.Compare(b.activeAt(), a.activeAt()), cmp.Compare(b.number, a.number))
}

// activeAt counts a reaction as activity, which GitHub does not.
func (c candidate) activeAt() corpus.Time {
	latest := c.updatedAt
	for _, at := range c.newest {
		latest = max(latest, at)
	}
	return latest
}

func (c candidate) reactionsSince(since corpus.Time) int {
	n := 0
	for _, at := range c.newest {
		if at >= since {
			n++
		}
	}
	return n
}
