package chart

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reactions/reactions/internal/base/words"
)

// A drawing is an SVG that fills any width. Across, everything is placed by a
// share from 0 to 1, and down in pixels, so text keeps its size on a phone.
type drawing struct {
	strings.Builder
	class, summary string
	height         int
	key            []keyEntry
	gutter         bool
	stops          []stop
}

// A stop is a place on a picture that has details, which site/assets/lib/readout.ts shows on hover and focus.
type stop struct {
	x    float64
	text string // one line
}

type point struct{ x, y float64 } // both from 0 to 1; y rises

// newDrawing starts a picture. With no summary it is decoration beside its figures.
func newDrawing(class string, height int, summary string) *drawing {
	return &drawing{class: class, height: height, summary: summary}
}

func (d *drawing) done() template.HTML {
	attributes := `aria-hidden="true"`
	if d.summary != "" {
		attributes = `role="img" aria-label="` + html.EscapeString(d.summary) + `"`
	}
	if len(d.stops) > 0 {
		slices.SortStableFunc(d.stops, func(a, b stop) int { return cmp.Compare(a.x, b.x) })
		lines := make([]string, len(d.stops))
		for i, s := range d.stops {
			lines[i] = thousandths(s.x) + " " + html.EscapeString(s.text)
		}
		attributes += ` data-stops="` + strings.Join(lines, "\n") + `"`
	}
	return template.HTML(fmt.Sprintf(`<svg class="%s" width="100%%" height="%d" %s>%s</svg>`, d.class, d.height, attributes, d.String()))
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func across(x float64) string { return words.Decimal(100*x, 1) + "%" }

func tooltip(text string) string {
	if text == "" {
		return ""
	}
	return "<title>" + html.EscapeString(text) + "</title>"
}

func (d *drawing) rect(class string, from, to float64, top, height int, tip string) {
	fmt.Fprintf(d, `<rect class="%s" x="%s" y="%d" width="%s" height="%d">%s</rect>`,
		class, across(from), top, words.Decimal(100*max(to-from, 0), 2)+"%", height, tooltip(tip))
}

func (d *drawing) line(class string, from, to float64, fromY, toY int) {
	start := ""
	if from != 0 {
		start = ` x1="` + across(from) + `"`
	}
	fmt.Fprintf(d, `<line class="%s"%s x2="%s" y1="%d" y2="%d"/>`, class, start, across(to), fromY, toY)
}

func (d *drawing) text(class string, x float64, y int, text, tip string) {
	fmt.Fprintf(d, `<text class="%s" x="%s" y="%d">%s%s</text>`, class, across(x), y, html.EscapeString(text), tooltip(tip))
}

func (d *drawing) dot(class string, x float64, y int, tip string) {
	fmt.Fprintf(d, `<circle class="%s" cx="%s" cy="%d" r="3">%s</circle>`, class, across(x), y, tooltip(tip))
}

// marker draws an outline, given in pixels from a point, that does not stretch with the picture.
func marker(class, x string, y int, outline string) string {
	return fmt.Sprintf(`<svg x="%s" y="%d"><path class="%s" d="%s"/></svg>`, x, y, class, outline)
}

// label places text so that it stays inside the picture.
func (d *drawing) label(class string, x, margin float64, y int, text string) {
	if x < margin {
		class += " start"
	} else if x > 1-margin {
		class += " end"
	}
	d.text(class, x, y, text, "")
}

// path stretches a path, whose coordinates run from 0 to 1000, over a band of the picture.
func (d *drawing) path(class string, top, height int, data string) {
	fmt.Fprintf(d, `<svg y="%d" height="%d" viewBox="0 0 1000 1000" preserveAspectRatio="none"><path class="%s" d="%s"/></svg>`,
		top, height, class, data)
}

func thousandths(x float64) string { return strconv.Itoa(int(math.Round(1000 * x))) }

func polyline(points []point) string {
	var data strings.Builder
	last := ""
	for _, p := range points {
		if next := thousandths(p.x) + " " + thousandths(1-p.y); next != last {
			data.WriteString("L" + next)
			last = next
		}
	}
	return "M" + data.String()[1:]
}

func area(points []point) string {
	return polyline(points) + "V1000H" + thousandths(points[0].x) + "Z"
}

// staircase returns a rise from 0 to 1 with a step at each of the sorted places.
func staircase(xs []float64) []point {
	points := []point{{0, 0}}
	for i, x := range xs {
		if y := share(i+1, len(xs)); len(points) > 1 && x-points[len(points)-1].x < 0.002 {
			points[len(points)-1].y = y
		} else {
			points = append(points, point{x, share(i, len(xs))}, point{x, y})
		}
	}
	return append(points, point{1, 1})
}
