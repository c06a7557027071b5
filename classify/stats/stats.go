// Package stats holds the statistics of the analysis. It knows nothing of reactions or threads.
package stats

import (
	"math"
	"slices"
	"sync"
)

// Z95 is the normal quantile of a two-sided 95% interval.
const Z95 = 1.959963984540054

// NormalCDF returns the share of a standard normal distribution that lies below z.
func NormalCDF(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

var smallLogFactorials = sync.OnceValue(func() (table *[1024]float64) {
	table = new([1024]float64)
	for n := range table {
		table[n], _ = math.Lgamma(float64(n + 1))
	}
	return table
})

func logFactorial(n int) float64 {
	if table := smallLogFactorials(); n < len(table) {
		return table[n]
	}
	value, _ := math.Lgamma(float64(n + 1))
	return value
}

func logChoose(n, k int) float64 { return logFactorial(n) - logFactorial(k) - logFactorial(n-k) }

// ScanPValue returns the chance that some stretch of width w holds k of n
// uniform points. The formula of Naus (1965) is exact for k > n/2 and w ≤ ½.
func ScanPValue(k, n int, w float64) float64 {
	if w > 0.5 {
		return 1
	}
	logIn, logOut := math.Log(w), math.Log1p(-w)
	mass := func(j int) float64 { return math.Exp(logChoose(n, j) + float64(j)*logIn + float64(n-j)*logOut) }
	var tail float64
	// The masses only shrink, so once one is lost in rounding, all the rest are.
	for j, before := k, -1.0; j <= n && tail != before; j++ {
		before = tail
		tail += mass(j)
	}
	return min(max((float64(k)/w-float64(n)-1)*mass(k)+2*tail, 0), 1)
}

// LogBinomialTail returns the logarithm of the chance of at least k in n, where k is above the mean.
func LogBinomialTail(k, n int, p float64) float64 {
	sum, mass := 0.0, 1.0 // as multiples of the mass at k, from which they only shrink
	for j := k; j <= n && sum+mass != sum; j++ {
		sum += mass
		mass *= float64(n-j) / float64(j+1) * p / (1 - p)
	}
	return logChoose(n, k) + float64(k)*math.Log(p) + float64(n-k)*math.Log1p(-p) + math.Log(sum)
}

// KSPValue doubles the exact one-sided tail of Birnbaum and Tingey (1951).
func KSPValue(d float64, n int) float64 {
	var sum float64
	for j := 0; j <= n; j++ {
		step := float64(j) / float64(n)
		if 1-d-step <= 0 {
			break
		}
		sum += math.Exp(logChoose(n, j) + float64(j-1)*math.Log(d+step) + float64(n-j)*math.Log(1-d-step))
	}
	return min(1, 2*d*sum)
}

// Burstiness returns the coefficient of Goh and Barabási (2008), and the form
// of Kim and Jo (2016) that does not depend on the number of gaps.
func Burstiness(gaps []float64) (plain, smallSample float64) {
	m := float64(len(gaps))
	var mean, variance float64
	for _, gap := range gaps {
		mean += gap
	}
	if mean /= m; mean == 0 {
		return 1, 1
	}
	for _, gap := range gaps {
		variance += (gap - mean) * (gap - mean)
	}
	r := math.Sqrt(variance/m) / mean
	above, below := math.Sqrt(m+1), math.Sqrt(m-1)
	return (r - 1) / (r + 1), (above*r - below) / ((above-2)*r + below)
}

// Wilson returns k/n with its Wilson 95% interval.
func Wilson(k, n int) (share, low, high float64) {
	if n == 0 {
		return 0, 0, 1
	}
	share = float64(k) / float64(n)
	low, high = WilsonAround(share, float64(n))
	return share, low, high
}

// WilsonAround returns the Wilson 95% interval for a share of so many independent cases, which need not be a whole number.
func WilsonAround(share, total float64) (low, high float64) {
	pull := Z95 * Z95 / total
	centre := (share + pull/2) / (1 + pull)
	reach := Z95 * math.Sqrt(share*(1-share)/total+pull/(4*total)) / (1 + pull)
	return max(centre-reach, 0), min(centre+reach, 1)
}

// Median sorts values and returns their middle, or 0 if there are none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// BenjaminiHochberg returns the largest p that the Benjamini–Hochberg procedure
// accepts at the given false discovery rate, or −1 if it accepts none.
func BenjaminiHochberg(ps []float64, rate float64) float64 {
	sorted := slices.Sorted(slices.Values(ps))
	for rank := len(sorted); rank > 0; rank-- {
		if sorted[rank-1] <= rate*float64(rank)/float64(len(sorted)) {
			return sorted[rank-1]
		}
	}
	return -1
}

// NormalPValue returns the chance that a normal difference with a mean of 0 is so far from it.
func NormalPValue(difference, variance float64) float64 {
	return 2 * NormalCDF(-math.Abs(difference)/math.Sqrt(variance))
}

// FisherPValue is Fisher's two-sided exact test of x in n against y in m.
func FisherPValue(x, n, y, m int) float64 {
	const rounding = 1e-7
	both := x + y
	logMass := func(k int) float64 { return logChoose(n, k) + logChoose(m, both-k) - logChoose(n+m, both) }
	seen, sum := logMass(x), 0.0
	for k := max(0, both-m); k <= min(n, both); k++ {
		if mass := logMass(k); mass <= seen+rounding {
			sum += math.Exp(mass)
		}
	}
	return min(sum, 1)
}
