package render

import (
	"html/template"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

// picture draws the evidence for an item: its thread's life line, unless its
// evidence has a picture of its own. It is empty if there is nothing to draw.
func (b *builder) picture(item report.Item) template.HTML {
	switch evidence := item.Evidence.(type) {
	case *classify.Verdict:
		return smallVerdictStrip(evidence)
	case *classify.Activity:
		return periodStrip(evidence, report.PeriodOf(b.Findings))
	case *classify.Dispute:
		return sidesBar(evidence.Sides)
	case *classify.Reception:
		return sidesBar(evidence.Sides)
	case classify.Ask:
		line := newLifeLine(item.Place, itemSize)
		line.wait = &band{line.x(evidence.Since), 1, "queue", "waiting " + words.Duration(evidence.Waited)}
		if len(line.For)+len(line.Against)+len(line.Newcomers) == 0 {
			line.size.plot = 10
		}
		return line.draw()
	}
	return newLifeLine(item.Place, itemSize).draw()
}

// sidesBar sets those for to the left of those against.
func sidesBar(s classify.Sides) template.HTML {
	if s.For+s.Against == 0 {
		return ""
	}
	forLabel := words.Number(s.For) + " for"
	againstLabel := words.Number(s.Against) + " against"
	d := newDrawing("sides", 32, forLabel+" and "+againstLabel+".")
	d.sides(s, 18, 12)
	d.text("note start", 0, 12, "▲ "+forLabel, "")
	d.text("note end", 1, 12, againstLabel+" ▼", "")
	return d.done()
}

func (d *drawing) sides(s classify.Sides, top, height int) {
	divide := share(s.For, s.For+s.Against)
	d.rect("for", 0, divide, top, height, "")
	d.rect("opposed", divide, 1, top, height, "")
}

// siblingPicture is small enough for a row, and stands beside a sentence with its figures.
func siblingPicture(item report.Item) template.HTML {
	dispute, ok := item.Evidence.(*classify.Dispute)
	if !ok {
		return ""
	}
	d := newDrawing("sides", 8, "")
	d.sides(dispute.Sides, 0, 8)
	return d.done()
}
