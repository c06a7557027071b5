package ask

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/graph"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/lens"
)

const defaultLimit = 20

// The names of the tools.
const (
	toolAsks        = "ghosted_asks"
	toolBellwether  = "bellwether"
	toolDialect     = "room_dialect"
	toolShapes      = "shapes_like"
	toolRising      = "rising"
	toolResponses   = "responses"
	toolPopular     = "popular"
	toolSearch      = "search"
	toolPreferences = "preferences"
)

// A Tool answers one kind of question.
type Tool struct {
	Name, About, Example string
	Takes                []string // the names of its arguments

	defaults   Args
	phrases    []phrases
	narrowedBy string // the argument that a phrase's Only sets
	ranked     bool   // it lists a kind, whose own order is its ranking
	isTable    bool   // it lists a table as it stands
	kinds      []*report.Kind
	run        func(*call) error
}

func (t *Tool) takes(param string) bool { return slices.Contains(t.Takes, param) }

func takes(own ...string) []string {
	return append(own, "room", "label", "type", "state", "period", "about", "limit")
}

func quoted(question string) string { return `"` + question + `"` }

// Tools lists every tool. Where two fit a question equally, the earlier is chosen.
var Tools = allTools(report.Kinds)

func allTools(kinds []*report.Kind) []*Tool {
	tools := withKinds(kinds, ownTools())
	for _, tool := range tools {
		if tool.phrases != nil {
			tool.phrases = append(slices.Clip(tool.phrases), phrases{Hints: []string{regexp.QuoteMeta(tool.Name)}})
		}
	}
	return append(tools, tableTools(tools)...)
}

// ownTools returns the tools that do more than list a kind of finding.
func ownTools() []*Tool {
	return []*Tool{
		{
			Name: toolRising, About: "Threads that gained more reactions than in the period before.",
			Example: quoted("which open bugs are heating up this month?"),
			Takes:   takes(), defaults: Args{"period": "7d"}, run: (*call).rising,
		},
		{
			Name: toolResponses, About: "How long threads wait for a first reply, by room and quarter.",
			Example: quoted("how long do people wait for a reply?"),
			Takes:   []string{"room", "label", "period", "limit"}, phrases: responsePhrases, run: (*call).responseTimes,
		},
		{
			Name: toolAsks, About: "Asks that drew reactions and no reply.",
			Example: quoted("which asks did nobody answer?"),
			Takes:   takes("tier", "order"), defaults: Args{"tier": graph.Unanswered, "order": "largest"},
			phrases: askPhrases, narrowedBy: "tier", run: (*call).ghostedAsks,
		},
		{
			Name: toolShapes, About: "Messages whose reactions arrived in a given shape.",
			Example: quoted("where did everyone pile on?"),
			Takes:   takes("shape", "order", "min_reactions"), defaults: Args{"shape": "cascade,stall-burst,split", "order": "newest"},
			phrases: shapePhrases, narrowedBy: "shape", run: (*call).shapesLike,
		},
		{
			Name: toolBellwether, About: "Who reacted first, beside what chance would give. The list is not ranked.",
			Example: quoted("who tends to move first?"),
			Takes:   takes(), phrases: bellwetherPhrases, run: (*call).bellwether,
		},
		{
			Name: toolDialect, About: "Each room's use of emoji, and where rooms differ.",
			Example: quoted("how does each room use emoji?"),
			Takes:   takes(), phrases: dialectPhrases, run: (*call).roomDialect,
		},
		{
			Name: toolPopular, About: "The messages with the most reactions, read through the emoji lens.",
			Example:  quoted("what are the 5 most popular messages?"),
			Takes:    takes("min_reactions", "min_reactors", "sentiment", "scope"),
			defaults: Args{"min_reactions": "1", "min_reactors": "1", "sentiment": "any", "scope": string(lens.Community)},
			phrases:  popularPhrases, narrowedBy: "sentiment", run: (*call).popular,
		},
		{
			Name: toolSearch, About: "Message text and the graph's relationships. It takes any question that fits no other tool.",
			Example: quoted("search for a workaround for the crash"),
			Takes:   []string{"query", "shape", "room", "label", "type", "state", "period", "limit"}, run: (*call).search,
		},
		{
			Name: toolPreferences, About: "What one named person reacted to approvingly. It is never stored, published or sent.",
			Example: "--tool preferences --person LOGIN",
			Takes:   takes("person"), run: (*call).preferences,
		},
	}
}

// ToolNames returns the name of every tool.
func ToolNames() []string { return lists.Map(Tools, func(t *Tool) string { return t.Name }) }

