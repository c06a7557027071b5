package render

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/emoji"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/bundle"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/report/publish"
)

type figureSet struct {
	builder
	figures []bundle.Figure
}

// Figures returns the site's charts as standalone pictures, up to the site's
// own limits, and a sentence for each limit that was reached. The lens may be nil.
//
// It serves `reactions export`, and other programs cannot make its arguments.
func Figures(published *publish.Report, emojiLens *lens.Lens) (figures []bundle.Figure, cuts []string) {
	s := &figureSet{builder: builder{Report: published, opts: SiteOptions{Lens: emojiLens}, rooms: report.BusiestRooms(published.Rooms)}}
	s.leaveOut(maxRoomPages, len(s.rooms), "rooms have figures: those with the most reactions")
	for _, room := range lists.Head(s.rooms, maxRoomPages) {
		s.addHistory(room)
		s.addRoom(room)
	}
	s.addComparisons()
	s.addLifeLines()
	s.addVerdicts()
	return s.figures, s.cuts.sentences()
}

// add takes a figure whose Name is that of the page that it would be on.
func (s *figureSet) add(f bundle.Figure, draw func() template.HTML) {
	f.Name = strings.TrimSuffix(f.Name, ".html") + "-" + f.Kind
	f.Title = withEmojiNamed(f.Title)
	f.Caption = withEmojiNamed(f.Caption)
	if s.Simulated {
		f.Caption += " The data is simulated."
	}
	f.SVG = func() ([]byte, error) { return standalone(draw(), f.Title, f.Caption, s.Simulated) }
	s.figures = append(s.figures, f)
}

func roomFigure(r *classify.Room, kind, tableName, title, caption string) bundle.Figure {
	return bundle.Figure{
		Name: roomFile(r), Kind: kind, Channel: r.ID, Table: "tables/" + tableName + ".csv",
		Title: report.RoomTitle(r) + ": " + title, Caption: caption,
	}
}

func (s *figureSet) addHistory(r *classify.Room) {
	for _, view := range newTimelineViews(r) {
		for _, series := range view.All() {
			title := strings.ToLower(series.Title[:1]) + series.Title[1:]
			caption := []string{"Bars are 95% intervals, and a hollow dot rests on too little to compare."}
			if series.IsTime {
				caption = append(caption, "The scale is logarithmic.")
			}
			if view.Gappy {
				caption = append(caption, "Shading marks where the recorder missed some of the time.")
			}
			name := slug(string(series.Measure))
			if series.Measure == classify.EmojiShare {
				title = emojiInPrint(series.Emoji) + " as a share of reactions"
				name = emojiSlug(series.Emoji)
			}
			caption = append(append(caption, series.Changes...), series.Caveat)
			f := roomFigure(r, "by-"+view.Unit, "timeline", title+", by "+view.Unit, strings.TrimSpace(strings.Join(caption, " ")))
			f.Name = strings.TrimSuffix(f.Name, ".html") + "-" + name
			s.add(f, series.Chart)
		}
	}
}

// emojiInPrint names an emoji, since Inkscape draws those of a colour font as other letters, and LaTeX has none.
func emojiInPrint(name corpus.Name) string {
	thumbs := map[string]string{"+1": "thumbs-up", "-1": "thumbs-down"}
	return ":" + cmp.Or(thumbs[name.String()], words.Line(name.String(), 40)) + ":"
}

func withEmojiNamed(text string) string {
	var named strings.Builder
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		cluster := clusters.Str()
		if name := emoji.Fold(cluster); len(cluster) > 2 && emoji.Glyph(name) != "" {
			cluster = emojiInPrint(corpus.NameOf(name))
		}
		named.WriteString(cluster)
	}
	return named.String()
}

func emojiSlug(name corpus.Name) string {
	return slug(words.Line(emojiInPrint(name), 30) + "-" + report.ShortHash(name.String())[:6])
}

func (s *figureSet) addRoom(r *classify.Room) {
	if weeks := newWeeksView(r); !weeks.Empty() {
		title := weeks.Noun + "s in each of the last " + words.Count(len(weeks.Rows), "week")
		s.add(roomFigure(r, "weeks", "weeks", title, "The count of a shaded week is only a floor."), weeks.Chart)
	}
	if r.Pace.Arrivals() > 0 {
		s.add(roomFigure(r, "pace", "pace", "arrivals by time since posting", report.DescribeDelays(r)),
			func() template.HTML { return paceChart(r) })
	}
	if clock := newClockView(r); clock != nil {
		s.add(roomFigure(r, "clock", "clock", "activity by hour of the week", clock.Headline+"."), func() template.HTML { return clock.Chart })
	}
	if t := r.Totals; t.Shaped > 0 {
		s.add(roomFigure(r, "shapes", "rooms", "shapes of "+words.Count(t.Shaped, "message"), report.DescribeChance(s.Options, t.Shaped)),
			func() template.HTML { return shapesChart(t) })
	}
	if r.Dialect.Reactions > 0 {
		view := s.newDialectsView([]*classify.Room{r})
		s.add(roomFigure(r, "dialect", "dialects", "emoji as shares of its reactions", dialectCaption(view)), view.chart)
	}
	if len(r.Gaps) > 0 {
		s.add(roomFigure(r, "coverage", "gaps", "when the recorder was listening", "Dark marks are its gaps."),
			func() template.HTML { return coverageChart(r) })
	}
	if view := s.sentiment(r); view != nil && view.Chart != "" {
		s.add(roomFigure(r, "sentiment", "sentiment", "sentiment by "+view.Unit, view.Notice), func() template.HTML { return view.Chart })
	}
}

