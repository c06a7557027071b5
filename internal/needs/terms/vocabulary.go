package terms

import (
	"hash/maphash"
	"strings"
)

// An ID stands for a term in one [Vocabulary].
type ID = int32

// A Vocabulary numbers the terms of many texts, and stems each word once. The zero value is empty.
type Vocabulary struct {
	Terms []string // by ID

	ids  map[string]ID
	cuts []ID // the terms of the words that have several, one word after another

	// words is a hash table that holds no text, so that a look-up touches memory once.
	// A built-in map took most of the time of a large index.
	words []seenWord
	used  int
}

type seenWord struct {
	hash  uint64 // zero in a free slot
	first int32  // its only term, or else where its terms start in cuts
	count int32
}

var wordSeed = maphash.MakeSeed()

// Append adds the terms of a text to ids, as [Of] gives them.
func (v *Vocabulary) Append(ids []ID, text string) []ID {
	if v.ids == nil {
		v.ids, v.words = map[string]ID{}, make([]seenWord, 256)
	}
	EachWord(text, func(word string) {
		hash := maphash.String(wordSeed, word) | 1<<63
		seen := *v.slot(hash)
		if seen.hash == 0 {
			seen = v.learn(word, hash)
		}
		if seen.count == 1 {
			ids = append(ids, seen.first)
		} else {
			ids = append(ids, v.cuts[seen.first:seen.first+seen.count]...)
		}
	})
	return ids
}

func (v *Vocabulary) slot(hash uint64) *seenWord {
	for i := hash; ; i++ {
		if s := &v.words[i&uint64(len(v.words)-1)]; s.hash == hash || s.hash == 0 {
			return s
		}
	}
}

func (v *Vocabulary) learn(word string, hash uint64) seenWord {
	own := OfWord(word)
	seen := seenWord{hash, int32(len(v.cuts)), int32(len(own))}
	for _, term := range own {
		id, known := v.ids[term]
		if !known {
			id, term = ID(len(v.Terms)), strings.Clone(term)
			v.ids[term] = id
			v.Terms = append(v.Terms, term)
		}
		if len(own) == 1 {
			seen.first = id
		} else {
			v.cuts = append(v.cuts, id)
		}
	}
	if v.used++; 3*v.used > 2*len(v.words) {
		old := v.words
		v.words = make([]seenWord, 2*len(old))
		for _, s := range old {
			if s.hash != 0 {
				*v.slot(s.hash) = s
			}
		}
	}
	*v.slot(hash) = seen
	return seen
}
