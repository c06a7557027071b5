package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/bundle"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/render/internal/chart"
)

// untimedNote is for a figure that places reactions in time, and would else seem to date those that have no date.
const untimedNote = "A reaction with no time is counted at its message’s."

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

// add takes a figure whose Name is that of the page that it would be on. Its caption starts with the chart's own
// summary, so that it says what the picture shows. The picture is drawn again when it is written, and not kept.
func (s *figureSet) add(f bundle.Figure, draw func() chart.Chart) {
	f.Name = strings.TrimSuffix(f.Name, ".html") + "-" + f.Kind
	f.Title = chart.WithEmojiNamed(f.Title)
	f.Caption = chart.WithEmojiNamed(strings.TrimSpace(draw().Summary + " " + f.Caption))
	if s.Simulated {
		f.Caption += " The data is simulated."
	}
	f.SVG = func() ([]byte, error) { return draw().Standalone(f.Title, f.Caption, s.Simulated) }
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
			caption := slices.Clone(series.Changes)
			if !series.Tested {
				caption = append(caption, "It was not tested for change.")
			} else if len(caption) == 0 {
				caption = append(caption, "No change is established.")
			}
			name := slug(string(series.Measure))
			if series.Measure == classify.EmojiShare {
				title = chart.EmojiInPrint(series.Emoji) + " as a share of reactions"
				name = emojiSlug(series.Emoji)
			}
			if view.Untimed && (series.Measure == classify.EmojiShare || series.Measure == classify.ReactionRate) {
				caption = append(caption, untimedNote)
			}
			caption = append(caption, series.Caveat)
			f := roomFigure(r, "by-"+view.Unit, "timeline", title+", by "+view.Unit, strings.TrimSpace(strings.Join(caption, " ")))
			f.Name = strings.TrimSuffix(f.Name, ".html") + "-" + name
			s.add(f, series.Chart)
		}
	}
}

func emojiSlug(name corpus.Name) string {
	return slug(words.Line(chart.EmojiInPrint(name), 30) + "-" + report.ShortHash(name.String())[:6])
}

func (s *figureSet) addRoom(r *classify.Room) {
	if weeks := chart.WeeksOf(r); r.HasTrends() && !weeks.Empty() {
		title := weeks.Noun + "s in each of the last " + words.Count(len(weeks.Rows), "week")
		s.add(roomFigure(r, "weeks", "weeks", title, ""), weeks.Chart)
	}
	if r.Pace.Arrivals() > 0 {
		caveat := ""
		if s.hasThinPace(r) {
			caveat = "With so few, the curve still leans on a default fitted to public GitHub rooms."
		}
		s.add(roomFigure(r, "pace", "pace", "how soon people usually react", caveat), func() chart.Chart { return chart.Pace(r) })
	}
	if newClockView(r) != nil {
		s.add(roomFigure(r, "clock", "clock", "activity by hour of the week", ""), func() chart.Chart { return chart.Clock(r) })
	}
	if t := r.Totals; t.Shaped > 0 {
		chance := "A burst is a cascade or a stall-burst. " + report.DescribeChance(s.Options, t.Shaped)
		s.add(roomFigure(r, "shapes", "rooms", "shapes of "+words.Count(t.Shaped, "message"), chance),
			func() chart.Chart { return chart.Shapes(t) })
	}
	if r.Dialect.Reactions > 0 {
		view := s.newDialectsView([]*classify.Room{r})
		s.add(roomFigure(r, "dialect", "dialects", "emoji as shares of its reactions", view.caption()), view.chart)
	}
	if len(r.Gaps) > 0 {
		s.add(roomFigure(r, "coverage", "gaps", "when the recorder was listening", ""), func() chart.Chart { return chart.Coverage(r) })
	}
	if view := s.sentiment(r); view != nil && !view.Chart.Empty() {
		caption := view.Notice
		if view.Untimed > 0 {
			caption += " " + untimedNote
		}
		s.add(roomFigure(r, "sentiment", "sentiment", "sentiment by "+view.Unit, caption), func() chart.Chart { return view.Chart })
	}
}

// drawnEmoji are the most used, and in a comparison always 👍 and 👎.
func (view dialectsView) drawnEmoji() []corpus.Name {
	names := lists.Map(view.Rows, func(row dialectRow) corpus.Name { return row.Emoji })
	if len(view.Rooms) > 1 {
		names = append(names, lists.Filter(thumbs, func(name corpus.Name) bool { return !slices.Contains(names, name) })...)
	}
	return names
}

func (view dialectsView) chart() chart.Chart { return chart.Dialects(view.Rooms, view.drawnEmoji()) }

func (view dialectsView) caption() string {
	caption := "The intervals allow for reactions clustering in threads."
	for _, name := range view.drawnEmoji()[len(view.Rows):] {
		if slices.ContainsFunc(view.Rooms, func(r *classify.Room) bool { return r.Dialect.Usage(name).Count > 0 }) {
			view.OtherEmoji--
		} else {
			caption += " Neither room used " + chart.EmojiInPrint(name) + "."
		}
	}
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
			Caption: view.caption(),
		}, view.chart)
	}
}

// placeFigure is about a thread or a message, whose id it takes.
func placeFigure(p classify.Place, kind, id, data, about string) bundle.Figure {
	title := report.RoomTitle(p.Room) + ": " + words.Line(report.NumberedTitle(p.Thread), 110)
	if kind != "life" && !p.Message.Root {
		title += " (a reply of " + report.DateTime(p.Message.At) + ")"
	}
	return bundle.Figure{
		Name: fileName("thread", p.Thread.ID, p.Room.ID, id), Kind: kind, Channel: p.Room.ID, Subject: id, Table: data,
		Title: title + " — " + about,
	}
}

// addLifeLines draws each thread that has a finding. The finding may be about a reply, so the caption does not tell it.
func (s *figureSet) addLifeLines() {
	seen, drawable := map[*corpus.Thread]bool{}, 0
	for _, list := range report.Find(s.Findings) {
		for _, story := range list.Stories {
			if seen[story.Thread] {
				continue
			}
			seen[story.Thread] = true
			if !chart.HasLife(story.Life()) {
				continue
			}
			if drawable++; drawable <= maxThreadPages {
				s.add(placeFigure(story.Place, "life", story.Thread.ID, "rows/reactions.csv", "people for and against its opening post"),
					func() chart.Chart { return chart.Life(story.Place) })
			}
		}
	}
	s.leaveOut(maxThreadPages, drawable, "threads with a finding have a life line")
}

func (s *figureSet) addVerdicts() {
	shaped := lists.Filter(s.Verdicts, (*classify.Verdict).Shaped)
	slices.SortStableFunc(shaped, func(a, b *classify.Verdict) int { return cmp.Compare(len(b.Arrivals), len(a.Arrivals)) })
	s.leaveOut(maxThreadPages, len(shaped), "shaped messages have figures: those with the most arrivals")
	for _, v := range lists.Head(shaped, maxThreadPages) {
		shape := "shape: " + string(v.Shape)
		strip := placeFigure(v.Place, "strip", v.Message.ID, "tables/arrivals.csv", "when people reacted; "+shape)
		strip.Caption = strings.Join(v.Caveats(), " ")
		s.add(strip, func() chart.Chart { return chart.Strip(v) })
		s.add(placeFigure(v.Place, "fit", v.Message.ID, "tables/arrivals.csv", "observed and expected pace; "+shape),
			func() chart.Chart { return chart.Fit(v) })
	}
}
