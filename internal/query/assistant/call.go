package assistant

import (
	"bytes"
	"encoding/json"
	"slices"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/rows"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

// A header starts every answer.
type header struct {
	Simulated bool       `json:"simulated" jsonschema:"The data is invented, and says nothing of any real project"`
	AsOf      string     `json:"as_of,omitempty" jsonschema:"When the data ends. Periods count back from here, not from today"`
	Notes     []string   `json:"notes,omitempty" jsonschema:"What the data cannot show, and what was left out"`
	Untrusted *untrusted `json:"untrusted_text,omitempty" jsonschema:"Which columns hold other people's text"`
}

// A call is one answer in the making.
type call struct {
	*Data
	header header
}

func newCall(data *Data, now time.Time, reread bool) *call {
	c := &call{Data: data, header: header{Simulated: data.Simulated}}
	if data.AsOf != 0 {
		c.header.AsOf = timetext.Format(data.AsOf)
	}
	if data.Simulated {
		c.note(words.SimulatedNotice)
	}
	if reread {
		c.note("The data has changed since the last answer, and was read again. Earlier answers and offsets may no longer hold.")
	}
	c.noteAge(corpus.TimeOf(now))
	if data.Totals.Messages == 0 {
		c.note(data.WhyEmpty())
	}
	c.note(data.LeftOut()...)
	c.note(report.Cautions(data.Report)...)
	return c
}

func (c *call) noteAge(now corpus.Time) {
	old := lists.Filter(c.Rooms, func(r *classify.Room) bool { return r.AsOf != 0 && r.AsOf.Add(c.StaleAfter) < now })
	switch {
	case c.Simulated || c.StaleAfter == 0 || len(old) == 0:
	case len(old) == len(c.Rooms):
		c.note("The data ends on " + report.Date(c.AsOf) + ", " + words.Duration(now.Since(c.AsOf)) + " ago, and shows nothing later.")
	default:
		c.note("The data of " + words.Count(len(old), "room") + " is over " + words.Duration(c.StaleAfter.Seconds()) +
			" old; overview gives each room's as_of.")
	}
}

func (c *call) note(notes ...string) {
	for _, note := range notes {
		if note = plain(note); !slices.Contains(c.header.Notes, note) {
			c.header.Notes = append(c.header.Notes, note)
		}
	}
}

// withPage adds the column that leads to the site.
func withPage(fields table.Fields[rows.Row], page func(classify.Place) string) table.Fields[rows.Row] {
	return fields.With(table.Text("page", "Its page on the project's site, where it has one", func(r rows.Row) string {
		if r.Room == nil {
			return ""
		}
		return page(r.Place)
	}).OrNull())
}

// columnsOf returns all that a row of the table can have.
func columnsOf(t report.DataTable) []table.Column { return withPage(rows.Fields(t), nil).Columns() }

// write is the one way by which rows enter an answer. It cleans their text, and marks what is other people's.
func (c *call) write(fields table.Fields[rows.Row], found []rows.Row) json.RawMessage {
	if c.Page != nil {
		fields = withPage(fields, c.Page)
	}
	if len(found) > 0 {
		c.markUntrusted(fields.Columns())
	}
	var text bytes.Buffer
	_ = table.Fields[rows.Row](lists.Map(fields, cleaned)).Table(found).WriteJSON(&text) // a buffer takes everything
	return text.Bytes()
}

// writeAll writes the whole of a short table.
func (c *call) writeAll(t report.DataTable) json.RawMessage {
	found, _ := rows.Select(c.Findings, t, rows.Query{}) // an empty query fits any table
	return c.write(found.Fields, found.Rows)
}

// listOf makes a table of records that are already at hand.
func listOf[T any](records []T, fields table.Fields[T]) report.DataTable {
	return report.NewTable("", "", func(*classify.Findings) []T { return records }, fields)
}
