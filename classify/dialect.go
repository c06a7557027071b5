package classify

import (
	"cmp"
	"math"
	"slices"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/corpus"
)

const (
	dialectThreads = 10   // with fewer, there is too little data to compare
	rareThreads    = 5    // an emoji in fewer is rare, and the normal approximation fails on it
	dialectLevel   = 0.05 // of each test, and of the false discovery rate
)

// A Dialect is a room's use of emoji: over all its standing reactions, or with
// the classic method over the arrivals of its shaped messages.
type Dialect struct {
	Reactions int
	Threads   int     // that have any of those reactions
	Emoji     []Usage // the most used first

	sumSquares float64 // Σ n², where a thread has n reactions
}

// A Usage is one emoji's part in a dialect.
type Usage struct {
	Emoji corpus.Name
	Count int
	Share float64
	// Low and High bound the share at 95%. Reactions cluster in threads, so the
	// interval is wider than the count alone would suggest.
	Low, High float64

	threads, alone          int     // the threads that have it, and those of them that have no other
	sumSquares, sumProducts float64 // Σ y² and Σ y·n, where y of a thread's n are this emoji
	logit, variance         float64
}

// Thin reports whether the dialect rests on too few threads to be compared.
func (d Dialect) Thin() bool { return d.Threads < dialectThreads }

// Usage returns the part of one emoji, which the room may never have used.
func (d Dialect) Usage(emoji corpus.Name) Usage {
	if i := slices.IndexFunc(d.Emoji, func(u Usage) bool { return u.Emoji == emoji }); i >= 0 {
		return d.Emoji[i]
	}
	return d.estimate(Usage{Emoji: emoji})
}

// classicDialect takes a room's verdicts in the order of their threads.
func classicDialect(verdicts []*Verdict) Dialect {
	var tally emojiTally
	for i, v := range verdicts {
		for _, a := range v.Arrivals {
			tally.add(a.Emoji, oneIf(v.Shaped()))
		}
		if i+1 == len(verdicts) || verdicts[i+1].Thread != v.Thread {
			tally.endThread()
		}
	}
	return tally.dialect()
}

// add counts a thread with n reactions.
func (d *Dialect) add(n int) {
	d.Threads += oneIf(n > 0)
	d.Reactions += n
	d.sumSquares += float64(n) * float64(n)
}

// add counts a thread in which y of n reactions are this emoji.
func (u *Usage) add(y, n int) {
	u.Count += y
	u.threads += oneIf(y > 0)
	u.alone += oneIf(y > 0 && y == n)
	u.sumSquares += float64(y) * float64(y)
	u.sumProducts += float64(y) * float64(n)
}

// estimate fills in the share, and its cluster-robust variance on the logit scale.
func (d Dialect) estimate(u Usage) Usage {
	count, total, threads := float64(u.Count), float64(d.Reactions), float64(d.Threads)
	if d.Reactions > 0 {
		u.Share = count / total
	}
	if u.Count == 0 || u.Count == d.Reactions {
		count, total = count+0.5, total+1
	}
	p := count / total
	information := total * p * (1 - p)
	u.logit, u.variance, u.Low, u.High = math.Log(p/(1-p)), math.Inf(1), 0, 1
	if d.Threads < 2 {
		return u
	}
	residuals := u.sumSquares - 2*p*u.sumProducts + p*p*d.sumSquares
	u.variance = max(threads/(threads-1)*residuals/(information*information), 1/information)
	logistic := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	reach := stats.Z95 * math.Sqrt(u.variance)
	u.Low, u.High = min(logistic(u.logit-reach), u.Share), max(logistic(u.logit+reach), u.Share)
	return u
}

// Evidence says how firmly two rooms differ.
type Evidence string

// The grades of evidence.
const (
	Established   Evidence = "established" // it passes Benjamini–Hochberg at 5% over the emoji
	Suggestive    Evidence = "suggestive"  // only its own p is below 0.05
	NoDifference  Evidence = "no clear difference"
	TooLittleData Evidence = "too little data"
)

// A Difference compares two rooms' use of one emoji.
type Difference struct {
	A, B     Usage
	P        float64 // the chance of so large a difference between equal rooms
	Evidence Evidence
}

// CompareDialects returns a difference for each emoji that either room uses,
// the least likely by chance first.
func CompareDialects(a, b Dialect) []Difference {
	var differences []Difference
	index := map[corpus.Name]int{}
	for _, u := range a.Emoji {
		index[u.Emoji] = len(differences)
		differences = append(differences, Difference{A: u, B: b.estimate(Usage{Emoji: u.Emoji})})
	}
	for _, u := range b.Emoji {
		if i, ok := index[u.Emoji]; ok {
			differences[i].B = u
		} else {
			differences = append(differences, Difference{A: a.estimate(Usage{Emoji: u.Emoji}), B: u})
		}
	}
	ps := make([]float64, len(differences))
	for i, d := range differences {
		ps[i] = differencePValue(a, b, d.A, d.B)
	}
	cutoff := stats.BenjaminiHochberg(ps, dialectLevel)
	for i, p := range ps {
		d := &differences[i]
		switch d.P = p; {
		case a.Thin() || b.Thin():
			d.Evidence = TooLittleData
		case p <= cutoff:
			d.Evidence = Established
		case p < dialectLevel:
			d.Evidence = Suggestive
		default:
			d.Evidence = NoDifference
		}
	}
	slices.SortStableFunc(differences, func(x, y Difference) int { return cmp.Compare(x.P, y.P) })
	return differences
}

// differencePValue returns the chance of so large a difference in one emoji's share between equal rooms.
func differencePValue(a, b Dialect, inA, inB Usage) float64 {
	p := stats.NormalPValue(inA.logit-inB.logit, inA.variance+inB.variance)
	// Half a count, added where there is none, would make 0 in 15 more than 2 in 3,000.
	if min(inA.threads, inB.threads) < rareThreads {
		p = max(p, stats.FisherPValue(inA.threads, a.Threads, inB.threads, b.Threads))
	}
	// An emoji that is nearly all of a room's reactions is the same case, seen from the other side.
	if restA, restB := a.Threads-inA.alone, b.Threads-inB.alone; min(restA, restB) < rareThreads {
		p = max(p, stats.FisherPValue(restA, a.Threads, restB, b.Threads))
	}
	return p
}
