package classify

import (
	"math"
	"slices"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/corpus"
)

const leastWeeks = 4 // a rate over a shorter time is not compared

// A testedSeries can give the chance of the difference between two of its points that are not thin.
type testedSeries struct {
	Series
	pValue func(from, to int) float64
}

// rateSeries follows events a week, over the time in which they could be seen.
func (r *Room) rateSeries(measure Measure, tallies []eraTally, flowOf func(*eraTally) *flow) testedSeries {
	s := testedSeries{Series: Series{Measure: measure, Points: make([]Estimate, len(tallies))}}
	logs, variances := make([]float64, len(tallies)), make([]float64, len(tallies))
	begun := false // before the first reaction, the platform may have had none
	for i := range tallies {
		era, f := &tallies[i].Era, flowOf(&tallies[i])
		seconds := era.End.Since(era.Start)
		weeks := (seconds - era.Missed) / week.Seconds()
		begun = begun || f.count > 0
		point := Estimate{N: f.count, Threads: f.threads, Known: begun && weeks >= 1.0/7}
		point.Thin = !point.Known || weeks < leastWeeks || era.Missed > r.rules.Thresholds.MaxDarkShare*seconds
		if point.Known {
			count := max(float64(f.count), 0.5)
			logs[i] = math.Log(count / weeks)
			variances[i] = max(f.variance(seconds/week.Seconds()), count) / (count * count)
			reach := math.Exp(stats.Z95 * math.Sqrt(variances[i]))
			point.Value = float64(f.count) / weeks
			point.Low = point.Value / reach
			point.High = count / weeks * reach
		}
		s.Points[i] = point
	}
	s.pValue = func(from, to int) float64 {
		if max(s.Points[from].Threads, s.Points[to].Threads) < dialectThreads {
			return 1
		}
		return stats.NormalPValue(logs[from]-logs[to], variances[from]+variances[to])
	}
	return s
}

// variance is the count's: the larger of what its threads and its weeks show, since events cluster in both.
func (f *flow) variance(weeks float64) float64 {
	if weeks < 2 {
		return f.sumSquares
	}
	var residuals float64
	for i, n := range f.weeks {
		residual := float64(n) - float64(f.count)*min(weeks-float64(i), 1)/weeks
		residuals += residual * residual
	}
	return max(f.sumSquares, residuals*weeks/(weeks-1))
}

// delaySeries follows the median delay. Its interval is Woodruff's (1952): that of the share below the
// median, turned back into times. Two eras are compared by their shares below their common median.
func delaySeries(tallies []eraTally) testedSeries {
	s := testedSeries{Series: Series{Measure: ArrivalDelay, Points: make([]Estimate, len(tallies))}}
	for i := range tallies {
		e, n := &tallies[i], len(tallies[i].delays)
		point := Estimate{N: n, Threads: len(e.threadEnds), Known: n > 0, Thin: len(e.threadEnds) < dialectThreads}
		if point.Known {
			point.Value = stats.Median(e.sortedDelays)
			// At a half, a share moves a quarter as far as its logit.
			reach := stats.Z95 * math.Sqrt(e.shareWithin(point.Value).variance) / 4
			point.High = math.Inf(1)
			if reach < 0.5 {
				point.Low = e.sortedDelays[int((0.5-reach)*float64(n-1))]
				point.High = e.sortedDelays[int(math.Ceil((0.5+reach)*float64(n-1)))]
			}
		}
		s.Points[i] = point
	}
	s.pValue = func(from, to int) float64 {
		common := commonMedian(tallies[from].sortedDelays, tallies[to].sortedDelays)
		a, b := tallies[from].shareWithin(common), tallies[to].shareWithin(common)
		return stats.NormalPValue(a.logit-b.logit, a.variance+b.variance)
	}
	return s
}

// shareWithin treats quick arrivals as a dialect does an emoji, since they cluster in threads likewise.
func (e *eraTally) shareWithin(limit float64) Usage {
	var all Dialect
	var quick Usage
	start := 0
	for _, end := range e.threadEnds {
		within := 0
		for _, delay := range e.delays[start:end] {
			within += oneIf(delay <= limit)
		}
		all.add(end - start)
		quick.add(within, end-start)
		start = end
	}
	return all.estimate(quick)
}

// commonMedian returns the lower middle of two sorted lists taken together.
func commonMedian(a, b []float64) (middle float64) {
	for range (len(a) + len(b) + 1) / 2 {
		if len(a) == 0 || (len(b) > 0 && b[0] < a[0]) {
			a, b = b, a
		}
		middle = a[0]
		a = a[1:]
	}
	return middle
}

// waitSeries follows the median wait of the threads opened in each era. Two eras are
// compared by the shares of their threads that were still waiting at their common median.
func (r *Room) waitSeries(measure Measure, eras []Era, waitOf func(response) stats.Wait) testedSeries {
	s := testedSeries{Series: Series{Measure: measure, Points: make([]Estimate, len(eras))}}
	waits := make([][]stats.Wait, len(eras))
	rest := r.responses
	for i, era := range eras {
		for ; len(rest) > 0 && (rest[0].opened < era.End || i == len(eras)-1); rest = rest[1:] {
			waits[i] = append(waits[i], waitOf(rest[0]))
		}
		t, n := stats.KaplanMeier(waits[i]), len(waits[i])
		point := Estimate{N: n, Threads: n, Known: t.Median != nil, Thin: n < dialectThreads || t.Median == nil}
		if point.Known {
			point.Value = *t.Median
			point.Low = *t.Low
			point.High = math.Inf(1)
			if t.High != nil {
				point.High = *t.High
			}
		}
		s.Points[i] = point
	}
	s.pValue = func(from, to int) float64 {
		common := stats.KaplanMeier(slices.Concat(waits[from], waits[to])).Median
		if common == nil {
			return 1
		}
		a, varianceA := stats.SurvivalAt(waits[from], *common)
		b, varianceB := stats.SurvivalAt(waits[to], *common)
		return stats.NormalPValue(a-b, varianceA+varianceB)
	}
	return s
}

func shareSeries(emoji corpus.Name, tallies []eraTally) testedSeries {
	s := testedSeries{Series: Series{Measure: EmojiShare, Emoji: emoji}}
	for i := range tallies {
		d := tallies[i].dialect
		u := d.Usage(emoji)
		s.Points = append(s.Points, Estimate{
			Value: u.Share, Low: u.Low, High: u.High, Known: d.Reactions > 0, N: d.Reactions, Threads: d.Threads, Thin: d.Thin(),
		})
	}
	s.pValue = func(from, to int) float64 {
		a, b := tallies[from].dialect, tallies[to].dialect
		return differencePValue(a, b, a.Usage(emoji), b.Usage(emoji))
	}
	return s
}
