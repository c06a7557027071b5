package ask

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

// This file makes a tool of each kind of finding, and names none.

// withKinds returns a tool for each kind, then the rest of own. A kind that
// names one of own lends it its words instead.
func withKinds(kinds []*report.Kind, own []*Tool) (tools []*Tool) {
	for _, kind := range kinds {
		name := toolOf(kind)
		named := func(t *Tool) bool { return t.Name == name }
		if !slices.ContainsFunc(tools, named) {
			if i := slices.IndexFunc(own, named); i >= 0 {
				tools = append(tools, own[i])
			} else {
				tools = append(tools, kindTool(kind))
			}
		}
		tool := tools[slices.IndexFunc(tools, named)]
		// Its own phrases come first, since they may narrow the list.
		if own := wordsOfKinds[kind.ID].phrases; own != nil {
			byName := phrases{Hints: []string{regexp.QuoteMeta(normalize(kind.Title))}}
			tool.phrases = slices.Concat(tool.phrases, own, []phrases{byName})
		}
		tool.kinds = append(tool.kinds, kind)
	}
	return append(tools, lists.Filter(own, func(t *Tool) bool { return t.kinds == nil })...)
}

func toolOf(kind *report.Kind) string { return cmp.Or(wordsOfKinds[kind.ID].tool, kind.ID) }

func kindTool(kind *report.Kind) *Tool {
	tool := &Tool{
		Name: toolOf(kind), About: kind.About, Example: "--tool " + toolOf(kind),
		Takes: takes("order", "min_reactions", "min_reactors"), narrowedBy: "finding", ranked: true,
		run: func(c *call) error { return c.listKind(kind) },
	}
	if example := wordsOfKinds[kind.ID].example; example != "" {
		tool.Example = quoted(example)
	}
	if len(findingLabels(kind)) > 0 {
		tool.Takes = append([]string{"finding"}, tool.Takes...)
	}
	return tool
}

// findingLabels returns the labels to which a kind's list can be narrowed.
func findingLabels(kind *report.Kind) []string {
	labels := lists.Map(wordsOfKinds[kind.ID].phrases, func(p phrases) string { return p.Only })
	return slices.DeleteFunc(labels, func(label string) bool { return label == "" })
}

// A tally is evidence that gathers over time, as votes do. A period keeps it by
// what it gained then, and not by when it began.
type tally interface {
	Between(after, upTo corpus.Time) int
}

// gained returns what an item's tally gained in the call's period, if there are both.
func (c *call) gained(item report.Item) (n int, ok bool) {
	t, ok := item.Evidence.(tally)
	if !ok || c.Args["period"] == "" {
		return 0, false
	}
	after, upTo := c.period.bounds(item.Room.AsOf)
	// What a closed thread gained while it was open is no news.
	return t.Between(min(max(after, item.Thread.ClosedAt), upTo), upTo), true
}

func arose(item report.Item) corpus.Time { return cmp.Or(item.Since, item.Message.At) }

func (c *call) keepsItem(item report.Item) bool {
	if n, ok := c.gained(item); ok {
		return n > 0 && c.concerns(item.Place)
	}
	return c.period.holds(arose(item), item.Room.AsOf) && c.concerns(item.Place)
}

