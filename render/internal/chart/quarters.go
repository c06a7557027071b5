package chart

import (
	"strconv"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
)

// Quarters draws the people who voted in each, with the value above every bar. Charts with one peak share a scale.
func Quarters(quarters []classify.QuarterDemand, peak int, asOf corpus.Time) Chart {
	const top, floor = 14, 84
	figures := make([]string, len(quarters))
	for i, q := range quarters {
		figures[i] = words.Number(q.People) + " in " + q.Quarter.String()
	}
	d, slots := newDrawing("quarters", floor+29, "People who voted: "+words.List(figures)+"."), float64(max(len(quarters), 4))
	for i, q := range quarters {
		left, tall := float64(i)/slots, (q.People*(floor-top)+peak-1)/peak
		class, middle := "bar", left+0.5/slots
		if q.Quarter.End() > asOf {
			class = "bar running"
			d.explain(box(class), "the quarter so far")
		} else {
			d.explain(box(class), "people who voted in a quarter")
		}
		if tall > 0 {
			d.rect(class, left+0.14/slots, left+0.86/slots, floor-tall, tall, "")
		}
		d.text("note", middle, floor-tall-4, words.Number(q.People), "")
		_, name, _ := strings.Cut(q.Quarter.String(), "-")
		d.text("tick", middle, floor+13, name, "")
		if i == 0 || name == "Q1" {
			d.text("tick", middle, floor+26, strconv.Itoa(q.Quarter.Start().UTC().Year()), "")
		}
	}
	d.line("axis", 0, 1, floor, floor)
	return d.chart("Quarter", "People who voted")
}
