package importer

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/source/teams"
)

// A Report says what an import read, and what that did to the corpus.
type Report struct {
	Read          Totals
	Before, After Totals         // of the whole corpus
	Skipped       corpus.Repairs // what was left out, and why
	Warnings      corpus.Repairs // what was kept, but may mislead

	files   int
	formats []string
	rooms   []roomTotals
	cause   error // why nothing was read, should that be so
	unnamed bool  // a room that may be published has only an opaque id
}

// Totals count messages and reactions. Timed and Untimed ones are standing.
type Totals struct{ Rooms, Messages, Timed, Untimed, Removed int }

type roomTotals struct {
	title string
	Totals
}

func (t *Totals) addReactions(m *corpus.Message) {
	has := m.Tally()
	t.Timed, t.Untimed, t.Removed = t.Timed+has.Timed, t.Untimed+has.Untimed, t.Removed+has.Removed
}

func countCorpus(c *corpus.Corpus) Totals {
	totals := Totals{Rooms: len(c.Rooms)}
	for i := range c.Rooms {
		for _, t := range c.Rooms[i].Threads {
			for k := range t.Messages {
				totals.Messages++
				totals.addReactions(&t.Messages[k])
			}
		}
	}
	return totals
}

func (r *Report) addFiles(format string, n int) {
	r.files += n
	if format != "" && !slices.Contains(r.formats, format) {
		r.formats = append(r.formats, format)
	}
}

func (r *Report) addRoom(room *corpus.Room, read Totals) {
	title := words.Line(room.Title(), 80)
	if room.Direct {
		title += " (direct)"
	}
	r.unnamed = r.unnamed || room.Source == teams.Source && room.Name == "" && !room.Direct
	r.rooms = append(r.rooms, roomTotals{title, read})
	r.Read = Totals{
		r.Read.Rooms + 1, r.Read.Messages + read.Messages,
		r.Read.Timed + read.Timed, r.Read.Untimed + read.Untimed, r.Read.Removed + read.Removed,
	}
}

func (r *Report) nothingRead() error {
	if r.cause != nil {
		return r.cause
	}
	var text strings.Builder
	text.WriteString("the files hold no messages; check that the export finished, covers the right dates, " +
		"and was made by an account that may read the history")
	r.writeSkipped(&text)
	return errors.New(strings.TrimSpace(text.String()))
}

// maxRoomsListed keeps the report of a large workspace to one screen.
const maxRoomsListed = 10

// Summary words the report, but for its warnings. out names the corpus.
func (r *Report) Summary(out string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Read %s (%s): %s, %s, %s timed and %s untimed reactions, %s.\n\n",
		words.Count(r.files, "file"), strings.Join(r.formats, ", "), words.Count(r.Read.Rooms, "room"),
		words.Count(r.Read.Messages, "message"), words.Number(r.Read.Timed), words.Number(r.Read.Untimed),
		words.Count(r.Read.Removed, "removal"))
	r.writeRooms(&text)
	r.writeSkipped(&text)
	fmt.Fprintf(&text, "\n%s now has %s, %s, %s and %s.\n", words.Line(out, 0),
		change(r.Before.Rooms, r.After.Rooms, "room"), change(r.Before.Messages, r.After.Messages, "message"),
		change(r.Before.Timed+r.Before.Untimed, r.After.Timed+r.After.Untimed, "standing reaction"),
		change(r.Before.Removed, r.After.Removed, "removal"))
	if r.Read.Timed == 0 && r.Read.Untimed > 0 {
		text.WriteString("No reaction in these files has a usable time, so they give dialects, opposed counts and unanswered asks,\n" +
			"but no shapes. On Slack and Discord, `reactions capture` records the times from now on.\n")
	}
	if r.Read.Timed+r.Read.Untimed+r.Read.Removed == 0 {
		text.WriteString("These files hold no reaction at all. Some ways of exporting leave them out: docs/import.md lists those.\n")
	}
	if r.unnamed {
		text.WriteString("Teams does not say what its channels are called. To name one, import its files alone with --room-name.\n")
	}
	return text.String()
}

func change(before, after int, noun string) string {
	text := words.Count(after, noun)
	switch {
	case after > before && before > 0:
		return text + " (+" + words.Number(after-before) + ")"
	case after < before:
		return text + " (" + words.Number(after-before) + ")"
	}
	return text
}

func (r *Report) writeRooms(w io.Writer) {
	rooms := slices.Clone(r.rooms)
	slices.SortStableFunc(rooms, func(a, b roomTotals) int { return b.Timed + b.Untimed - a.Timed - a.Untimed })
	// The name comes last, as the width of its characters is unknown.
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "messages\ttimed\tuntimed\tremoved\t  room")
	for _, room := range rooms[:min(len(rooms), maxRoomsListed)] {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t  %s\n", words.Number(room.Messages),
			words.Number(room.Timed), words.Number(room.Untimed), words.Number(room.Removed), room.title)
	}
	_ = table.Flush() // w is in memory
	if more := len(rooms) - maxRoomsListed; more > 0 {
		fmt.Fprintf(w, "  and %s\n", words.Count(more, "more room"))
	}
}

func (r *Report) writeSkipped(w io.Writer) {
	if len(r.Skipped) > 0 {
		fmt.Fprintln(w, "\nSkipped:")
	}
	for _, s := range r.Skipped {
		fmt.Fprintf(w, "  %s: %s (first at %s)\n", s.What, words.Number(s.Count), words.Line(s.First, 200))
	}
}
