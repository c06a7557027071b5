package classify

import (
	"iter"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/reactions/reactions/classify/stats"
)

// The prior is a log-normal fitted to public GitHub rooms. It weighs as much as
// priorWeight arrivals, so it carries a new room and then fades.
const (
	priorWeight = 10
	priorSpread = 2.5
)

// A Pace is how soon a room's reactions usually arrive: the baseline against
// which a message is judged. Make one with [NewPace].
type Pace struct {
	*bins
	below []int // the arrivals below each edge; at the window, all
}

// bins are shared by a room's pace and by that of each of its verdicts.
type bins struct {
	edges []float64 // 0, 1, 2, 4, … seconds, then the window
	prior []float64 // the prior's share below each edge
}

// NewPace returns the pace of a room with the given arrivals in each bin.
// The bins' edges are 0, 1, 2, 4, 8, … seconds, and last the window. Missing
// counts are 0, and extra ones are ignored.
func NewPace(window time.Duration, counts []int) Pace {
	w := window.Seconds()
	p := Pace{bins: &bins{edges: []float64{0}}}
	for edge := 1.0; edge < w; edge *= 2 {
		p.edges = append(p.edges, edge)
	}
	p.edges = append(p.edges, w)
	p.prior = make([]float64, len(p.edges))
	p.below = make([]int, len(p.edges))
	logNormal := func(edge float64) float64 { return stats.NormalCDF(math.Log(edge/(w/10)) / priorSpread) }
	for i := 1; i < len(p.edges); i++ {
		p.prior[i] = logNormal(p.edges[i]) / logNormal(w)
		p.below[i] = p.below[i-1]
		if i <= len(counts) {
			p.below[i] += max(counts[i-1], 0)
		}
	}
	return p
}

// Counts returns the arrivals in each bin, as [NewPace] takes them.
func (p Pace) Counts() []int {
	counts := make([]int, len(p.below)-1)
	for i := range counts {
		counts[i] = p.below[i+1] - p.below[i]
	}
	return counts
}

// Edges returns the edges of the bins, in seconds. [Pace.Share] is linear between them.
func (p Pace) Edges() []float64 { return slices.Clone(p.edges) }

// Window returns the last edge, in seconds.
func (p Pace) Window() float64 { return p.edges[len(p.edges)-1] }

// Arrivals returns how many arrivals the pace was measured from.
func (p Pace) Arrivals() int { return p.below[len(p.below)-1] }

// Share returns the share of arrivals expected within the given seconds.
func (p Pace) Share(delay float64) float64 {
	if delay <= 0 {
		return 0
	}
	if delay >= p.Window() {
		return 1
	}
	i := p.bin(delay)
	low, high := p.shareAtEdge(i), p.shareAtEdge(i+1)
	return low + (high-low)*(delay-p.edges[i])/(p.edges[i+1]-p.edges[i])
}

func (p Pace) shareAtEdge(i int) float64 {
	return (float64(p.below[i]) + priorWeight*p.prior[i]) / float64(p.Arrivals()+priorWeight)
}

func (p Pace) bin(delay float64) int { return min(bits.Len64(uint64(delay)), len(p.edges)-2) }

// count adds sorted arrivals to the bins, or with a weight of −1 takes them out.
func (p Pace) count(arrivals []Arrival, weight int) {
	below, last := 0, len(p.edges)-1
	for i, edge := range p.edges[:last] {
		for i > 0 && below < len(arrivals) && arrivals[below].Delay < edge {
			below++
		}
		p.below[i] += weight * below
	}
	p.below[last] += weight * len(arrivals)
}

// add counts the arrivals of another pace with the same bins.
func (p Pace) add(other Pace) {
	for i, n := range other.below {
		p.below[i] += n
	}
}

// median takes the delays that the pace has counted, and sorts only the bins in their middle.
func (p Pace) median(delays iter.Seq[float64]) float64 {
	if p.Arrivals() == 0 {
		return 0
	}
	low, high := (p.Arrivals()-1)/2, p.Arrivals()/2
	binOf := func(rank int) int { return slices.IndexFunc(p.below, func(n int) bool { return n > rank }) - 1 }
	first, last := binOf(low), binOf(high)
	middle := make([]float64, 0, p.below[last+1]-p.below[first])
	for delay := range delays {
		if bin := p.bin(delay); first <= bin && bin <= last {
			middle = append(middle, delay)
		}
	}
	slices.Sort(middle)
	return (middle[low-p.below[first]] + middle[high-p.below[first]]) / 2
}

// emptied returns a pace with the same bins and no arrivals.
func (p Pace) emptied() Pace {
	p.below = make([]int, len(p.below))
	return p
}

func (p Pace) without(arrivals []Arrival) Pace {
	p.below = slices.Clone(p.below)
	p.count(arrivals, -1)
	return p
}
