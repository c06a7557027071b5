package terms

import "strings"

// An ID stands for a term in one [Vocabulary].
type ID = int32

// A Vocabulary numbers the terms of many texts, and stems each word once. The zero value is empty.
type Vocabulary struct {
	Terms []string // by ID

	ids   map[string]ID
	words map[string]span
	cuts  []ID // the terms of every word seen, one word after another
}

type span struct{ start, end int32 }

// Append adds the terms of a text to ids, as [Of] gives them.
func (v *Vocabulary) Append(ids []ID, text string) []ID {
	if v.ids == nil {
		v.ids, v.words = map[string]ID{}, map[string]span{}
	}
	EachWord(text, func(word string) {
		cut, known := v.words[word]
		if !known {
			cut = v.learn(strings.Clone(word))
		}
		ids = append(ids, v.cuts[cut.start:cut.end]...)
	})
	return ids
}

func (v *Vocabulary) learn(word string) span {
	cut := span{start: int32(len(v.cuts))}
	for _, term := range OfWord(word) {
		id, known := v.ids[term]
		if !known {
			id = ID(len(v.Terms))
			v.ids[term] = id
			v.Terms = append(v.Terms, term)
		}
		v.cuts = append(v.cuts, id)
	}
	cut.end = int32(len(v.cuts))
	v.words[word] = cut
	return cut
}