func (c *call) listKind(kind *report.Kind) error {
	label := c.Args["finding"]
	if labels := findingLabels(kind); label != "" && !slices.Contains(labels, label) {
		return misuseOf("finding", "%s has no %.60q; the choices are %s", c.Tool, label, words.List(labels))
	}
	entries := lists.Map(kind.Items(c.Findings), func(item report.Item) entry { return entry{Item: item} })
	entries = lists.Filter(entries, func(e entry) bool {
		return c.keepsItem(e.Item) && e.People >= c.Args.number("min_reactors") && standingReactions(e.Message) >= c.Args.number("min_reactions")
	})
	if label != "" {
		all := len(entries)
		entries = lists.Filter(entries, func(e entry) bool { return e.Label == label })
		if others := all - len(entries); others > 0 {
			c.notef("“%s” holds %s more than those marked “%s”: see --tool %s.", kind.Title, words.Number(others), label, c.Tool)
		}
	}
	tallied := false
	for i := range entries {
		entries[i].gained, tallied = c.gained(entries[i].Item)
	}
	c.describeKind(kind, len(entries), tallied)
	if tallied || c.Args["order"] != "" {
		inOrder(cmp.Or(c.Args["order"], "largest"), entries, func(e entry) (corpus.Time, int) {
			return arose(e.Item), cmp.Or(e.gained, e.People)
		})
	}
	list(c, entries, entryFields(kind, tallied), "gained,people,thread,why,evidence", entry.view)
	return nil
}

// An entry is a finding in an answer.
type entry struct {
	report.Item
	gained int // in the period, if it is a tally
}

func standingReactions(m *corpus.Message) int {
	n := lists.Count(m.Reactions, func(r corpus.Reaction) bool { return r.Standing() })
	for _, count := range m.Unattributed {
		n += count.N
	}
	return n
}

func (c *call) describeKind(kind *report.Kind, n int, tallied bool) {
	title := kind.Title
	if label := c.Args["finding"]; label != "" {
		title += " (" + label + ")"
	}
	when := ""
	switch {
	case tallied:
		when = " that gained people " + c.period.describe(c.rooms)
	case c.Args["period"] != "":
		when = ", " + c.period.describe(c.rooms)
	}
	c.sayf("%s: %s%s%s.", title, words.Count(n, "finding"), c.where(), when)
	c.sayf("%s", kind.About)
	if n > 0 && kind.NextStep != "" {
		c.sayf("Next step: %s", kind.NextStep)
	}
	if note := kind.Note(c.Findings); note != "" {
		c.notef("%s", note)
	}
	c.noteMissingData()
}

// entryFields give an entry its place and words, then the other columns of its kind's table.
func entryFields(kind *report.Kind, tallied bool) table.Fields[entry] {
	fields := placeFields(
		table.Text("finding", "Its sort within the list", func(e entry) string { return e.Label }),
		table.List("marks", "What qualifies it", func(e entry) []string { return e.Marks }),
		table.Text("explanation", "Why it is listed, in a sentence", entry.Reason))
	if tallied {
		fields = append(fields, table.Count("in_period", "The people that it gained in the period", func(e entry) int { return e.gained }))
	}
	own := table.Lift(kind.Table.Fields, func(e entry) any { return e.Evidence })
	return fields.With(lists.Filter(own, func(f table.Field[entry]) bool { return !fields.Has(f.Name) })...)
}

func (e entry) view() []any {
	var gained any = ""
	if e.gained > 0 {
		gained = e.gained
	}
	why := e.Reason()
	if len(e.Marks) > 0 {
		why += " (" + strings.Join(e.Marks, ", ") + ")"
	}
	return []any{gained, e.People, title(e.Place), why, evidence(e.Place)}
}

// siblings returns the other lists that answer the same question of the front page.
func (t *Tool) siblings() []*report.Kind {
	if len(t.kinds) == 0 || t.kinds[0].Question == nil {
		return nil
	}
	return lists.Filter(report.Kinds, func(kind *report.Kind) bool {
		return kind.Question == t.kinds[0].Question && toolOf(kind) != t.Name && !slices.Contains(slowKinds, kind.ID)
	})
}

func (c *call) noteSiblings(tool *Tool) {
	var others []string
	for _, kind := range tool.siblings() {
		if n := lists.Count(kind.Items(c.Findings), c.keepsItem); n > 0 {
			others = append(others, "“"+kind.Title+"” has "+words.Number(n)+" (--tool "+toolOf(kind)+")")
		}
	}
	if others != nil {
		c.notef("See also: %s.", words.List(others))
	}
}