func dialectCaption(view dialectsView) string {
	caption := "Lines are 95% intervals, which allow for reactions clustering in threads."
	if view.OtherEmoji > 0 {
		caption += " It leaves out " + words.Count(view.OtherEmoji, "less used emoji") + "."
	}
	if view.FramesDiffer {
		caption += " The rooms’ threads were chosen in different ways."
	}
	return caption
}

func (s *figureSet) addComparisons() {
	s.leaveOut(maxComparedRooms, len(s.rooms), "rooms are compared")
	for _, pair := range report.ComparedPairs(s.rooms) {
		if pair[0].Dialect.Thin() || pair[1].Dialect.Thin() {
			continue
		}
		view := s.newDialectsView(pair)
		s.add(bundle.Figure{
			Name: "compare-" + report.ShortHash(pair[0].ID, pair[1].ID), Kind: "dialects", Channel: pair[0].ID, Subject: pair[1].ID,
			Table: "tables/dialects.csv", Title: "Emoji in " + report.RoomTitle(pair[0]) + " and in " + report.RoomTitle(pair[1]),
			Caption: dialectCaption(view),
		}, view.chart)
	}
}

func placeFigure(p classify.Place, kind, id, data, caption string) bundle.Figure {
	title := report.RoomTitle(p.Room) + ": " + words.Line(report.NumberedTitle(p.Thread), 110)
	if id == p.Message.ID && !p.Message.Root {
		title += " (a reply of " + report.DateTime(p.Message.At) + ")"
	}
	return bundle.Figure{
		Name: fileName("thread", p.Thread.ID, p.Room.ID, id), Kind: kind, Channel: p.Room.ID, Subject: id, Table: data,
		Title: title, Caption: caption,
	}
}

// addLifeLines draws each thread under its strongest finding.
func (s *figureSet) addLifeLines() {
	const key = "People for add up above the line, and those against below. The dashed line counts latecomers, and shading marks a surge."
	seen, drawable := map[*corpus.Thread]bool{}, 0
	for _, list := range report.Find(s.Findings) {
		for _, story := range list.Stories {
			if seen[story.Thread] {
				continue
			}
			seen[story.Thread] = true
			line := newLifeLine(story.Place, pageSize)
			if line.isEmpty() {
				continue
			}
			if drawable++; drawable <= maxThreadPages {
				caption := story.Reason() + " " + key + describeMarks(line)
				s.add(placeFigure(story.Place, "life", story.Thread.ID, "rows/reactions.csv", caption), line.draw)
			}
		}
	}
	s.leaveOut(maxThreadPages, drawable, "threads with a finding have a life line")
}

func describeMarks(l lifeLine) string {
	if len(l.Events)+len(l.Releases) == 0 {
		return ""
	}
	return " On top, a triangle is a maintainer’s reply, + a duplicate, × the closing and a diamond a release."
}

func (s *figureSet) addVerdicts() {
	shaped := lists.Filter(s.Verdicts, (*classify.Verdict).Shaped)
	slices.SortStableFunc(shaped, func(a, b *classify.Verdict) int { return cmp.Compare(len(b.Arrivals), len(a.Arrivals)) })
	s.leaveOut(maxThreadPages, len(shaped), "shaped messages have figures: those with the most arrivals")
	for _, v := range lists.Head(shaped, maxThreadPages) {
		about := "Its shape is " + string(v.Shape) + ". "
		strip := about + v.Explanation() + " A triangle is an emoji for (up) or against (down), and a dot any other." +
			" Time is on a logarithmic scale, and the grey hill is the room’s usual pace."
		s.add(placeFigure(v.Place, "strip", v.Message.ID, "tables/arrivals.csv", strip), func() template.HTML { return verdictStrip(v) })
		fit := about + "The share of its arrivals by time since posting, against what the method expects."
		s.add(placeFigure(v.Place, "fit", v.Message.ID, "tables/arrivals.csv", fit), func() template.HTML { return fitChart(v) })
	}
}
