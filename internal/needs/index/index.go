// Package index searches threads by their titles, their opening posts and their duplicates' titles.
// Go searches it with [Index.Search]. A site carries it in parts, which site/assets/search
// ranks in the same way.
package index

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/needs/similar"
	"github.com/reactions/reactions/internal/needs/terms"
)

// A term's weight in a thread follows BM25F.
const (
	saturation     = 1.2
	titleWeight    = 3
	usualTitle     = 6 // terms
	usualText      = 60
	borrowedWeight = 0.7 // of a term in a duplicate's title, which ranks the original as if the title were its own
	asideWeight    = 0.7 // of a duplicate, a pull request or a release, beside a request
)

// An Index holds every thread of some findings.
type Index struct {
	Items   []Item
	entries []entry // by term
}

// An Item is a thread that a search can find. Its place is its first message.
type Item struct {
	classify.Place
	// Original is the thread that it duplicates or is counted with. Its Thread is nil if there is none among the findings.
	Original classify.Place
	// OnlyCalled says that the source records no original, but whoever closed the thread named this one. No votes are handed on.
	OnlyCalled bool
}

// Holder returns the thread where a vote for this one belongs.
func (t Item) Holder() classify.Place {
	if t.Original.Thread != nil {
		return t.Original
	}
	return t.Place
}

// Votes returns those of its [Item.Holder].
func (t Item) Votes() int {
	if w := t.Holder().Want(); w != nil {
		return w.Votes
	}
	return 0
}

type entry struct {
	term     string
	postings postings
}

// Of returns the index of some findings. It is built on the first call.
func Of(f *classify.Findings) *Index { return derived.Of(f) }

var derived = classify.Derive(build)

func build(f *classify.Findings) *Index {
	x := &Index{Items: listThreads(cmp.Or(f.Whole(), f))}
	borrowed, kept := map[*corpus.Thread][]string{}, x.Items[:0]
	for _, t := range x.Items {
		// A duplicate lends its title even from outside a part, since it was seldom labelled.
		if f.Adopt(&t.Original); t.Original.Thread != nil {
			borrowed[t.Original.Thread] = append(borrowed[t.Original.Thread], t.Thread.Title)
		}
		if f.Whole() == nil || f.Adopt(&t.Place) {
			kept = append(kept, t)
		}
	}
	x.Items = kept
	var b builder
	numbered := map[string]*postingsWriter{}
	for n, t := range x.Items {
		b.add(n, t, borrowed[t.Thread])
		if _, number, ok := strings.Cut(t.Thread.ID, "#"); ok && isNumber(number) {
			numbered[number] = cmp.Or(numbered[number], &postingsWriter{})
			numbered[number].add(n, 1)
		}
	}
	x.entries = make([]entry, 0, len(b.writers)+len(numbered))
	for id := range b.writers {
		x.entries = append(x.entries, entry{b.vocabulary.Terms[id], postings(b.writers[id].text)})
		b.writers[id].text = nil
	}
	for number, w := range numbered {
		x.entries = append(x.entries, entry{"#" + number, postings(w.text)})
	}
	slices.SortFunc(x.entries, func(a, b entry) int { return compareTerms(a.term, b.term) })
	return x
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func listThreads(f *classify.Findings) (threads []Item) {
	var called [][]string
	threads = make([]Item, 0, f.Totals.Threads)
	for _, room := range f.Rooms {
		for i := range room.Threads {
			t := &room.Threads[i]
			if len(t.Messages) == 0 {
				continue
			}
			listed := Item{Place: classify.Place{Room: room, Thread: t, Message: &t.Messages[0]}}
			if original, handedOn := listed.Place.Original(); handedOn {
				listed.Original = original
			} else if id := similar.CalledDuplicateOf(listed.Place); id != "" {
				called = append(called, []string{t.ID, id})
			}
			threads = append(threads, listed)
		}
	}
	originals := map[*corpus.Thread]classify.Place{}
	for _, pair := range f.Named(called) {
		originals[pair[0].Thread] = pair[1]
		if holder, handedOn := pair[1].Original(); handedOn && holder != pair[0] {
			originals[pair[0].Thread] = holder
		}
	}
	for i, t := range threads {
		if original, ok := originals[t.Thread]; ok {
			threads[i].Original, threads[i].OnlyCalled = original, true
		}
	}
	return threads
}

// A builder adds thread after thread, in the order of their numbers.
type builder struct {
	vocabulary terms.Vocabulary
	writers    []postingsWriter // by term
	counts     []float64        // by term, in the thread at hand
	held       []terms.ID       // the terms with a count
	cut        []terms.ID
}

func (b *builder) add(number int, t Item, borrowedTitles []string) {
	for _, title := range borrowedTitles {
		b.count(title, func(count float64, length int) float64 { return max(count, borrowedWeight*inTitle(length)) })
	}
	b.count(t.Thread.Title, func(count float64, length int) float64 { return max(count, inTitle(length)) })
	if t.Message.Root {
		b.count(similar.OpeningText(t.Place), func(count float64, length int) float64 {
			return count + 1/(0.25+0.75*math.Max(float64(length)/usualText, 1))
		})
	}
	standing := 1.0
	if t.Original.Thread != nil || t.Thread.Kind == corpus.Pull || t.Thread.Kind == corpus.Release {
		standing = asideWeight
	}
	for _, id := range b.held {
		b.writers[id].add(number, standing*b.counts[id]/(b.counts[id]+saturation))
		b.counts[id] = 0
	}
	b.held = b.held[:0]
}

func inTitle(length int) float64 { return titleWeight / (0.5 + 0.5*float64(length)/usualTitle) }

// count updates the count of a term each time that a text has it.
func (b *builder) count(text string, update func(count float64, length int) float64) {
	b.cut = b.vocabulary.Append(b.cut[:0], text)
	for len(b.counts) < len(b.vocabulary.Terms) {
		b.counts, b.writers = append(b.counts, 0), append(b.writers, postingsWriter{})
	}
	for _, id := range b.cut {
		if b.counts[id] == 0 {
			b.held = append(b.held, id)
		}
		b.counts[id] = update(b.counts[id], len(b.cut))
	}
}
