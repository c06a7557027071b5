package reconcile

import (
	"slices"

	"github.com/reactions/reactions/corpus"
)

const unpaired = -1

// A pairing says which records of two readings are the same act.
type pairing struct {
	older, newer []corpus.Reaction
	partner      []int // for each of older, an index of newer, or unpaired
	fresh        []int // the indices of newer that have no partner
}

// A rule reports whether two records of one person's emoji may be one act.
type rule func(older, newer corpus.Reaction) bool

// pairUp pairs identical records, then applies each rule to all that are left,
// so that a loose match never takes the partner of a close one.
func pairUp(older, newer []corpus.Reaction, rules ...rule) pairing {
	p := pairing{older, newer, slices.Repeat([]int{unpaired}, len(older)), make([]int, len(newer))}
	for j := range newer {
		p.fresh[j] = j
	}
	if slices.Equal(older, newer) {
		p.partner = p.fresh
		p.fresh = nil
	}
	p.pair(identity, identity, func(_, _ corpus.Reaction) bool { return true })
	for _, same := range rules {
		p.pair(filedUnder, soughtUnder, same)
	}
	return p
}

// A keyFunc appends the keys of a record, which narrow the search for its partner.
type keyFunc func(keys []corpus.Reaction, r corpus.Reaction) []corpus.Reaction

func identity(keys []corpus.Reaction, r corpus.Reaction) []corpus.Reaction {
	r.Bot = false
	return append(keys, r)
}

func keyOf(r corpus.Reaction, second corpus.Time) corpus.Reaction {
	return corpus.Reaction{User: r.User, Emoji: r.Emoji, At: second}
}

// anyTime is the key of all of a person's records of one emoji.
const anyTime = -2

// filedUnder appends the keys by which a record can be found. Anonymous feedback can put very many
// ghosts on one message, so ghosts are also filed under their second. That of an untimed one is 0.
func filedUnder(keys []corpus.Reaction, r corpus.Reaction) []corpus.Reaction {
	if r.User == corpus.Ghost {
		keys = append(keys, keyOf(r, r.At/1e6))
	}
	return append(keys, keyOf(r, anyTime))
}

func soughtUnder(keys []corpus.Reaction, r corpus.Reaction) []corpus.Reaction {
	if second := r.At / 1e6; r.User == corpus.Ghost && r.Timed() {
		return append(keys, keyOf(r, second), keyOf(r, second-1), keyOf(r, second+1), keyOf(r, 0))
	}
	return append(keys, keyOf(r, anyTime))
}

// pair applies one rule among the unpaired records that share a key.
func (p *pairing) pair(olderKeys, newerKeys keyFunc, same rule) {
	if len(p.fresh) == 0 || len(p.older) == len(p.newer)-len(p.fresh) {
		return
	}
	waiting, keys := map[corpus.Reaction][]int{}, make([]corpus.Reaction, 0, 4)
	for i, r := range p.older {
		if p.partner[i] == unpaired {
			for _, key := range olderKeys(keys, r) {
				waiting[key] = append(waiting[key], i)
			}
		}
	}
	p.fresh = slices.DeleteFunc(p.fresh, func(j int) bool {
		r := p.newer[j]
		for _, key := range newerKeys(keys, r) {
			candidates := waiting[key]
			if at := slices.IndexFunc(candidates, func(i int) bool { return p.partner[i] == unpaired && same(p.older[i], r) }); at >= 0 {
				p.partner[candidates[at]] = j
				candidates[at] = candidates[0]
				waiting[key] = candidates[1:]
				return true
			}
		}
		return false
	})
}
