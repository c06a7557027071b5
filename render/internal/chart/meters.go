package chart

import (
	"html/template"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

// These small pictures stand beside their figures.

// ShapeBar divides a bar among the shapes.
func ShapeBar(t classify.Totals) template.HTML {
	d, before := newDrawing("stack", 12, ""), 0
	for _, s := range report.ShapeGuide {
		if n := t.Shapes[s.Shape]; n > 0 && s.Shape != classify.Unobserved {
			d.rect(string(s.Shape), share(before, t.Shaped), share(before+n, t.Shaped), 0, 12, words.Number(n)+" "+string(s.Shape))
			before += n
		}
	}
	return d.done()
}

// ShareBar draws an emoji's share and its interval on a scale that ends at top.
func ShareBar(u classify.Usage, top float64) template.HTML {
	d := newDrawing("meter", 12, "")
	d.rect("bar", 0, u.Share/top, 1, 10, "")
	d.line("whisker", u.Low/top, min(u.High/top, 1), 6, 6)
	return d.done()
}

// SidesBar sets those for to the left of those against. It is empty if there are none.
func SidesBar(s classify.Sides) template.HTML {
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

// ThinSidesBar is a [SidesBar] with no words, for a row.
func ThinSidesBar(s classify.Sides) template.HTML {
	d := newDrawing("sides", 8, "")
	d.sides(s, 0, 8)
	return d.done()
}

func (d *drawing) sides(s classify.Sides, top, height int) {
	divide := share(s.For, s.For+s.Against)
	d.rect("for", 0, divide, top, height, "")
	d.rect("opposed", divide, 1, top, height, "")
}

// DepthBar marks one message among all those of its thread.
func DepthBar(position, messages int) template.HTML {
	const height, mostMarks = 12, 60
	d, slots := newDrawing("meter", height, ""), float64(max(min(messages, mostMarks), 20))
	marked := (position - 1) * min(messages, mostMarks) / messages
	for i := range min(messages, mostMarks) {
		class := "usual"
		if i == marked {
			class = "bar now"
		}
		d.rect(class, float64(i)/slots, (float64(i)+0.7)/slots, 0, height, "")
	}
	return d.done()
}
