package classify

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/corpus"
)

// An emojiTally gathers a dialect, thread by thread. The zero value is ready for use.
type emojiTally struct {
	sums     Dialect // whose Emoji are in the order of their first use
	place    map[corpus.Name]int
	inThread []int // how many of each the thread being read has
	used     []int // the places of those that it has
}

func (t *emojiTally) placeOf(emoji corpus.Name) int {
	i, known := t.place[emoji]
	if !known {
		if t.place == nil {
			t.place = map[corpus.Name]int{}
		}
		i, t.place[emoji] = len(t.inThread), len(t.inThread)
		t.sums.Emoji, t.inThread = append(t.sums.Emoji, Usage{Emoji: emoji}), append(t.inThread, 0)
	}
	return i
}

// add counts reactions in the thread being read.
func (t *emojiTally) add(emoji corpus.Name, n int) {
	if n <= 0 {
		return
	}
	i := t.placeOf(emoji)
	if t.inThread[i] == 0 {
		t.used = append(t.used, i)
	}
	t.inThread[i] += n
}

func (t *emojiTally) endThread() {
	n := 0
	for _, i := range t.used {
		n += t.inThread[i]
	}
	t.sums.add(n)
	for _, i := range t.used {
		t.sums.Emoji[i].add(t.inThread[i], n)
		t.inThread[i] = 0
	}
	t.used = t.used[:0]
}

// addStanding counts a whole thread.
func (t *emojiTally) addStanding(thread *corpus.Thread) {
	for i := range thread.Messages {
		m := &thread.Messages[i]
		for j := range m.Reactions {
			t.add(m.Reactions[j].Emoji, oneIf(m.Reactions[j].Standing()))
		}
		for _, c := range m.Unattributed {
			t.add(c.Emoji, c.N)
		}
	}
	t.endThread()
}

// merge adds the threads of another tally. The sums are of whole numbers, so their order does not matter.
func (t *emojiTally) merge(other *emojiTally) {
	t.sums.Reactions += other.sums.Reactions
	t.sums.Threads += other.sums.Threads
	t.sums.sumSquares += other.sums.sumSquares
	for _, more := range other.sums.Emoji {
		i := t.placeOf(more.Emoji)
		u := &t.sums.Emoji[i]
		u.Count += more.Count
		u.threads += more.threads
		u.alone += more.alone
		u.sumSquares += more.sumSquares
		u.sumProducts += more.sumProducts
	}
}

// dialect ends the tally.
func (t *emojiTally) dialect() Dialect {
	d := t.sums
	for i, u := range d.Emoji {
		d.Emoji[i] = d.estimate(u)
	}
	slices.SortFunc(d.Emoji, func(a, b Usage) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Emoji.String(), b.Emoji.String()))
	})
	return d
}
