package stats

import (
	"cmp"
	"math"
	"slices"
)

// A Wait is how long something waited for an answer.
type Wait struct {
	Seconds  float64
	Answered bool // else it is censored: it was watched only that long
}

func (w Wait) rank() int {
	if w.Answered {
		return 0
	}
	return 1
}

// A Survival sums up a Kaplan–Meier curve. Times are in seconds, and nil where too few waits were answered to reach them.
type Survival struct {
	Answered    int
	Median, P90 *float64
	Low, High   *float64 // bound the median at 95%, by Greenwood's variance
}

// KaplanMeier sorts waits. At a tie the answered go first, since the others were still waiting then.
func KaplanMeier(waits []Wait) (t Survival) {
	slices.SortFunc(waits, func(a, b Wait) int {
		if a.Seconds != b.Seconds {
			return cmp.Compare(a.Seconds, b.Seconds)
		}
		return a.rank() - b.rank()
	})
	const rounding = 1e-9
	stillWaiting, greenwood := 1.0, 0.0
	for i, w := range waits {
		if !w.Answered {
			continue
		}
		t.Answered++
		atRisk := float64(len(waits) - i)
		stillWaiting *= 1 - 1/atRisk
		greenwood += 1 / (atRisk * max(atRisk-1, 1))
		reach := Z95 * stillWaiting * math.Sqrt(greenwood)
		mark := func(quantile **float64, share, level float64) {
			if *quantile == nil && share <= level+rounding {
				*quantile = new(w.Seconds)
			}
		}
		mark(&t.Median, stillWaiting, 0.5)
		mark(&t.P90, stillWaiting, 0.1)
		mark(&t.Low, stillWaiting-reach, 0.5)
		mark(&t.High, stillWaiting+reach, 0.5)
	}
	return t
}

// SurvivalAt reads the Kaplan–Meier curve of waits that [KaplanMeier] has sorted. The
// variance is Greenwood's, and infinite where the waits were not watched for that long.
func SurvivalAt(waits []Wait, seconds float64) (share, variance float64) {
	share = 1
	var greenwood float64
	for i, w := range waits {
		if atRisk := float64(len(waits) - i); w.Answered && w.Seconds <= seconds {
			share *= 1 - 1/atRisk
			greenwood += 1 / (atRisk * max(atRisk-1, 1))
		}
	}
	if share > 0.5 && waits[len(waits)-1].Seconds < seconds {
		return share, math.Inf(1)
	}
	return share, max(share*share*greenwood, 0.25/float64(len(waits)))
}
