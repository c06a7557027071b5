package render

import "github.com/reactions/reactions/internal/wording"

type shapeEntry = wording.ShapeEntry

// Short names for the words that every output shares.
var (
	shapeGuide     = wording.ShapeGuide
	guideTo        = wording.GuideTo
	threadTitle    = wording.ThreadTitle
	roomTitle      = wording.RoomTitle
	emojiLabel     = wording.EmojiLabel
	date           = wording.Date
	dateTime       = wording.DateTime
	describeFrame  = wording.DescribeFrame
	framesDiffer   = wording.FramesDiffer
	describeMethod = wording.DescribeMethod
	describeChance = wording.DescribeChance
	whyNoShapes    = wording.WhyNoShapes
	verdictMarks   = wording.VerdictMarks
)

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func head[T any](items []T, n int) []T { return items[:min(n, len(items))] }

func filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
