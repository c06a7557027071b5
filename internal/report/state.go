package report

import (
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/words"
)

// DescribeState says in a word or three where a thread stands. It is "" if that is unknown.
func DescribeState(f *classify.Findings, p classify.Place) string {
	switch outcome := f.Standing(p); {
	case outcome == classify.Planned:
		return "planned for " + words.Line(p.Thread.Milestone, 40)
	case outcome == classify.InProgress:
		return "in progress"
	case p.Thread.State == "merged":
		return "merged"
	default:
		return string(outcome)
	}
}

// DescribeHandedOn is the state of a thread that has a [classify.Place.Original], whose name should follow.
func DescribeHandedOn(f *classify.Findings, p classify.Place) string {
	if p.Outcome() == classify.Duplicated {
		return "duplicate of"
	}
	return strings.TrimPrefix(DescribeState(f, p)+", counted with", ", ")
}
