// Package chart draws the site's pictures as SVG. A [Chart] carries its own key, axis
// titles and summary, all made while it is drawn, so that they tell only of what it shows.
package chart

import (
	"html"
	"html/template"
	"slices"
	"strings"
)

// A Chart is a picture with what a reader needs to read it. The zero Chart has nothing to show.
type Chart struct {
	Summary        string // what it shows, in sentences
	XTitle, YTitle string

	svg    string
	key    []keyEntry
	gutter bool // the values of its upright axis stand to the left of it
}

// A keyEntry explains one kind of mark.
type keyEntry struct {
	swatch
	text string
}

// A swatch is a sample of a mark, in a box of swatchWidth by swatchHeight.
type swatch struct{ class, markup string }

const swatchWidth, swatchHeight = 14, 11

func box(class string) swatch {
	return swatch{class, `<rect class="` + class + `" y="1" width="14" height="10"/>`}
}

func stroke(class string) swatch {
	return swatch{class, `<line class="` + class + `" x2="14" y1="6" y2="6"/>`}
}

func upright(class string) swatch {
	return swatch{class, `<line class="` + class + `" x1="7" x2="7" y2="11"/>`}
}

func spot(class string) swatch {
	return swatch{class, `<circle class="` + class + `" cx="7" cy="6" r="3"/>`}
}

var joinedDot = swatch{"dot", stroke("curve").markup + spot("dot").markup}

func letter(class, text string) swatch {
	return swatch{class, `<text class="` + class + `" x="7" y="10">` + text + `</text>`}
}

// explain adds an entry to the key, unless it is there.
func (d *drawing) explain(s swatch, text string) {
	if entry := (keyEntry{s, text}); !slices.Contains(d.key, entry) {
		d.key = append(d.key, entry)
	}
}

func (d *drawing) chart(xTitle, yTitle string) Chart {
	return Chart{Summary: d.summary, XTitle: xTitle, YTitle: yTitle, svg: string(d.done()), key: d.key, gutter: d.gutter}
}

// Empty reports whether there is nothing to show.
func (c Chart) Empty() bool { return c.svg == "" }

// Bare returns the picture alone, for a page that explains it in some other way.
func (c Chart) Bare() template.HTML { return c.wrap("", "") }

// Keyed returns the picture and its key.
func (c Chart) Keyed() template.HTML { return c.wrap("", Key(c)) }

// Labelled returns the picture, its axis titles and its key.
func (c Chart) Labelled() template.HTML {
	title := func(axis, text string) template.HTML {
		return template.HTML(`<p class="` + axis + `-title">` + html.EscapeString(text) + `</p>`)
	}
	return c.wrap(title("y", c.YTitle), title("x", c.XTitle)+Key(c))
}

func (c Chart) wrap(above, below template.HTML) template.HTML {
	if c.Empty() {
		return ""
	}
	open := template.HTML(`<div class="chart">`)
	if c.gutter {
		open = `<div class="chart gutter">`
	}
	return open + above + template.HTML(c.svg) + below + `</div>`
}

// Key returns one key for several charts.
func Key(charts ...Chart) template.HTML {
	var merged drawing
	for _, c := range charts {
		for _, entry := range c.key {
			// A page shows the emoji themselves, which need no key.
			if entry.class != arrivalClass {
				merged.explain(entry.swatch, entry.text)
			}
		}
	}
	if len(merged.key) == 0 {
		return ""
	}
	var out strings.Builder
	for _, entry := range merged.key {
		out.WriteString(`<span><svg aria-hidden="true">` + entry.markup + `</svg>` + html.EscapeString(entry.text) + `</span> `)
	}
	return template.HTML(`<p class="chart-key">` + out.String() + `</p>`)
}
