package similar

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/needs/terms"
)

const (
	// Two threads are probably one need from this likeness on. Titles are so short that they reach a high one by chance.
	sureLikeness      = 0.44
	sureTitleLikeness = 0.8
	// In a large project, unrelated reports of one error message come nearer by chance.
	largeProject, sureInLarge = 1000, 0.5
	// supportedShare of the sure likeness is enough where a reply in one names the other, or both are as like two others.
	supportedShare = 0.68
	// chainShare of it is the least between any two threads of a group.
	chainShare = 0.45
	// twiceFiled is the likeness at which one person's two threads are an accident.
	twiceFiled = 0.9
)

// A Link is the evidence that two threads are one need.
type Link struct {
	Newer, Older classify.Place
	Likeness     float64
	Words        []string       // the most telling that they share, as the older one spells them
	Referenced   bool           // a reply in one names the other
	Since        corpus.Time    // of the message that the link rests on; zero if likeness is enough
	Called       classify.Place // a message in one that calls it the other's duplicate; its Message may be nil
}

// A Repeat is an open thread that is probably the same as an older one, which may be closed.
type Repeat struct {
	classify.Place
	Link
}

// A pair is two threads' numbers, the older first.
type pair [2]int32

func pairOf(a, b int32) pair { return pair{min(a, b), max(a, b)} }

type link struct {
	pair
	likeness   float32
	strength   float32
	alike      bool // enough to need no support
	referenced bool
	mentioned  corpus.Time // first, as the same or in a reply
	known      bool        // the newer's author named the older and filed all the same, or a reply told them apart
	called     classify.Place
}

// sure reports whether the link convinces by itself.
func (l *link) sure() bool { return l.called.Message != nil || l.referenced || l.alike }

// priority orders links. A person's word outranks any likeness.
func (l *link) priority() float32 {
	if l.called.Message != nil {
		return 10 + l.strength
	}
	return l.strength
}

// strength is a likeness as a share of the one that is sure.
func (s *space) strength(likeness float32, threads pair) float32 {
	if s.eitherIsTitleOnly(threads) {
		return likeness / sureTitleLikeness
	}
	return likeness / sureLikeness
}

func (s *space) eitherIsTitleOnly(threads pair) bool {
	return s.outlines[threads[0]].titleOnly || s.outlines[threads[1]].titleOnly
}

// keptApart has, for each thread, the numbers of the [[apart]] lists that it is in.
type keptApart map[*corpus.Thread][]int

func newKeptApart(apart [][]classify.Place) keptApart {
	k := keptApart{}
	for n, list := range apart {
		for _, p := range list {
			holder := holderOf(p).Thread
			k[holder] = append(k[holder], n)
		}
	}
	return k
}

func (k keptApart) has(a, b classify.Place) bool {
	return slices.ContainsFunc(k[holderOf(a).Thread], func(n int) bool { return slices.Contains(k[holderOf(b).Thread], n) })
}

// holderOf returns the thread that holds p's votes.
func holderOf(p classify.Place) classify.Place {
	if original, handedOn := p.Original(); handedOn {
		return original
	}
	return p
}

// isOpenRequest takes a thread of unknown state for open, as the planning table does.
func isOpenRequest(p classify.Place) bool {
	return !p.Thread.Closed() && !p.Thread.Answered && holderOf(p) == p && !p.Announcement()
}

// links returns the plausible links from open threads, the strongest first.
func (s *space) links(nearest [][]match, apart keptApart) (plausible []*link) {
	links := map[pair]*link{}
	between := func(a, b int32) *link {
		if links[pairOf(a, b)] == nil {
			links[pairOf(a, b)] = &link{pair: pairOf(a, b)}
		}
		return links[pairOf(a, b)]
	}
	for i, p := range s.threads {
		if !isOpenRequest(p) {
			continue
		}
		for _, m := range nearest[i] {
			if s.strength(m.likeness, pairOf(int32(i), m.other)) >= supportedShare {
				between(int32(i), m.other)
			}
		}
		s.readMentions(int32(i), between)
	}
	var p probe
	for _, l := range links {
		older, newer := s.threads[l.pair[0]], s.threads[l.pair[1]]
		p.load(s.vectors[l.pair[0]])
		l.likeness = p.likeness(s.vectors[l.pair[1]])
		l.strength = s.strength(l.likeness, l.pair)
		l.alike = l.strength >= 1 && (len(s.threads) < largeProject || l.likeness >= sureInLarge)
		if holderOf(older) != holderOf(newer) && !apart.has(older, newer) && s.isPlausible(l, &p) && !s.inSeries(l) {
			plausible = append(plausible, l)
		}
	}
	slices.SortFunc(plausible, func(a, b *link) int {
		return cmp.Or(cmp.Compare(b.priority(), a.priority()), slices.Compare(a.pair[:], b.pair[:]))
	})
	return plausible
}

