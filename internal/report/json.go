package report

import (
	"bufio"
	"io"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

type jsonSummary struct {
	Method    classify.Method `json:"method"`
	WindowS   float64         `json:"window_s"`
	AsOf      any             `json:"as_of"`
	Simulated bool            `json:"simulated"`
	Notice    string          `json:"notice,omitempty"`
	Totals    map[string]int  `json:"totals"`
	Repairs   []jsonRepair    `json:"repairs"`
	Dialects  []jsonDialect   `json:"dialects"`
	PeriodS   float64         `json:"period_s"`

	Provenance *Provenance `json:"provenance,omitempty"`
}

type jsonRepair struct {
	What  string `json:"what"`
	Count int    `json:"count"`
}

type jsonDialect struct {
	Channel   string         `json:"channel"`
	Reactions int            `json:"reactions"`
	Threads   int            `json:"threads"`
	Emoji     map[string]int `json:"emoji"`
}

// WriteJSON writes the findings as the one object that docs/commands.md describes. The provenance may be nil.
func WriteJSON(w io.Writer, f *classify.Findings, provenance *Provenance) error {
	summary := summarize(f)
	summary.Provenance = provenance
	start := table.Marshal(summary)
	// The long lists are streamed into the object after its short fields.
	out := bufio.NewWriter(w)
	_, _ = out.Write(start[:len(start)-1]) // a bufio.Writer repeats its first error
	for _, list := range jsonLists() {
		_, _ = out.WriteString(`,"` + list.Name + `":`)
		if err := list.Fields.Stream(list.Records(f)).WriteJSON(out); err != nil {
			return err
		}
	}
	_, _ = out.WriteString("}\n")
	return out.Flush()
}

// jsonLists are each kind's table, but for a few lists that scripts know by another name or in two parts.
func jsonLists() []DataTable {
	asks := func(name string, reason classify.Reason) DataTable {
		return NewTable(name, "", func(f *classify.Findings) []classify.Ask { return f.Asks(reason) }, AskFields())
	}
	all := []DataTable{
		MessagesTable, twinsTable, opposedTable,
		asks("asks", classify.ReasonNoReply), asks("no_maintainer_reply", classify.ReasonNoMaintainerReply),
		NewTable("rising", "", func(f *classify.Findings) []*classify.Activity { return f.Rising }, RisingFields()),
		NewTable("closed_gaining", "", func(f *classify.Findings) []*classify.Activity { return f.ClosedGaining(f.Activity) }, RisingFields()),
		backtestTable, ResponsesTable,
	}
	for _, kind := range Kinds {
		if !slices.ContainsFunc(all, func(t DataTable) bool { return t.Name == kind.Table.Name }) {
			all = append(all, kind.Table)
		}
	}
	return all
}

func summarize(f *classify.Findings) jsonSummary {
	t := f.Totals
	s := jsonSummary{
		Method: f.Options.Method, WindowS: f.Options.Window.Seconds(),
		PeriodS: PeriodOf(f).Length.Seconds(), Simulated: f.Simulated, Repairs: []jsonRepair{}, Dialects: []jsonDialect{},
		Totals: map[string]int{
			"rooms": t.Rooms, "threads": t.Threads, "messages": t.Messages, "reactions": t.Reactions,
			"timed": t.Timed, "removed": t.Removed, "forming": t.Forming, "shaped": t.Shaped,
		},
	}
	if f.AsOf != 0 {
		s.AsOf = timetext.Format(f.AsOf)
	}
	if f.Simulated {
		s.Notice = words.SimulatedNotice
	}
	for _, r := range f.Repairs {
		s.Repairs = append(s.Repairs, jsonRepair{r.What, r.Count})
	}
	for _, room := range f.Rooms {
		d := jsonDialect{room.ID, room.Dialect.Reactions, room.Dialect.Threads, map[string]int{}}
		for _, u := range room.Dialect.Emoji {
			d.Emoji[u.Emoji.String()] = u.Count
		}
		s.Dialects = append(s.Dialects, d)
	}
	return s
}
