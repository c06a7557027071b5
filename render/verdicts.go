package render

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/classify"
)

func isBurst(v *classify.Verdict) bool {
	return v.Shape == classify.Cascade || v.Shape == classify.StallBurst
}

// isFinding reports whether a verdict has a next step.
func isFinding(v *classify.Verdict) bool { return isBurst(v) || v.Shape == classify.Split }

func countBursts(verdicts []*classify.Verdict) int { return len(filter(verdicts, isBurst)) }

func newestFirst(verdicts []*classify.Verdict) []*classify.Verdict {
	return slices.SortedFunc(slices.Values(verdicts), func(a, b *classify.Verdict) int {
		if a.Message.At != b.Message.At {
			return cmp.Compare(b.Message.At, a.Message.At)
		}
		return cmp.Compare(a.Message.ID, b.Message.ID)
	})
}
