package render

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html/template"
	"io/fs"
	"math"
	"path"
	"strings"
	"sync"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/web/markdown"
	"github.com/reactions/reactions/render/internal/chart"
	"github.com/reactions/reactions/templates"
)

// A page is one HTML file.
type page struct {
	Path, Title string
	Template    string         // in templates/pages; a bundle of that name is used if there is one
	Section     string         // the navigation link that it belongs under; Path if empty
	Room        *classify.Room // if it is about one, that room's fetch time is shown
	Feed        string         // the feed that it announces, if not the whole site's
	Nav         []link         // the navigation, if not the whole site's
	Data        any            // what the template is given
}

// A frame is what the layout shows round a page.
type frame struct {
	page
	SiteTitle  string
	Finder     string // the search's script; "" if the site has none
	Nav, More  []link
	Bundle     inlineBundle
	Simulated  bool
	Method     string
	Fetched    corpus.Time
	AsOf       corpus.Time
	StaleAfter float64 // seconds
	Unheard    []*classify.Room
	Feedback   *feedbackFooter
}

// An inlineBundle goes into each page whole, so that any page works alone.
type inlineBundle struct {
	CSS    template.CSS
	JS     template.JS
	Policy string
}

func inline(name string, bundle Bundle, accent string) inlineBundle {
	if accent != "" {
		bundle.CSS += ":root:root{--accent:" + accent + "}"
	}
	source := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	scripts := source(bundle.JS) + " 'self'" // the search, and the rows of a long listing
	if name == "playground" {
		scripts += " 'wasm-unsafe-eval'"
	}
	return inlineBundle{
		template.CSS(bundle.CSS), template.JS(bundle.JS),
		"default-src 'none'; style-src " + source(bundle.CSS) + "; script-src " + scripts +
			"; img-src 'self' data:; base-uri 'none'; form-action 'none'",
	}
}

func (b *builder) loadTemplates() error {
	b.bundles = map[string]inlineBundle{}
	for name, bundle := range b.opts.Bundles {
		bundle, sending := b.opts.withFeedback(bundle)
		inlined := inline(name, bundle, b.opts.Accent)
		inlined.Policy += sending
		b.bundles[name] = inlined
	}
	shared, err := template.New("").Funcs(b.functions()).ParseFS(templates.Files(), "layout.html", "parts/*.html")
	if err != nil {
		return err
	}
	files, err := fs.Glob(templates.Files(), "pages/*.html")
	if err != nil {
		return err
	}
	b.templates = map[string]*template.Template{}
	for _, file := range files {
		t, err := template.Must(shared.Clone()).ParseFS(templates.Files(), file)
		if err != nil {
			return err
		}
		b.templates[strings.TrimSuffix(path.Base(file), ".html")] = t
	}
	return nil
}

func (b *builder) writePage(p page) error {
	_, err := b.writePageWithin(math.MaxInt, p)
	return err
}

// newFrame returns what stands round every page that is about the given rooms.
func (b *builder) newFrame(asOf corpus.Time, rooms ...*classify.Room) frame {
	f := frame{
		SiteTitle: b.opts.Title, Finder: b.finder(), Nav: b.nav, More: b.more, Simulated: b.Simulated, Method: report.DescribeMethod(b.Findings),
		AsOf: asOf, StaleAfter: b.opts.StaleAfter.Seconds(), Feedback: newFeedbackFooter(b.opts.Feedback),
	}
	for _, room := range rooms {
		f.Fetched = max(f.Fetched, room.FetchedAt)
		if openGap(room) != nil && len(f.Unheard) < 3 {
			f.Unheard = append(f.Unheard, room)
		}
	}
	return f
}

var pageBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// writePageWithin returns a page's size in bytes, and writes it only if that is within the limit.
func (b *builder) writePageWithin(limit int, p page) (size int, err error) {
	p.Section = cmp.Or(p.Section, p.Path)
	f := b.siteFrame
	if p.Room != nil {
		f = b.newFrame(p.Room.AsOf, p.Room)
	}
	if f.page = p; p.Nav != nil {
		f.Nav = p.Nav
	}
	f.Bundle = cmp.Or(b.bundles[p.Template], b.bundles["page"])
	out := pageBuffers.Get().(*bytes.Buffer)
	defer pageBuffers.Put(out)
	out.Reset()
	if err := b.templates[p.Template].ExecuteTemplate(out, "layout.html", f); err != nil {
		return 0, fmt.Errorf("rendering %s: %w", p.Path, err)
	}
	if out.Len() > limit {
		return out.Len(), nil
	}
	return out.Len(), b.emit(p.Path, out.Bytes())
}

func openGap(r *classify.Room) *corpus.Gap {
	for i := len(r.Gaps) - 1; i >= 0; i-- {
		if r.Gaps[i].End == 0 {
			return &r.Gaps[i]
		}
	}
	return nil
}

// functions are what templates may call.
func (b *builder) functions() template.FuncMap {
	return template.FuncMap{
		"number": words.Number, "count": words.Count, "agree": words.Agree, "duration": unbrokenDuration,
		"percent": words.Percent, "chance": words.Chance, "decimal": words.Decimal, "line": words.Line,
		"date": report.Date, "dateTime": report.DateTime, "iso": timetext.Format[corpus.Time], "share": share, "interval": report.Interval,
		"emoji": report.EmojiLabel, "threadTitle": report.ThreadTitle, "roomTitle": report.RoomTitle, "frame": report.DescribeFrame,
		"verdictMarks": report.VerdictMarks, "whyEmpty": b.WhyEmpty, "openGap": openGap,
		"shapes":      func() []report.ShapeEntry { return report.ShapeGuide },
		"whyNoShapes": func(t classify.Totals) string { return report.WhyNoShapes(t, b.Options) },
		"window":      func() string { return words.Duration(b.Options.Window.Seconds()) },
		"thinPace":    b.hasThinPace, "hasTimes": report.HasTimes, "delays": report.DescribeDelays, "thisWeek": latestWeekCount,
		"roomNoun": func() string { return report.RoomNoun(b.Findings) }, "list": words.List,
		"hasWantedPage": b.hasWantedPage, "onlyWrittenVotes": func() string { return report.OnlyWrittenVotes },
		"pair": func(a, b any) struct{ A, B any } { return struct{ A, B any }{a, b} },

		"webURL": weburl.Clean, "quote": markdown.Quote, "anchor": messageAnchor,
		"roomHref": b.roomHref, "messageHref": b.messageHref, "command": b.command, "sentiment": b.sentiment,

		"threadNumber": report.ThreadNumber, "numberedTitle": report.NumberedTitle, "threadAge": threadAge, "firstLabels": firstLabels,
		"describeReply": report.DescribeReply, "describeEvent": report.DescribeEvent, "describeClosing": report.DescribeClosing,
		"siblings": siblings, "moreSiblings": moreSiblings, "siblingPicture": siblingPicture,
		"picture": b.picture, "sidesBar": chart.SidesBar, "smallStrip": chart.SmallStrip,
		"strip": chart.Strip, "fitChart": chart.Fit, "sparkline": chart.Sparkline,
		"paceChart": chart.Pace, "coverageChart": chart.Coverage, "shapeBar": chart.ShapeBar, "shareBar": chart.ShareBar,
	}
}

// unbrokenDuration keeps a number and its unit on one line.
func unbrokenDuration(seconds float64) string {
	return strings.Replace(words.Duration(seconds), " ", "\u00a0", 1)
}
