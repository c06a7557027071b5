package render

import (
	"encoding/xml"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/bundle"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/render/internal/chart"
)

type node struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []node     `xml:",any"`
}

func (n node) attr(name string) string {
	for _, a := range n.Attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// look is what a reader matches a mark to the key by.
func (n node) look() string {
	return n.attr("fill") + n.attr("fill-opacity") + "/" + n.attr("stroke") + n.attr("stroke-opacity") + n.attr("stroke-dasharray")
}

// A printed figure is read back from its SVG.
type printed struct {
	bundle.Figure
	t          *testing.T
	marks      []node
	axisTitles []string
	key        []string
	swatches   [][]node // one for each entry of the key
}

func readFigure(t *testing.T, f bundle.Figure) *printed {
	var root node
	if svg, err := f.SVG(); err != nil || xml.Unmarshal(svg, &root) != nil {
		t.Fatalf("%s is no SVG: %v", f.Name, err)
	}
	p := &printed{Figure: f, t: t}
	for i, n := range root.Children {
		switch {
		case n.XMLName.Local == "g" && p.marks == nil:
			p.marks = n.Children
		case n.XMLName.Local == "g":
			p.swatches = append(p.swatches, n.Children)
			p.key = append(p.key, root.Children[i+1].Text)
		case n.attr("font-style") == "italic" && n.Text != "":
			p.axisTitles = append(p.axisTitles, n.Text)
		}
	}
	return p
}

func (p *printed) expect(holds bool, format string, args ...any) {
	p.t.Helper()
	if !holds {
		p.t.Errorf("%s: %s\ncaption: %s\nkey: %q", p.Name, fmt.Sprintf(format, args...), p.Caption, p.key)
	}
}

func (p *printed) expectCaption(parts ...string) {
	p.t.Helper()
	for _, part := range parts {
		p.expect(strings.Contains(p.Caption, part), "the caption lacks %q", part)
	}
}

// keyed returns the marks that look like the key's entry with some words.
func (p *printed) keyed(text string) []node {
	i := slices.IndexFunc(p.key, func(entry string) bool { return strings.Contains(entry, text) })
	if i < 0 {
		return nil
	}
	sample := p.swatches[i][len(p.swatches[i])-1]
	return lists.Filter(p.marks, func(n node) bool { return n.look() == sample.look() })
}

func (p *printed) tagged(tag string) []node {
	return lists.Filter(p.marks, func(n node) bool { return n.XMLName.Local == tag })
}

func (p *printed) valueTicks() []node {
	return lists.Filter(p.marks, func(n node) bool { return n.attr("x") == "-6" })
}

// checkLabels holds for every kind of figure.
func (p *printed) checkLabels() {
	p.expect(len(p.axisTitles) >= 2 && len(p.key) > 0, "its axis titles are %q", p.axisTitles)
	explained := map[string]bool{}
	for _, n := range slices.Concat(p.swatches...) {
		explained[n.look()] = true
	}
	for _, n := range p.marks {
		isRule := n.XMLName.Local == "line" && n.attr("stroke-width") == ""
		p.expect(n.XMLName.Local == "text" || isRule || explained[n.look()], "the key lacks a %s like %s", n.XMLName.Local, n.look())
	}
	for i, swatch := range p.swatches {
		sample := swatch[len(swatch)-1]
		drawn := slices.ContainsFunc(p.marks, func(n node) bool { return n.look() == sample.look() && n.Text == sample.Text })
		p.expect(drawn || p.key[i] == "one year" || p.key[i] == "one quarter", "nothing in it is %q", p.key[i])
	}
}

var pathHeights = regexp.MustCompile(`V([\d.]+)`)

// height is how far a side of a life line rises or falls.
func height(side []node) float64 {
	if len(side) == 0 {
		return 0
	}
	ys := lists.Map(pathHeights.FindAllStringSubmatch(side[0].attr("d"), -1), func(match []string) float64 {
		y, _ := strconv.ParseFloat(match[1], 64)
		return y
	})
	return slices.Max(ys) - slices.Min(ys)
}

func (p *printed) checkLife(life classify.Life) {
	inFavour, against := len(life.For), len(life.Against)
	for text, n := range map[string]int{" in favour": inFavour, " against": against} {
		said := regexp.MustCompile(`([\d,]+)` + text).FindStringSubmatch(p.Caption)
		p.expect((said == nil && n == 0) || (said != nil && said[1] == words.Number(n)), "%d are%s", n, text)
	}
	up, down := height(p.keyed(" in favour")), height(p.keyed(" against"))
	p.expect(math.Abs(down-(up+down)*share(against, inFavour+against)) <= 1.5, "its sides are %v and %v high", up, down)
	p.expect(len(p.keyed("surge")) == len(life.Surges), "it had %d surges", len(life.Surges))
	for _, s := range life.Surges {
		p.expectCaption(report.Date(s.Began))
	}
	p.expect(len(p.valueTicks()) >= 2, "its axis has no values")
}

func (p *printed) checkVerdict(v *classify.Verdict) {
	p.expect(strings.HasSuffix(p.Title, string(v.Shape)), "its title is %q", p.Title)
	p.expect(strings.Contains(p.axisTitles[len(p.axisTitles)-1], "logarithmic"), "its axis titles are %q", p.axisTitles)
	if p.Kind == "fit" {
		p.expectCaption(words.Count(len(v.Arrivals), "arrival"), words.Percent(v.KS))
		return
	}
	p.expectCaption(v.Explanation())
	inFavour, against, others := len(p.keyed("reaction for")), len(p.keyed("reaction against")), len(p.keyed("no vote"))
	neither := lists.Count(v.Arrivals, func(a classify.Arrival) bool { return classify.Vote(a.Emoji) == 0 })
	switch {
	case len(p.keyed("of them a symbol")) > 0:
		p.expect(len(v.Message.Reactions) > inFavour+against+others, "it says that it left some out")
	case v.Shape != classify.Split:
		p.expect(inFavour+against+others == len(v.Arrivals) && others == neither, "it draws %d, %d and %d", inFavour, against, others)
	default:
		exact := inFavour == v.Sides.For && against == v.Sides.Against
		p.expect(others == neither && (exact || strings.Contains(p.Caption, "counts once")), "it draws %d, %d and %d", inFavour, against, others)
	}
}

func (p *printed) checkSeries(r *classify.Room) {
	for _, view := range newTimelineViews(r) {
		for _, s := range view.All() {
			if p.Kind != "by-"+view.Unit || !strings.HasPrefix(p.Caption, chart.WithEmojiNamed(s.Title)+":") {
				continue
			}
			known := lists.Filter(s.Points, func(e classify.Estimate) bool { return e.Known })
			p.expectCaption(s.Format(known[0].Value)+" in ", s.Format(known[len(known)-1].Value)+" in ")
			p.expect(len(p.tagged("circle")) == len(known), "it has %d figures", len(known))
			partial := lists.Count(view.Eras, func(e classify.Era) bool { return e.Partial })
			p.expect(len(p.keyed("only part of")) == partial, "%d eras are partial", partial)
			open := lists.Count(known, func(e classify.Estimate) bool { return math.IsInf(e.High, 1) })
			arrows := lists.Count(p.keyed("no upper end"), func(n node) bool { return n.XMLName.Local == "path" })
			p.expect(arrows == open, "%d intervals are open", open)
			p.expect(s.IsTime == strings.Contains(p.axisTitles[0], "logarithmic") && (!s.IsTime || len(p.valueTicks()) >= 3), "its scale is unclear")
			p.expect(s.Tested != strings.Contains(p.Caption, "not tested"), "tested is %v", s.Tested)
			if s.Measure == classify.EmojiShare {
				p.expect(strings.Contains(p.Caption, "with no time") == (r.Totals.Timed < r.Totals.Reactions), "it misdates reactions")
			}
			return
		}
	}
	p.expect(false, "no series has its title")
}

func (p *printed) checkRoom(r *classify.Room, emojiLens *lens.Lens) {
	switch p.Kind {
	case "clock":
		busy := func(n int) bool { return n > 0 }
		p.expect(len(p.tagged("rect")) == lists.Count(r.Visits, busy), "its bars are not the hours with a visit")
		p.expect(strings.Contains(p.Caption, "none on Saturday") != slices.ContainsFunc(r.Visits[5*24:], busy), "the weekend is misdescribed")
	case "weeks":
		count := func(w classify.Week) int { return w.Reactions }
		if r.Totals.Timed == 0 {
			count = func(w classify.Week) int { return w.Messages }
		}
		counts := lists.Map(r.Weeks, count)
		p.expectCaption("at most " + words.Number(slices.Max(counts)) + " ")
		bars := len(p.tagged("rect")) - len(p.keyed("not seen whole"))
		p.expect(bars == lists.Count(counts, func(n int) bool { return n > 0 }), "it has %d bars", bars)
	case "pace":
		p.expectCaption(words.Count(r.Pace.Arrivals(), "arrival"), "within "+words.Duration(r.MedianDelay))
		p.expect(len(p.keyed("half came within "+words.Duration(r.MedianDelay))) == 1, "its median is unmarked")
	case "shapes":
		for _, entry := range report.ShapeGuide[:5] {
			n := r.Totals.Shapes[entry.Shape]
			p.expectCaption(words.Number(n) + " " + string(entry.Shape))
			width, _ := strconv.ParseFloat(p.keyed(string(entry.Shape) + ":")[0].attr("width"), 64)
			p.expect(math.Abs(width-260*share(n, r.Totals.Shaped)) < 1, "the bar for %s is %v wide", entry.Shape, width)
		}
	case "dialect", "dialects":
		top := strings.Trim(strings.Fields(p.Caption)[0], ":")
		share := words.Percent(r.Dialect.Usage(corpus.NameOf(strings.Replace(top, "thumbs-up", "+1", 1))).Share)
		p.expectCaption(" is " + share + " of reactions in " + report.RoomTitle(r))
		labelled := func(start string) bool {
			return slices.ContainsFunc(p.marks, func(n node) bool { return strings.HasPrefix(n.Text, start) })
		}
		p.expect(labelled(share+" (") && (p.Kind == "dialect" || labelled(":thumbs-down:")), "a row is missing")
	case "coverage":
		p.expectCaption(words.Count(len(r.Gaps), "gap"))
		p.expect(len(p.keyed("a gap")) > 0, "it draws no gap")
	case "sentiment":
		trend := emojiLens.Trend(r)
		p.expectCaption(words.Count(trend.Overall.Reactions, "reaction"), words.Decimal(trend.Overall.Sentiment, 2))
		p.expect(strings.Contains(p.Caption, "with no time") == (trend.Untimed > 0), "%d reactions have no time", trend.Untimed)
		p.expect(len(p.tagged("circle")) == lists.Count(trend.Periods, func(p lens.Period) bool { return p.Reactions > 0 }), "a dot is missing")
	case "by-year", "by-quarter":
		p.checkSeries(r)
	default:
		p.expect(false, "this test does not know the kind %s", p.Kind)
	}
}

func checkFigures(t *testing.T, c *corpus.Corpus) {
	published := prepare(c)
	emojiLens, err := lens.New(lens.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	rooms, threads, verdicts := map[string]*classify.Room{}, map[string]classify.Place{}, map[string]*classify.Verdict{}
	for _, room := range published.Rooms {
		rooms[room.ID] = room
		for p := range room.Places {
			threads[p.Thread.ID] = p
		}
	}
	for _, v := range published.Verdicts {
		verdicts[v.Message.ID] = v
	}
	figures, _ := Figures(published, emojiLens)
	if len(figures) < 100 {
		t.Errorf("there are only %d figures", len(figures))
	}
	for _, f := range figures {
		p := readFigure(t, f)
		p.checkLabels()
		switch f.Kind {
		case "life":
			p.checkLife(threads[f.Subject].Life())
		case "strip", "fit":
			p.checkVerdict(verdicts[f.Subject])
		default:
			p.checkRoom(rooms[f.Channel], emojiLens)
		}
	}
}

func TestACaptionSaysWhatItsPictureShows(t *testing.T) {
	t.Run("simulated", func(t *testing.T) { checkFigures(t, simulate.Sample()) })
	t.Run("real", func(t *testing.T) { checkFigures(t, realCorpus(t)) })
}