func toolNamed(name string) *Tool {
	if i := slices.IndexFunc(Tools, func(t *Tool) bool { return t.Name == name }); i >= 0 {
		return Tools[i]
	}
	return nil
}

// A Param is an argument that some tools take.
type Param struct {
	Name, Usage string // a word in back quotes names the value, as in a flag's help
	Choices     []string

	number, several bool
}

// Flag returns the name of the argument's flag.
func (p Param) Flag() string { return strings.ReplaceAll(p.Name, "_", "-") }

func paramNamed(name string) *Param {
	return &Params[slices.IndexFunc(Params, func(p Param) bool { return p.Name == name })]
}

var shapeNames = []string{"cascade", "stall-burst", "trickle", "split", "mixed", "unobserved"}

// Params lists every argument, in the order that answers show them.
var Params = []Param{
	{Name: "query", Usage: "`words` to search for"},
	{Name: "person", Usage: "the `login` or name whose preferences to list"},
	{Name: "shape", Usage: "one `shape`, or several with commas", Choices: shapeNames, several: true},
	{Name: "tier", Usage: "which `kind` of ask", Choices: []string{graph.Unanswered, graph.NoMaintainerReply}},
	{Name: "finding", Usage: "one `part` of a tool's list, such as contested or \"no reply\""},
	{Name: "room", Usage: "one `room`, or several with commas"},
	{Name: "label", Usage: "only threads with this `label`, or any of several with commas"},
	{Name: "type", Usage: "only threads of this `type`, such as bug, feature, issue or pull"},
	{Name: "state", Usage: "only threads in this `state`", Choices: []string{"open", "closed", "merged"}},
	{Name: "period", Usage: "a `period` such as 7d, 2026, 2026-03 or 2026-01-15..2026-02"},
	{Name: "about", Usage: "`words` that the message, or its thread's title or labels, must have"},
	{Name: "min_reactions", Usage: "leave out messages with fewer than `N` reactions", number: true},
	{Name: "min_reactors", Usage: "leave out messages with fewer than `N` distinct reactors", number: true},
	{Name: "sentiment", Usage: "which `kind` of popular message", Choices: []string{"any", "positive", "negative", "neutral", "endorsed"}},
	{Name: "scope", Usage: "`whose` reactions count", Choices: []string{string(lens.Community), string(lens.Everyone)}},
	{Name: "order", Usage: "`which` rows come first", Choices: []string{"newest", "oldest", "largest"}},
	{Name: "where", Usage: "for a table, `conditions` on its columns, such as \"stage=planned,votes>=10\""},
	{Name: "sort", Usage: "for a table, the `column` to sort by; -votes puts the largest first"},
	{Name: "columns", Usage: "for a table, the `columns` to show, with commas"},
	{Name: "limit", Usage: "show at most `N` rows; 0 shows all (default 20)", number: true},
}

// Args are a tool's named arguments, as they are written on a command line.
type Args map[string]string

func (a Args) number(name string) int {
	n, _ := strconv.Atoi(a[name]) // check has passed it
	return n
}

// list splits an argument at its commas.
func (a Args) list(name string) []string {
	return strings.FieldsFunc(a[name], func(r rune) bool { return r == ',' })
}

func (a Args) check() error {
	for _, p := range Params {
		value := a[p.Name]
		if value == "" {
			continue
		}
		if n, err := strconv.Atoi(value); p.number && (err != nil || n < 0) {
			return misuseOf(p.Name, "%q is not a count; write a whole number, 0 or more", value)
		}
		parts := []string{value}
		if p.several {
			parts = strings.Split(value, ",")
		}
		for _, part := range parts {
			if p.Choices != nil && !slices.Contains(p.Choices, part) {
				return misuseOf(p.Name, "there is no %q; the choices are %s", part, words.List(p.Choices))
			}
		}
	}
	if _, err := parsePeriod(a["period"]); err != nil {
		return misuseOf("period", "%w", err)
	}
	return nil
}

// MarshalJSON writes the numeric arguments as numbers.
func (a Args) MarshalJSON() ([]byte, error) {
	values := map[string]any{}
	for _, p := range Params {
		if value := a[p.Name]; value != "" && p.number {
			values[p.Name] = a.number(p.Name)
		} else if value != "" {
			values[p.Name] = value
		}
	}
	return json.Marshal(values)
}

// String writes the arguments for a reader: "shape: split; limit: 20".
func (a Args) String() string {
	var parts []string
	for _, p := range Params {
		if value := a[p.Name]; value != "" {
			parts = append(parts, p.Name+": "+words.Line(value, 200))
		}
	}
	return strings.Join(parts, "; ")
}