func (s *space) readMentions(thread int32, between func(a, b int32) *link) {
	p := s.threads[thread]
	for i := range p.Thread.Messages {
		m := &p.Thread.Messages[i]
		if !speaks(m) {
			continue
		}
		for _, named := range mentionsIn(m.Text, p.Room) {
			other, known := s.byID[named.id]
			if !known || other == thread {
				continue
			}
			l := between(thread, other)
			denied := (!named.asSame && denial.MatchString(m.Text)) || isDeniedIn(p.Thread.Messages[i+1:])
			named.asSame = named.asSame && !denied
			if named.asSame || !m.Root {
				l.mentioned = min(cmp.Or(l.mentioned, m.At), m.At)
			}
			switch {
			case named.asSame:
				l.called = classify.Place{Room: p.Room, Thread: p.Thread, Message: m}
			case m.Root, denied:
				l.known = true
			default:
				l.referenced = true
			}
		}
	}
}

// isPlausible takes the older thread's vector in p. Someone who files two threads, or
// names the first in the second, has usually split a subject on purpose.
func (s *space) isPlausible(l *link, p *probe) bool {
	if l.called.Message != nil {
		return true
	}
	older, newer := s.threads[l.pair[0]].Message, s.threads[l.pair[1]].Message
	onPurpose := l.known || (older.User == newer.User && l.likeness < twiceFiled)
	// The same words in two repositories are usually the same chore, to be done in each.
	inTwoRooms := s.threads[l.pair[0]].Room != s.threads[l.pair[1]].Room
	if onPurpose || older.Bot || newer.Bot || (!l.referenced && (inTwoRooms || s.onlyLogsAgree(l.pair))) {
		return false
	}
	return l.strength >= supportedShare && s.sharesEnough(l, p)
}

// onlyLogsAgree knows two failures whose titles have little in common. Unrelated crashes print much the same log.
func (s *space) onlyLogsAgree(threads pair) bool {
	const leastShare = 0.4 // of the titles' terms, each weighed by its rarity
	a, b := s.outlines[threads[0]], s.outlines[threads[1]]
	var shared, all float64
	for _, term := range slices.Concat(a.title, b.title) {
		rarity := s.rarity[s.uses[s.term(term)]]
		all += rarity
		if slices.Contains(a.title, term) && slices.Contains(b.title, term) {
			shared += rarity
		}
	}
	return a.failure && b.failure && shared < leastShare*all
}

// sharesEnough is false of two threads that only say what many say, such as "Bug report", and of two
// that only name the same part of a program. The more threads there are, the more two share by chance.
func (s *space) sharesEnough(l *link, older *probe) bool {
	const leastRare, leastTerms, leastInTitles = 2, 5, 3
	rareUses := max(largestGroup, len(s.threads)/1000)
	shared := lists.Filter(s.vectors[l.pair[1]], func(e entry) bool { return *older.slot(e.id()) != 0 })
	sharedTerms := lists.Count(shared, func(e entry) bool { return int(e.id()) < len(s.terms) })
	switch {
	case lists.Count(shared, func(e entry) bool { return int(s.uses[e.id()]) <= rareUses }) < leastRare:
		return false
	case s.eitherIsTitleOnly(l.pair) || l.likeness >= twiceFiled:
		return sharedTerms >= leastInTitles
	}
	return (l.referenced || sharedTerms >= leastTerms) && len(shared) >= bits.Len(uint(len(s.threads)))
}

func (s *space) repeats(links []*link) (repeats []Repeat) {
	told := map[int32]bool{}
	for _, l := range links {
		if newer := s.threads[l.pair[1]]; l.sure() && !told[l.pair[1]] && isOpenRequest(newer) {
			told[l.pair[1]] = true
			repeats = append(repeats, Repeat{newer, s.explain(l)})
		}
	}
	return repeats
}

func (s *space) explain(l *link) Link {
	explained := Link{
		Older: s.threads[l.pair[0]], Newer: s.threads[l.pair[1]], Likeness: rounded(l.likeness),
		Words: s.sharedWords(l.pair), Referenced: l.referenced, Called: l.called,
	}
	if !l.alike {
		explained.Since = l.mentioned
	}
	return explained
}

func (s *space) sharedWords(threads pair) (words []string) {
	const most, telling = 4, 0.008 // the least that a word adds to the likeness
	var newer probe
	newer.load(s.vectors[threads[1]])
	var shared []string
	for _, e := range s.vectors[threads[0]] {
		if id := e.id(); int(id) < len(s.terms) && e.weight()*newer.slot(id).weight() >= telling && len(shared) < most && isWordy(s.terms[id]) {
			shared = append(shared, s.terms[id])
		}
	}
	older := s.threads[threads[0]]
	terms.EachWord(older.Thread.Title+" "+OpeningText(older), func(word string) {
		if left := len(shared); left > 0 {
			own := terms.OfWord(word)
			if shared = slices.DeleteFunc(shared, func(term string) bool { return slices.Contains(own, term) }); len(shared) < left {
				words = append(words, word)
			}
		}
	})
	return words
}

func isWordy(term string) bool { return len(term) > 1 && strings.Trim(term, "0123456789") != "" }
