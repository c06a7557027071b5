package stats

import "math"

// Pairs sums up units that were each measured before and after. Measures are not negative.
type Pairs struct {
	N                         int
	before, after             float64
	before2, after2, products float64
}

// Add counts one unit.
func (p *Pairs) Add(before, after float64) {
	*p = p.With(Pairs{1, before, after, before * before, after * after, before * after})
}

// With returns the two sets of units together.
func (p Pairs) With(q Pairs) Pairs { return p.plus(q, 1) }

// Without takes out some of its own units.
func (p Pairs) Without(q Pairs) Pairs { return p.plus(q, -1) }

func (p Pairs) plus(q Pairs, sign float64) Pairs {
	return Pairs{
		p.N + int(sign)*q.N, p.before + sign*q.before, p.after + sign*q.after,
		p.before2 + sign*q.before2, p.after2 + sign*q.after2, p.products + sign*q.products,
	}
}

// squares returns the sum of squared residuals, were a share of each unit's total expected after.
func (p Pairs) squares(share float64) float64 {
	return max((1-share)*(1-share)*p.after2-2*share*(1-share)*p.products+share*share*p.before2, 0)
}

// Change returns the sum of the units' changes, and its two-sided p-value if each was as likely to go either way.
// The variance has 1 added, so that many tiny changes prove nothing, and p is never below that of all going one way.
func (p Pairs) Change() (change, pValue float64) {
	change = p.after - p.before
	return change, max(NormalPValue(change, 4*p.squares(0.5)+1), math.Exp2(float64(1-p.N)))
}

// Lead returns how much more of p's total came after than of q's, and its two-sided p-value, with a variance that takes units as clusters.
func (p Pairs) Lead(q Pairs) (lead, pValue float64) {
	own, other := p.before+p.after, q.before+q.after
	share := (p.after + q.after) / (own + other)
	lead = p.after/own - q.after/other
	variance := p.squares(share)/(own*own) + q.squares(share)/(other*other)
	if variance < 1e-12 { // every unit of both split alike
		return 0, 1
	}
	return lead, NormalPValue(lead, variance)
}
