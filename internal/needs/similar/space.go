package similar

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/parallel"
	"github.com/reactions/reactions/internal/base/scratch"
	"github.com/reactions/reactions/internal/needs/terms"
)

const (
	titleWeight  = 2
	saturation   = 1.5  // how slowly the repeats of a term stop counting
	pairWeight   = 0.6  // of two terms side by side
	rarityPower  = 0.85 // softens the inverse document frequency
	uniqueWeight = 0.6  // in a thread's length, of what no other thread has

	mostIDs   = 1 << 24
	chunkSize = 1024
)

// An entry is an id with a weight from 0 to 1 in its top byte, so that entries sort by weight.
// The id is a feature's or a thread's.
type entry uint32

func newEntry(id int32, weight float64) entry {
	return entry(math.Round(255*math.Sqrt(weight)))<<24 | entry(id)
}

func (e entry) id() int32 { return int32(e % mostIDs) }

func (e entry) weight() float32 {
	root := float32(e>>24) * (1.0 / 255)
	return root * root
}

// A space holds one owner's threads as TF-IDF vectors. A feature is a term, or two terms side by side.
// Pairs are too many to number, so they are hashed into the ids after the terms'.
type space struct {
	threads  []classify.Place // the oldest first; a thread's number is its place here
	byID     map[string]int32 // in lower case
	outlines []outline
	effort   effort
	vectors  [][]entry // the heaviest feature first
	terms    []string  // by feature
	rarity   []float64 // by the number of uses
	uses     []uint16  // how many threads have each feature
	finders  sync.Pool
}

func newSpace(threads []classify.Place) *space {
	var vocabulary terms.Vocabulary
	texts := readTexts(threads, &vocabulary)
	s := &space{threads: threads, byID: make(map[string]int32, len(threads)), vectors: make([][]entry, len(threads))}
	s.effort = effortFor(len(threads))
	s.terms = vocabulary.Terms[:min(len(vocabulary.Terms), mostIDs/2)]
	written := 0
	for i, p := range threads {
		s.byID[strings.ToLower(p.Thread.ID)] = int32(i)
		s.outlines = append(s.outlines, texts[i].outline())
		written += len(texts[i].terms)
	}
	s.uses = make([]uint16, min(len(s.terms)+16*written+1, mostIDs))
	var c counter
	for _, t := range texts {
		for _, f := range c.count(s, t) {
			s.uses[f.id] = min(s.uses[f.id], math.MaxUint16-1) + 1
		}
	}
	s.rarity = make([]float64, min(len(threads), math.MaxUint16)+1)
	for uses := 1; uses < len(s.rarity); uses++ {
		s.rarity[uses] = math.Pow(math.Log(float64(len(threads)+1)/float64(uses)), rarityPower)
	}
	topicality := s.topicality()
	parallel.Chunks(texts, chunkSize, func(chunk int, texts []text) {
		var c counter
		for i := range texts {
			s.vectors[chunk*chunkSize+i] = s.weigh(c.count(s, texts[i]), topicality)
			texts[i] = text{}
		}
	})
	return s
}

// topicality weighs each term by how often a thread that has it has it in its title. That tells
// the names of things from words such as "perhaps", in any language.
func (s *space) topicality() []float64 {
	const usualShare, priorUses, power = 0.15, 5, 0.2
	weights := make([]float64, len(s.terms))
	for _, o := range s.outlines {
		for _, term := range o.title {
			weights[s.term(term)]++
		}
	}
	for id, inTitles := range weights {
		weights[id] = math.Pow((inTitles/usualShare+priorUses)/(float64(s.uses[id])+priorUses), power)
	}
	return weights
}

type feature struct {
	id      int32
	inTitle bool
	weight  float64
}

// A counter adds up the features of text after text with the same memory.
type counter struct {
	features []feature
	position scratch.Map[int32, int32] // one more than the place in features
}

func (c *counter) count(s *space, t text) []feature {
	c.features = c.features[:0]
	c.position.Reset(2 * len(t.terms))
	start := int32(0)
	for n, l := range t.lines {
		for i := start; i < l.end; i++ {
			c.add(s.term(t.terms[i]), n == 0, l.weight)
			if i > start {
				c.add(s.pair(t.terms[i-1], t.terms[i]), n == 0, l.weight)
			}
		}
		start = l.end
	}
	return c.features
}

func (c *counter) add(id int32, inTitle bool, weight float32) {
	at := c.position.At(id)
	if *at == 0 {
		c.features = append(c.features, feature{id: id, inTitle: inTitle})
		*at = int32(len(c.features))
	}
	c.features[*at-1].weight += float64(weight)
}

// term returns a term's feature, which is its id unless there are more terms than ids.
func (s *space) term(id terms.ID) int32 { return id % int32(len(s.terms)) }

func (s *space) pair(first, second terms.ID) int32 {
	const odd = 0x9e3779b97f4a7c15
	hash := (uint64(first)<<32 | uint64(second) + 1) * odd
	hash = (hash ^ hash>>32) * odd >> 32
	return int32(len(s.terms)) + int32(hash*uint64(len(s.uses)-len(s.terms))>>32)
}

// weigh returns a vector of length at most 1, without the features that no other thread has.
func (s *space) weigh(features []feature, topicality []float64) []entry {
	shared, squares := features[:0], 0.0
	for _, f := range features {
		f.weight *= (saturation + 1) / (f.weight + saturation)
		if f.inTitle {
			f.weight += titleWeight
		}
		f.weight *= s.rarity[s.uses[f.id]]
		if int(f.id) >= len(s.terms) {
			f.weight *= pairWeight
		} else {
			f.weight *= topicality[f.id]
		}
		if s.uses[f.id] == 1 {
			squares += uniqueWeight * f.weight * f.weight
			continue
		}
		squares += f.weight * f.weight
		shared = append(shared, f)
	}
	vector, length := make([]entry, 0, 512), math.Sqrt(squares) // which stays on the stack
	for _, f := range shared {
		vector = append(vector, newEntry(f.id, f.weight/length))
	}
	slices.Sort(vector)
	slices.Reverse(vector)
	return slices.Clone(lists.Head(vector, s.effort.features))
}

// A probe holds one thread's vector in a small hash table, to compare many others with it.
type probe struct {
	entries [512]entry
	maybe   [1 << 14]bool // by the low bits of an id; it turns most ids away without a search
	loaded  []entry
}

func (p *probe) load(vector []entry) {
	clear(p.entries[:])
	for _, e := range p.loaded {
		p.maybe[e%entry(len(p.maybe))] = false
	}
	for _, e := range vector {
		*p.slot(e.id()), p.maybe[e%entry(len(p.maybe))] = e, true
	}
	p.loaded = vector
}

func (p *probe) slot(id int32) *entry {
	i := uint32(id) * 0x9e3779b1 >> 23
	for p.entries[i] != 0 && p.entries[i].id() != id {
		i = (i + 1) % uint32(len(p.entries))
	}
	return &p.entries[i]
}

// likeness is the cosine between the loaded vector and another.
func (p *probe) likeness(vector []entry) (cosine float32) {
	for _, e := range vector {
		if p.maybe[e%entry(len(p.maybe))] {
			cosine += e.weight() * p.slot(e.id()).weight()
		}
	}
	return min(cosine, 1)
}
