package render

import (
	"html/template"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/needs/similar"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/render/internal/chart"
)

// picture draws the evidence for an item: its thread's life line, unless its
// evidence has a picture of its own. It is empty if there is nothing to draw.
func (b *builder) picture(item report.Item) template.HTML {
	switch evidence := item.Evidence.(type) {
	case *classify.Verdict:
		return chart.SmallStrip(evidence).Bare()
	case *classify.Activity:
		return chart.PeriodStrip(evidence, report.PeriodOf(b.Findings)).Bare()
	case *classify.Dispute:
		return chart.SidesBar(evidence.Sides)
	case *similar.Group:
		return `<p class="actions"><a href="wanted.html#groups">See why, and confirm or dismiss it</a></p>`
	case *classify.Reception:
		return chart.SidesBar(evidence.Sides)
	}
	return chart.SmallLife(item).Keyed()
}

// siblingPicture is small enough for a row, and stands beside a sentence with its figures.
func siblingPicture(item report.Item) template.HTML {
	dispute, ok := item.Evidence.(*classify.Dispute)
	if !ok {
		return ""
	}
	return chart.ThinSidesBar(dispute.Sides)
}
