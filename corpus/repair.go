package corpus

import "slices"

// A Repair counts one kind of thing that was dropped or mended in the input.
type Repair struct {
	What  string // a plural phrase that follows a label, as in "repeated reactions dropped"
	Count int
	First string // where it first happened
}

// Repairs has one entry for each kind of repair, in order of first occurrence.
type Repairs []Repair

// AddAll counts the repairs of a later step too.
func (rs *Repairs) AddAll(later Repairs) {
	for _, r := range later {
		rs.Add(r.What, r.Count, r.First)
	}
}

// Add counts n more repairs of one kind.
func (rs *Repairs) Add(what string, n int, where string) {
	if n == 0 {
		return
	}
	if i := slices.IndexFunc(*rs, func(r Repair) bool { return r.What == what }); i >= 0 {
		(*rs)[i].Count += n
		return
	}
	*rs = append(*rs, Repair{What: what, Count: n, First: where})
}
