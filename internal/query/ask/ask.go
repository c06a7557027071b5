// Package ask answers questions about findings from deterministic tools. Rules
// over the question's words choose the tool and its arguments. A model, if one
// is given, only adds a sentence that sums up what the tool found.
package ask

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/search"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/report/table"
)

const longestQuestion = 2000

// A Request is a question, a tool, or both.
type Request struct {
	Question string
	Tool     string // "" lets the question choose
	Args     Args   // these win over what the question says
}

// Options hold what the tools draw on.
type Options struct {
	Findings    *classify.Findings
	Corpus      *corpus.Corpus // that they are of; needed only if they leave out some topic
	WeighSearch bool           // boost and fade search scores through the lens

	// These are called only by a tool that needs them, so no other can fail by them.
	Lens      func() (*lens.Lens, error)
	OpenStore func() (*search.Store, error) // nil for the embedded search alone
}

// A Misuse is a request that makes no sense.
type Misuse struct {
	error
	Param *Param // the argument at fault, if it is one
}

func misusef(format string, args ...any) error { return Misuse{error: fmt.Errorf(format, args...)} }

func misuseOf(param, format string, args ...any) error {
	return Misuse{fmt.Errorf(format, args...), paramNamed(param)}
}

// An Answer is what one tool found.
type Answer struct {
	Tool      string
	Args      Args
	Sentences []string // what the rows show
	Notes     []string // how the question was read, and what was left out
	Warnings  []string // what failed without stopping the answer
	Prose     string   // a model's sentence; see [Answer.AddProse]
	FellBack  bool     // the question fits no tool, so the rows are search results
	Total     int      // rows before the limit

	data, view table.Table // for scripts, and for people
	shown      int
	rooms      []*classify.Room
	simulated  bool
	sources    Options
}

// A call is one run of a tool.
type call struct {
	Options
	*Answer
	ctx     context.Context
	chosen  map[*classify.Room]bool // the answer's rooms
	period  period
	filter  threadFilter
	onTopic func(text string) bool
}

// Ask answers a request.
func Ask(ctx context.Context, request Request, opts Options) (*Answer, error) {
	if err := request.Check(); err != nil {
		return nil, err
	}
	x := newRouter(opts.Findings)
	r := x.routeRequest(request)
	switch {
	case r.unknownRoom != "" && request.Args["room"] == "":
		return nil, misusef("%w; for a topic, ask with \"about %s\"", x.rooms.unknown(r.unknownRoom), r.unknownRoom)
	case r.unknownLabel != "" && request.Args["label"] == "":
		return nil, Misuse{error: x.tags.unknownLabel(r.unknownLabel)}
	}
	tool := toolNamed(r.tool)
	if !opts.Findings.Covers(tool.topics()) {
		whole, err := classify.Analyze(opts.Corpus, opts.Findings.Options)
		if err != nil {
			return nil, err
		}
		opts.Findings = whole
		return Ask(ctx, request, opts)
	}
	answer := &Answer{Tool: tool.Name, Notes: r.notes, FellBack: r.fellBack, simulated: opts.Findings.Simulated, sources: opts}
	c := &call{Options: opts, ctx: ctx, Answer: answer}
	if err := c.settleArgs(tool, r.args, request.Args); err != nil {
		return nil, err
	}
	if err := c.settleScope(x); err != nil {
		return nil, Misuse{error: err}
	}
	if err := tool.run(c); err != nil {
		return nil, err
	}
	c.noteSiblings(tool)
	return answer, ctx.Err()
}

// routeRequest lets an argument that only one tool takes choose that tool over a
// kind's list, so that "unanswered questions" with a tier still lists asks.
func (x router) routeRequest(request Request) routing {
	r := x.route(request.Question, request.Tool)
	if request.Tool != "" || r.fellBack {
		return r
	}
	for _, p := range Params {
		if !toolNamed(r.tool).ranked || request.Args[p.Name] == "" || toolNamed(r.tool).takes(p.Name) {
			continue
		}
		takers := lists.Filter(Tools, func(t *Tool) bool { return t.takes(p.Name) && t.phrases != nil })
		if len(takers) == 1 {
			r.tool = takers[0].Name
			delete(r.args, "finding")
		}
	}
	return r
}

// Check reports what is wrong with a request before any corpus is read.
func (r Request) Check() error {
	switch {
	case r.Tool != "" && toolNamed(r.Tool) == nil:
		return misusef("there is no tool %q; the tools are %s", r.Tool, words.List(ToolNames()))
	case r.Tool == "" && strings.TrimSpace(r.Question) == "":
		return misusef(`give a question in quotes, such as "what do people want?", or name a tool`)
	case len(r.Question) > longestQuestion:
		return misusef("the question is over %s; give long text as the query of the search tool", words.Count(longestQuestion, "byte"))
	}
	return r.Args.check()
}

