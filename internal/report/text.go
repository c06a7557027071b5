package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

const (
	textStories = 5
	textRows    = 15
)

// ComparedRooms is how many of the busiest rooms have their dialects compared in a summary.
const ComparedRooms = 4

// TextOptions choose the optional parts of the terminal report.
type TextOptions struct{ Twins, Dialects bool }

// Topics returns what the analysis must work out for such a report.
func (o TextOptions) Topics() classify.Topics {
	if o.Dialects {
		return listTopics | classify.OnDialects
	}
	return listTopics
}

// WriteText writes the findings as a report for a terminal.
func WriteText(w io.Writer, f *classify.Findings, opts TextOptions) error {
	r := textReport{bufio.NewWriter(w), f}
	if f.Simulated {
		r.line(words.SimulatedNotice + "\n")
	}
	t := f.Totals
	r.line("%s, %s, %s and %s (%s timed).", words.Count(t.Rooms, "room"), words.Count(t.Threads, "thread"),
		words.Count(t.Messages, "message"), words.Count(t.Reactions, "reaction"), words.Number(t.Timed))
	if f.AsOf != 0 {
		r.line("As of %s; %s.", DateTime(f.AsOf), DescribeMethod(f))
	}
	r.findings()
	r.shapes()
	if opts.Twins {
		r.twins()
	}
	if opts.Dialects {
		r.dialects()
	}
	return r.out.Flush()
}

// A textReport leaves write errors to the final Flush, which repeats the first.
type textReport struct {
	out *bufio.Writer
	*classify.Findings
}

func (r textReport) line(format string, args ...any) { fmt.Fprintf(r.out, format+"\n", args...) }

// section prints the top of a list, and how to see the rest.
func section[T any](r textReport, title, tableName string, items []T, columns []string, row func(T) []any) {
	if len(items) == 0 {
		return
	}
	r.line("\n%s", title)
	_ = table.Of(lists.Head(items, textRows), columns, row).WriteText(r.out)
	if more := len(items) - textRows; more > 0 {
		r.line("… and %s more: see --table %s", words.Number(more), tableName)
	}
}

func (r textReport) findings() {
	period := PeriodOf(r.Findings)
	found := Find(r.Findings)
	if r.Totals.Messages > 0 {
		r.line("\n%s.", Headline(r.Findings, found))
	}
	for _, list := range found {
		r.line("\n%s: %s", list.Title, list.Tally(period))
		for _, story := range lists.Head(list.Stories, textStories) {
			r.story(story)
		}
		if more := len(list.Stories) - textStories; more > 0 {
			r.line("  … and %s more: see --table %s", words.Number(more), list.Table.Name)
		}
		if list.Note != "" {
			r.line("  %s", list.Note)
		}
	}
}

func (r textReport) story(s Story) {
	marks := append([]string{s.Label}, s.Marks...)
	if s.New() {
		marks = append(marks, "new")
	}
	if n := len(s.Siblings); n > 0 {
		marks = append(marks, words.Number(n)+" more in this thread")
	}
	r.line("  %s  %s  [%s]", words.Line(s.Thread.ID, 60), words.Line(ThreadTitle(s.Thread), 60), strings.Join(marks, ", "))
	r.line("      %s", s.Sentence())
}

func (r textReport) shapes() {
	if r.Totals.Shaped == 0 {
		r.line("\n%s", WhyNoShapes(r.Totals, r.Options))
		return
	}
	seen := lists.Filter(ShapeGuide, func(e ShapeEntry) bool { return r.Totals.Shapes[e.Shape] > 0 })
	section(r, "Shapes", "messages", seen,
		[]string{"shape", "messages", "share", "what was seen"}, func(e ShapeEntry) []any {
			n := r.Totals.Shapes[e.Shape]
			if e.Shape == classify.Unobserved {
				return []any{string(e.Shape), n, nil, e.Seen}
			}
			return []any{string(e.Shape), n, words.Percent(share(n, r.Totals.Shaped)), e.Seen}
		})
	r.line("Cascades and stall-bursts: %s. %s", words.Number(CountBursts(r.Verdicts)), DescribeChance(r.Options, r.Totals.Shaped))
	section(r, "Cascades, stall-bursts and splits, newest first", "messages", NewestFirst(lists.Filter(r.Verdicts, IsFinding)),
		[]string{"message", "shape", "n", "first after", "span", "note"}, func(v *classify.Verdict) []any {
			return []any{
				words.Line(v.Message.ID, 60), string(v.Shape), len(v.Arrivals),
				words.Duration(v.Latency), words.Duration(v.Span), strings.Join(VerdictMarks(v), ", "),
			}
		})
}

func (r textReport) twins() {
	if len(r.Twins) == 0 {
		r.line("\nTwins: no two shaped messages have the same count and different shapes.")
	}
	section(r, "Twins: one count, two shapes", "twins", r.Twins, []string{"n", "quick", "shape", "span", "slow", "shape", "span"},
		func(t classify.Twins) []any {
			row := []any{len(t.Quick.Arrivals)}
			for _, v := range []*classify.Verdict{t.Quick, t.Slow} {
				row = append(row, words.Line(v.Message.ID, 60), string(v.Shape), words.Duration(v.Span))
			}
			return row
		})
}

func (r textReport) dialects() {
	rooms := BusiestRooms(r.Rooms)
	for _, room := range lists.Head(rooms, textRows) {
		d := room.Dialect
		title := fmt.Sprintf("Dialect of %s: %s in %s", RoomTitle(room), words.Count(d.Reactions, "reaction"), words.Count(d.Threads, "thread"))
		section(r, title, "dialects", d.Emoji, []string{"emoji", "count", "share", "95% interval"}, func(u classify.Usage) []any {
			return []any{EmojiLabel(u.Emoji) + " " + words.Line(u.Emoji.String(), 40), u.Count, words.Percent(u.Share), Interval(u)}
		})
	}
	if more := len(rooms) - textRows; more > 0 {
		r.line("\n… and %s: see --table dialects", words.Count(more, "more room"))
	}
	for _, pair := range ComparedPairs(lists.Head(rooms, ComparedRooms)) {
		r.compare(pair[0], pair[1])
	}
	if len(rooms) > ComparedRooms {
		r.line("\nOnly the %d busiest of %s are compared here: see --table differences", ComparedRooms, words.Count(len(rooms), "room"))
	}
}

func (r textReport) compare(a, b *classify.Room) {
	title := RoomTitle(a) + " against " + RoomTitle(b)
	differences := lists.Filter(classify.CompareDialects(a.Dialect, b.Dialect), isDifference)
	switch {
	case a.Dialect.Thin() || b.Dialect.Thin():
		r.line("\n%s: %s.", title, classify.TooLittleData)
	case len(differences) == 0:
		r.line("\n%s: %s.", title, classify.NoDifference)
	case FramesDiffer(a, b):
		title += " (their threads were chosen in different ways)"
	}
	heads := []string{"emoji", "first", "second", "chance", "evidence"}
	section(r, title, "differences", differences, heads, func(d classify.Difference) []any {
		return []any{EmojiLabel(d.A.Emoji), words.Percent(d.A.Share), words.Percent(d.B.Share), words.Chance(d.P), string(d.Evidence)}
	})
}

func isDifference(d classify.Difference) bool {
	return d.Evidence == classify.Established || d.Evidence == classify.Suggestive
}

// Interval writes the 95% interval of an emoji's share.
func Interval(u classify.Usage) string { return words.Percent(u.Low) + " to " + words.Percent(u.High) }
