package chart

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/emoji"
	"github.com/reactions/reactions/internal/base/words"
)

const (
	figureWidth  = 520 // of its drawing, in pixels
	figureMargin = 14
	figureGutter = 52
	titleColumns = 70
	titleLine    = 17
	textColumns  = 92
	textLine     = 16
)

// An element is one node of a drawing.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []element  `xml:",any"`
}

func (e element) attr(name string) string {
	for _, a := range e.Attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (e element) number(name string) float64 {
	n, _ := strconv.ParseFloat(e.attr(name), 64) // a missing one is 0, as in SVG
	return n
}

// Standalone returns the chart as plain SVG 1.1, with a title, its axis titles and its key. Editors and converters
// differ on style sheets, percentages and nested pictures, so it has none of them. Text stays text.
func (c Chart) Standalone(title, caption string, simulated bool) ([]byte, error) {
	const width = figureGutter + figureWidth + 2*figureMargin
	body, y, left := &bytes.Buffer{}, figureMargin, figureMargin+figureGutter/2
	if c.gutter {
		left = figureMargin + figureGutter
	}
	write := func(x, lineHeight int, attributes string, lines ...string) {
		for _, line := range lines {
			y += lineHeight
			fmt.Fprintf(body, `<text x="%d" y="%d"%s>%s</text>`+"\n", x, y-5, attributes, html.EscapeString(line))
		}
	}
	const heading, axisTitle = ` font-size="13" font-weight="bold"`, ` font-style="italic"`
	write(figureMargin, titleLine, heading, wrap(title, titleColumns)...)
	if simulated {
		write(figureMargin, titleLine, heading, "(simulated data)")
	}
	y += 6
	write(figureMargin, textLine, axisTitle, wrap(WithEmojiNamed(c.YTitle), textColumns)...)
	y += 2
	height, err := writeGroup(body, c.svg, left, y)
	if err != nil {
		return nil, err
	}
	y += height + 2
	write(left+figureWidth/2, textLine, axisTitle+` text-anchor="middle"`, c.XTitle)
	y += 6
	for _, entry := range c.key {
		if _, err := writeGroup(body, "<svg>"+entry.markup+"</svg>", figureMargin, y+textLine-swatchHeight-4); err != nil {
			return nil, err
		}
		write(figureMargin+swatchWidth+6, textLine, "", wrap(WithEmojiNamed(entry.text), textColumns)...)
	}
	y += figureMargin

	out := bytes.NewBufferString(xml.Header)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" version="1.1" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d"`+
		` font-family="Helvetica, Arial, sans-serif" font-size="11" fill="%s">`+"\n", width, y, inkColour)
	fmt.Fprintf(out, "<title>%s</title>\n<desc>%s</desc>\n", html.EscapeString(title), html.EscapeString(caption))
	fmt.Fprintf(out, `<rect width="%d" height="%d" fill="#fff"/>`+"\n%s</svg>\n", width, y, body)
	return out.Bytes(), nil
}

// writeGroup writes a drawing at a place, and returns its height.
func writeGroup(out *bytes.Buffer, drawn string, x, y int) (height int, err error) {
	var root element
	if err := xml.Unmarshal([]byte(drawn), &root); err != nil {
		return 0, err
	}
	fmt.Fprintf(out, `<g transform="translate(%d %d)" text-anchor="middle">`+"\n", x, y)
	for _, e := range root.Children {
		if err := writeFlat(out, e); err != nil {
			return 0, err
		}
	}
	out.WriteString("</g>\n")
	return int(root.number("height")), nil
}

// writeFlat leaves out tooltips.
func writeFlat(out *bytes.Buffer, e element) error {
	if e.attr("class") == arrivalClass {
		writeArrival(out, e)
		return nil
	}
	if e.XMLName.Local == "svg" {
		path := e.Children[0]
		data := "M" + inPixels(e.attr("x")) + " " + e.attr("y") + path.attr("d") // a marker
		if e.attr("viewBox") != "" {
			data = placePath(path.attr("d"), e.number("y"), e.number("height"))
		}
		path.Attrs = []xml.Attr{{Name: xml.Name{Local: "class"}, Value: path.attr("class")}, {Name: xml.Name{Local: "d"}, Value: data}}
		e = path
	}
	style, err := styleAttributes(e.attr("class"))
	if err != nil {
		return err
	}
	out.WriteString("<" + e.XMLName.Local)
	for _, a := range e.Attrs {
		if a.Name.Local != "class" {
			fmt.Fprintf(out, ` %s="%s"`, a.Name.Local, html.EscapeString(inPixels(a.Value)))
		}
	}
	fmt.Fprintf(out, "%s>%s</%s>\n", style, html.EscapeString(e.Text), e.XMLName.Local)
	return nil
}

func inPixels(value string) string {
	percent, relative := strings.CutSuffix(value, "%")
	if n, err := strconv.ParseFloat(percent, 64); relative && err == nil {
		return words.Decimal(n*figureWidth/100, 2)
	}
	return value
}

// writeArrival draws a shape in place of an emoji; see [EmojiInPrint].
func writeArrival(out *bytes.Buffer, e element) {
	outline, colour := "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", softColour
	if vote := classify.Vote(corpus.NameOf(emoji.Fold(e.Text))); vote > 0 {
		outline = "m0-5l5 9h-10"
		colour = accentColour
	} else if vote < 0 {
		outline = "m0 5l5-9h-10"
		colour = againstColour
	}
	fmt.Fprintf(out, `<path d="M%s %g%sZ" fill="%s" stroke="#fff" stroke-width="0.6"/>`+"\n",
		inPixels(e.attr("x")), e.number("y")-4, outline, colour)
}

var pathStep = regexp.MustCompile(`([MLHVhv])(-?\d+)(?: (-?\d+))?`)

// placePath moves the coordinates of [drawing.path] into pixels.
func placePath(data string, top, height float64) string {
	scaled := func(text string, start, size float64) string {
		n, _ := strconv.ParseFloat(text, 64)
		return words.Decimal(start+n*size/1000, 2)
	}
	return pathStep.ReplaceAllStringFunc(data, func(step string) string {
		parts := pathStep.FindStringSubmatch(step)
		switch command := parts[1]; command {
		case "H", "h":
			return command + scaled(parts[2], 0, figureWidth)
		case "V":
			return command + scaled(parts[2], top, height)
		case "v":
			return command + scaled(parts[2], 0, height)
		default:
			return command + scaled(parts[2], 0, figureWidth) + " " + scaled(parts[3], top, height)
		}
	})
}

// wrap breaks text into lines of at most some columns, unless one word is longer.
func wrap(text string, columns int) (lines []string) {
	line := ""
	for state := -1; text != ""; {
		var word string
		word, text, _, state = uniseg.FirstLineSegmentInString(text, state)
		if line != "" && uniseg.StringWidth(line+word) > columns {
			lines = append(lines, strings.TrimSpace(line))
			line = ""
		}
		line += word
	}
	return append(lines, line)
}

// EmojiInPrint names an emoji, since Inkscape draws those of a colour font as other letters, and LaTeX has none.
func EmojiInPrint(name corpus.Name) string {
	thumbs := map[string]string{"+1": "thumbs-up", "-1": "thumbs-down"}
	return ":" + cmp.Or(thumbs[name.String()], words.Line(name.String(), 40)) + ":"
}

// WithEmojiNamed replaces each emoji in a text by its [EmojiInPrint].
func WithEmojiNamed(text string) string {
	var named strings.Builder
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		cluster := clusters.Str()
		if name := emoji.Fold(cluster); len(cluster) > 2 && emoji.Glyph(name) != "" {
			cluster = EmojiInPrint(corpus.NameOf(name))
		}
		named.WriteString(cluster)
	}
	return named.String()
}
