package feedback

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

// listed is how many words, findings and replies the text shows.
const listed = 30

// WriteText writes the report for a terminal.
func (r *Report) WriteText(w io.Writer) error {
	var out strings.Builder
	section := func(heading string, rows int, t table.Table, ifNone string) {
		fmt.Fprintf(&out, "\n%s\n", heading)
		if rows == 0 {
			fmt.Fprintln(&out, ifNone)
		} else {
			_ = t.WriteText(&out) // a builder cannot fail
		}
	}
	sayIfCut := func(rows int) {
		if rows > listed {
			fmt.Fprintf(&out, "These are the first %d of %s; the JSON has them all.\n", listed, words.Number(rows))
		}
	}
	section("In one word", len(r.Words), r.wordTable().Head(listed), "No words yet.")
	sayIfCut(len(r.Words))
	section("By kind of finding, most missed first", len(r.Kinds), r.kindTable(), "No choices yet.")
	if misses := lists.Filter(r.Findings, func(f FindingCount) bool { return f.misses() > 0 }); len(misses) > 0 {
		section("The findings that missed", len(misses), missTable(misses).Head(listed), "")
		sayIfCut(len(misses))
	}
	section("The weekly e-mail, with "+words.Count(r.Subscribers, "subscriber"), len(r.Emails), r.emailTable(), "None sent yet.")
	if len(r.Replies) > 0 {
		fmt.Fprintln(&out, "\nTell me more")
	}
	for _, reply := range r.Replies[:min(len(r.Replies), listed)] {
		fmt.Fprintf(&out, "%s  %s\n", reply.Week, words.Line(reply.Text, 0))
	}
	sayIfCut(len(r.Replies))
	section("Health of each variant", len(r.Variants), r.healthTable(), "There is too little data: no reader has been offered anything yet.")
	if slices.ContainsFunc(r.Variants, func(h Health) bool { return h.Verdict == tooLittle }) {
		fmt.Fprintf(&out, "A verdict needs %d cases, from %d readers or more.\n", minCases, minReaders)
	}
	if slices.ContainsFunc(r.Variants, func(h Health) bool { return h.Verdict == unclear }) {
		fmt.Fprintln(&out, "Unclear means that the interval includes the target.")
	}
	_, err := io.WriteString(w, strings.TrimPrefix(out.String(), "\n"))
	return err
}

func (r *Report) wordTable() table.Table {
	return table.Of(r.Words, []string{"word", "times"}, func(w WordCount) []any { return []any{w.Word, w.Count} })
}

func (r *Report) kindTable() table.Table {
	columns := []string{"kind", "missed", "changed my mind", "useful", "spot on", "thumbs down", "thumbs up"}
	return table.Of(r.Kinds, columns, func(k KindCount) []any {
		return []any{k.Kind, outOf(k.Missed, k.picks()), k.ChangedMind, k.Useful, k.SpotOn, outOf(k.Down, k.Down+k.Up), k.Up}
	})
}

func (k KindCount) picks() int { return k.Missed + k.ChangedMind + k.Useful + k.SpotOn }

func missTable(misses []FindingCount) table.Table {
	return table.Of(misses, []string{"kind", "missed", "thumbs down", "finding", "page"}, func(f FindingCount) []any {
		return []any{f.Kind, outOf(f.Missed, f.picks()), outOf(f.Down, f.Down+f.Up), f.Title, f.Link}
	})
}

func (r *Report) emailTable() table.Table {
	return table.Of(r.Emails, []string{"week", "sent", "yes", "not really", "tell me more"}, func(e EmailCount) []any {
		return []any{e.Week, e.Sent, e.Yes, e.NotReally, e.TellMeMore}
	})
}

func (r *Report) healthTable() table.Table {
	columns := []string{"variant", "measure", "cases", "readers", "rate", "95% interval", "target", "verdict"}
	return table.Of(r.Variants, columns, func(h Health) []any {
		interval := words.Percent(h.Low) + " to " + words.Percent(h.High)
		return []any{h.Variant, h.Measure, outOf(h.Count, h.Of), h.Readers, words.Percent(h.Share), interval, h.Target, h.Verdict}
	})
}

func outOf(part, whole int) string { return words.Number(part) + " of " + words.Number(whole) }
