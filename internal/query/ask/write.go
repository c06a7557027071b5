package ask

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

const noToolFits = "The question fits no other tool than search."

// exampleQuestions returns one for each tool that words can reach.
func exampleQuestions() []string {
	reached := lists.Filter(Tools, func(t *Tool) bool { return t.phrases != nil })
	return lists.Map(reached, func(t *Tool) string { return strings.Trim(t.Example, `"`) })
}

// WriteText writes the answer for a terminal.
func (a *Answer) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w) // a bufio.Writer repeats its first error
	paragraph := func(lines ...string) {
		if len(lines) > 0 {
			fmt.Fprintf(out, "\n%s\n", words.Printable(strings.Join(lines, "\n")))
		}
	}
	if a.FellBack {
		fmt.Fprintf(out, "%s You can ask:\n\n", noToolFits)
		for _, question := range exampleQuestions() {
			fmt.Fprintln(out, " ", question)
		}
		fmt.Fprint(out, "\nWhat follows is only a search for its words.\n\n")
	}
	fmt.Fprintf(out, "Tool: %s (%s)\n", a.Tool, a.Args)
	if a.simulated {
		fmt.Fprintln(out, words.SimulatedNotice)
	}
	paragraph(a.Sentences...)
	if a.Prose != "" {
		paragraph("In a model's words: " + a.Prose)
	}
	if a.shown > 0 {
		fmt.Fprintln(out)
		_ = withoutEmptyColumns(a.view).WriteText(out)
	}
	if more := a.Total - a.shown; more > 0 {
		fmt.Fprintf(out, "… and %s more: --limit 0 shows all\n", words.Number(more))
	}
	paragraph(a.Notes...)
	return out.Flush()
}

func withoutEmptyColumns(t table.Table) table.Table {
	rows := slices.Collect(t.Rows)
	var used []int
	for i := range t.Columns {
		if slices.ContainsFunc(rows, func(row []any) bool { return row[i] != "" }) {
			used = append(used, i)
		}
	}
	return table.Of(rows, lists.Map(used, func(i int) string { return t.Columns[i].Name }), func(row []any) []any {
		return lists.Map(used, func(i int) any { return row[i] })
	})
}

// WriteJSON writes the answer as the one object that docs/ask.md describes.
func (a *Answer) WriteJSON(w io.Writer) error {
	var rows bytes.Buffer
	if err := a.data.WriteJSON(&rows); err != nil {
		return err
	}
	var canAsk []string
	notes := a.Notes
	if a.FellBack {
		canAsk = exampleQuestions()
		notes = append([]string{noToolFits}, notes...)
	}
	return writeJSON(w, struct {
		Tool      string          `json:"tool"`
		Args      Args            `json:"args"`
		CanAsk    []string        `json:"can_ask,omitempty"`
		Summary   []string        `json:"summary"`
		Prose     string          `json:"prose,omitempty"`
		Notes     []string        `json:"notes,omitempty"`
		Warnings  []string        `json:"warnings,omitempty"`
		Simulated bool            `json:"simulated"`
		Total     int             `json:"total"`
		Result    json.RawMessage `json:"result"`
	}{a.Tool, a.Args, canAsk, a.Sentences, a.Prose, notes, a.Warnings, a.simulated, a.Total, rows.Bytes()})
}

// WriteTools lists the tools for a terminal.
func WriteTools(w io.Writer) error {
	var text []string
	for _, t := range Tools {
		flags := lists.Map(t.Takes, func(name string) string { return "--" + Param{Name: name}.Flag() })
		const entry = "%s\n  %s\n  takes: %s\n  try:   reactions ask %s\n"
		text = append(text, fmt.Sprintf(entry, t.Name, t.About, strings.Join(flags, " "), t.Example))
	}
	_, err := io.WriteString(w, strings.Join(text, "\n"))
	return err
}

// WriteToolsJSON lists the tools for a script.
func WriteToolsJSON(w io.Writer) error {
	return writeJSON(w, lists.Map(Tools, func(t *Tool) map[string]any {
		return map[string]any{"tool": t.Name, "about": t.About, "args": t.Takes}
	}))
}

// writeJSON escapes the controls that encoding/json would pass to a terminal.
func writeJSON(w io.Writer, value any) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(json.RawMessage(table.Marshal(value)))
}