// settleArgs lays the given arguments over the question's words, and those over the tool's defaults.
func (c *call) settleArgs(tool *Tool, read, given Args) error {
	c.Args = Args{"limit": strconv.Itoa(defaultLimit)}
	maps.Copy(c.Args, tool.defaults)
	for _, p := range Params {
		switch takes := tool.takes(p.Name); {
		case takes && given[p.Name] != "":
			c.Args[p.Name] = given[p.Name]
		case takes && read[p.Name] != "":
			c.Args[p.Name] = read[p.Name]
		case given[p.Name] != "":
			return misuseOf(p.Name, "%s takes no %s, only %s", tool.Name, p.Name, words.List(tool.Takes))
		case read[p.Name] != "":
			c.notef("%s takes no %s, so %q was not used.", tool.Name, p.Name, read[p.Name])
		}
	}
	return nil
}

// settleScope finds the period, rooms and threads that the arguments name.
func (c *call) settleScope(x router) (err error) {
	if c.period, err = parsePeriod(c.Args["period"]); err != nil {
		return err
	}
	if c.filter, err = x.tags.newFilter(c.Args); err != nil {
		return err
	}
	c.onTopic = search.Matcher(c.Args["about"])
	c.rooms = c.Findings.Rooms
	if c.Args["room"] != "" {
		if c.rooms, err = x.rooms.resolve(c.Args["room"]); err != nil {
			return err
		}
		c.Args["room"] = strings.Join(roomIDs(c.rooms), ",")
	}
	c.chosen = map[*classify.Room]bool{}
	for _, room := range c.rooms {
		c.chosen[room] = true
	}
	if c.period.first != 0 && !slices.ContainsFunc(c.rooms, func(room *classify.Room) bool { return room.AsOf >= c.period.first }) {
		c.sayf("The data stops before that period, at %s.", asOf(c.rooms))
	}
	if c.filter.state != "" && slices.ContainsFunc(c.rooms, lacksStates) {
		c.notef("The corpus does not say whether some threads are closed. They count as open.")
	}
	return nil
}

func lacksStates(room *classify.Room) bool {
	return slices.ContainsFunc(room.Threads, func(t corpus.Thread) bool {
		return t.State == "" && t.Kind != corpus.Chat && t.Kind != corpus.Release
	})
}

// noteMissingData says what could make a list shorter than the truth.
func (c *call) noteMissingData() {
	t := c.totals()
	if n := t.IncompleteThreads; n > 0 {
		c.notef("%s not read completely, and may be missing here.", words.Count(n, "thread")+words.Agree(n, " was", " were"))
	}
	if t.Timed == 0 && t.Reactions > 0 {
		c.notef("These reactions have no times, so nothing that rests on their timing can be found.")
	}
	c.noteUnread()
}

func (c *call) noteUnread() {
	if unread := lists.Filter(c.rooms, func(room *classify.Room) bool { return room.Unread > 0 }); unread != nil {
		c.notef("The fetch of %s has not reached every thread yet.", roomTitles(unread))
	}
}

func (c *call) sayf(format string, args ...any) {
	c.Sentences = append(c.Sentences, fmt.Sprintf(format, args...))
}

func (c *call) notef(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// keeps reports whether a message is in the chosen rooms, threads and period, and on the topic.
func (c *call) keeps(p classify.Place) bool {
	return c.period.holds(p.Message.At, p.Room.AsOf) && c.concerns(p)
}

func (c *call) concerns(p classify.Place) bool { return c.chosen[p.Room] && c.fits(p) }

// fits reports whether a message is in the chosen threads and on the topic, whatever its room.
func (c *call) fits(p classify.Place) bool {
	if !c.filter.keeps(p.Thread) {
		return false
	}
	return c.Args["about"] == "" || c.onTopic(report.ThreadTitle(p.Thread)+" "+strings.Join(p.Thread.Labels, " ")+" "+p.Message.Text)
}

// where words the rooms, the threads and the topic, to follow a noun.
func (c *call) where() string {
	text := " in " + words.Count(len(c.rooms), "room")
	if len(c.rooms) == 1 || (c.Args["room"] != "" && len(c.rooms) <= 3) {
		text = " in " + roomTitles(c.rooms)
	}
	if threads := c.filter.describe(); threads != "" {
		text = " among " + threads + text
	}
	if about := c.Args["about"]; about != "" {
		return " about “" + words.Line(about, 80) + "”" + text
	}
	return text
}

// posted words the period as a limit on when messages were posted.
func (c *call) posted() string {
	if c.Args["period"] == "" {
		return ""
	}
	return ", among those posted " + c.period.describe(c.rooms)
}

// totals adds up the chosen rooms, as far as is needed to say why an answer is empty.
func (c *call) totals() classify.Totals {
	t := classify.Totals{Shapes: map[classify.Shape]int{}}
	for _, room := range c.rooms {
		t.Messages += room.Totals.Messages
		t.Reactions += room.Totals.Reactions
		t.Timed += room.Totals.Timed
		t.Shaped += room.Totals.Shaped
		t.IncompleteThreads += room.Totals.IncompleteThreads
		t.Shapes[classify.Unobserved] += room.Totals.Shapes[classify.Unobserved]
	}
	return t
}

// list makes the first of items the answer's rows. Fields are for scripts; the view, under its headings, is for people.
func list[T any](c *call, items []T, fields table.Fields[T], headings string, view func(T) []any) {
	c.Total = len(items)
	if limit := c.Args.number("limit"); limit > 0 {
		items = lists.Head(items, limit)
	}
	c.shown = len(items)
	c.data = fields.Table(items)
	c.view = table.Of(items, strings.Split(headings, ","), view)
}
