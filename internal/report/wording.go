package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/emoji"
	"github.com/reactions/reactions/internal/base/words"
)

// A ShapeEntry says what a shape is, and what to do about it.
type ShapeEntry struct {
	Shape          classify.Shape
	Seen, NextStep string
}

// ShapeGuide lists the shapes in the order that every output uses.
var ShapeGuide = []ShapeEntry{
	{classify.Cascade, "Most people reacted early and close together.", "Ask for independent input before calling it agreement."},
	{classify.StallBurst, "A long silence, then most people at once.", "Offer a lower-pressure way to answer."},
	{classify.Trickle, "Arrivals fit the usual pace.", "Nothing in the timing needs a look."},
	{classify.Split, "Opposed reactions on one message.", "Settle the disagreement before reading the count as consensus."},
	{classify.Mixed, "Unusual timing that fits no other shape.", "Look at the arrivals."},
	{classify.Unobserved, "Some arrivals may be missing.", "Fetch again, or check the recorder."},
}

// GuideTo returns the entry for a shape.
func GuideTo(shape classify.Shape) ShapeEntry {
	if i := slices.IndexFunc(ShapeGuide, func(e ShapeEntry) bool { return e.Shape == shape }); i >= 0 {
		return ShapeGuide[i]
	}
	return ShapeEntry{Shape: shape}
}

// ThreadTitle falls back to the opening words, since chat threads have no titles.
func ThreadTitle(t *corpus.Thread) string {
	title := words.Line(t.Title, 200)
	if title == "" && len(t.Messages) > 0 {
		title = words.Line(t.Messages[0].Text, 100)
	}
	return cmp.Or(title, words.Line(t.ID, 200))
}

// ThreadNumber returns what a tracker calls the thread, such as "#2134", or "" if it has no number.
func ThreadNumber(t *corpus.Thread) string {
	hash := strings.LastIndexByte(t.ID, '#')
	if _, err := strconv.ParseUint(t.ID[hash+1:], 10, 32); hash < 0 || err != nil || t.Kind == corpus.Chat {
		return ""
	}
	return t.ID[hash:]
}

// NumberedTitle is a thread's title after its number, if it has one.
func NumberedTitle(t *corpus.Thread) string {
	return strings.TrimSpace(ThreadNumber(t) + " " + ThreadTitle(t))
}

// DescribeReply points to a reply by its date and its first words, without naming its author.
func DescribeReply(m *corpus.Message) string {
	var own []string
	for line := range strings.Lines(m.Text) {
		if !strings.HasPrefix(strings.TrimSpace(line), ">") {
			own = append(own, line)
		}
	}
	if start := words.Line(strings.Join(own, " "), 90); start != "" {
		return "A reply of " + Date(m.At) + ", “" + start + "”"
	}
	return "A reply of " + Date(m.At)
}

// RoomTitle returns a room's name as one safe line. A chat service's raw id says nothing, so only its start is kept.
func RoomTitle(r *classify.Room) string {
	if r.Name == "" && strings.HasPrefix(r.ID, "teams:19:") {
		start, _, _ := strings.Cut(r.ID, "@")
		return words.Line(start, 21)
	}
	return words.Line(r.Title(), 100)
}

// EmojiLabel returns an emoji's glyph, or :name: for a custom one.
func EmojiLabel(name corpus.Name) string { return emoji.Label(words.Line(name.String(), 40)) }

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// Date writes a day in UTC.
func Date(t corpus.Time) string { return t.UTC().Format("2 Jan 2006") }

// Month writes a month in UTC.
func Month(t corpus.Time) string { return t.UTC().Format("January 2006") }

// DateTime writes a minute in UTC.
func DateTime(t corpus.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 UTC") }

// DescribeFrame says how a room's threads were chosen.
func DescribeFrame(f corpus.Frame) string {
	text := map[string]string{
		corpus.FrameRecent:  "open threads, the most-reacted closed ones, and those lately active",
		corpus.FrameTop:     "the " + words.Count(f.Top, "most-reacted thread"),
		corpus.FrameAll:     "every thread",
		corpus.FrameCapture: "what a live recorder saw",
		corpus.FrameImport:  "what an export held",
	}[f.Mode]
	if f.Mode == corpus.FrameRecent && f.Days > 0 {
		text = "open threads, those opened or closed in the last " + words.Count(f.Days, "day") + ", and some older ones"
	}
	parts := []string{cmp.Or(text, words.Line(f.Mode, 40))}
	if f.MinReactions > 0 {
		parts = append(parts, "with at least "+words.Count(f.MinReactions, "reaction"))
	}
	if len(f.Labels) > 0 {
		parts = append(parts, "labelled "+words.Line(words.List(f.Labels), 200))
	}
	if f.Since != 0 {
		parts = append(parts, "active since "+Date(f.Since))
	}
	if f.Limited {
		parts = append(parts, "cut off at "+words.Count(f.Limit, "thread"))
	}
	parts = slices.DeleteFunc(append(parts, words.Line(f.Note, 300)), func(part string) bool { return part == "" })
	return cmp.Or(strings.Join(parts, ", "), "not recorded")
}

// FramesDiffer reports whether two rooms were sampled in different ways.
func FramesDiffer(a, b *classify.Room) bool { return DescribeFrame(a.Frame) != DescribeFrame(b.Frame) }

// DescribeMethod is the line that says how the findings were made.
func DescribeMethod(f *classify.Findings) string {
	return fmt.Sprintf("%s method, %s window", f.Options.Method, words.Duration(f.Options.Window.Seconds()))
}

// DescribeChance sets the bursts among some shaped messages beside what chance would give.
func DescribeChance(opts classify.Options, shaped int) string {
	if opts.Method == classify.Classic {
		return "The classic method also calls fading attention a cascade, so many of these may be ordinary."
	}
	level := opts.Thresholds.Significance
	return fmt.Sprintf("Chance alone could give up to %s (%s of %s).",
		words.Decimal(level*float64(shaped), 1), words.Percent(level), words.Count(shaped, "shaped message"))
}

// WhyNoShapes says what is missing where nothing has a shape.
func WhyNoShapes(t classify.Totals, opts classify.Options) string {
	switch {
	case t.Messages == 0:
		return "There are no messages yet."
	case t.Reactions == 0:
		return "No message has a reaction yet."
	case t.Timed == 0:
		return "These reactions have no times, so they can have no shapes. Many exports do not keep the time of a reaction. " +
			"“reactions fetch” reads it from GitHub, and “reactions capture” records it on Slack and Discord."
	case t.Shapes[classify.Unobserved] > 0:
		return "The messages with enough reactions were not observed completely, so none has a shape."
	}
	return fmt.Sprintf("A shape needs %d arrivals within %s of posting, and no message has that many yet.",
		opts.Thresholds.MinArrivals, words.Duration(opts.Window.Seconds()))
}

// VerdictMarks are the short forms of a verdict's caveats.
func VerdictMarks(v *classify.Verdict) (marks []string) {
	if v.WorkingHours {
		marks = append(marks, "working hours")
	}
	if v.Provisional {
		marks = append(marks, "provisional")
	}
	if v.ThinBaseline {
		marks = append(marks, "thin baseline")
	}
	if v.DarkShare > 0 {
		marks = append(marks, "recording gap")
	}
	return marks
}
