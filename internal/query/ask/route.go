package ask

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
)

// A router reads questions about one corpus.
type router struct {
	findings *classify.Findings
	rooms    roomIndex
	tags     tagIndex
}

func newRouter(f *classify.Findings) router {
	return router{f, newRoomIndex(f.Rooms), newTagIndex(f.Rooms)}
}

// A routing is what the rules made of a question.
type routing struct {
	tool     string
	args     Args
	notes    []string
	fellBack bool // no tool fits, so it goes to search
	// The question names a room or a label that the corpus lacks.
	unknownRoom, unknownLabel string
}

const (
	searchVerb     = `search(?: for)?|grep(?: for)?|look up`
	aboutOnePerson = `what (does|did|has) \S+( \S+)? (liked?|prefer(red)?|approved?|react(ed)? to)`
	topicMarker    = `(?:about|over(?: the)?|regarding|concerning|mention(?:ing|s)?|involving|containing|related to|to do with|` +
		`on the (?:subject|topic) of) (.+)`
)

// route reads a question. With a tool already chosen, it only reads arguments.
func (x router) route(question, tool string) routing {
	if tool != "" && strings.TrimSpace(question) == "" {
		return routing{tool: tool, args: Args{}}
	}
	if tool == toolPreferences {
		return routing{tool: tool, args: Args{"person": strings.TrimSpace(question)}}
	}
	q := newReading(question)
	if v := q.takeMessage(x.findings); v != nil && (tool == "" || tool == toolShapes) {
		note := words.Line(v.Message.ID, 100) + " has the shape " + string(v.Shape) + ". " + v.Explanation()
		q.takeScope(x.rooms, x.findings.AsOf)
		q.takeLimit()
		q.args["shape"] = string(v.Shape)
		return routing{tool: toolShapes, args: q.args, notes: []string{note}}
	}
	q = newReading(question)
	verb := pattern(searchVerb).FindString(q.text)
	if verb != "" && strings.HasPrefix(q.text, verb) && (tool == "" || tool == toolSearch) {
		q.text = q.text[len(verb)-1:]
		tool = toolSearch
	}
	q.takeScope(x.rooms, x.findings.AsOf)
	if tool != toolSearch {
		if r, ok := x.chooseTool(q.clone(), tool); ok {
			return r
		}
	}
	r := routing{tool: toolSearch, args: q.args, fellBack: tool == ""}
	if limit := q.take(`(?:top|limit(?: to)?) ` + count); limit != nil {
		r.args["limit"] = countOf(limit[1])
	}
	r.args["query"] = cmp.Or(q.rest(), strings.TrimSpace(question))
	if r.fellBack && pattern(aboutOnePerson).MatchString(q.whole) {
		r.notes = []string{"For what one person reacted to, use --tool preferences --person NAME."}
	}
	return r
}

// chooseTool looks before any topic first, so that "cascades about split panes"
// asks for no splits. Failing that, "about" may not have begun a topic at all.
func (x router) chooseTool(q *reading, forced string) (routing, bool) {
	q.takeMinimums()
	head := q.clone()
	topic := head.take(topicMarker)
	if topic != nil {
		head.args["about"] = strings.Join(unknownWords(topic[1]), " ")
		if best := x.bestFit(head, forced); best != nil {
			return best.routing(), true
		}
	}
	best := x.bestFit(q, forced)
	if best == nil {
		return routing{}, false
	}
	if _, after, found := strings.Cut(best.text, " about "); found && len(best.unknown) > 0 {
		best.args["about"] = strings.Join(unknownWords(after), " ")
		best.unknown = nil
	}
	return best.routing(), true
}

// A fit is a question as one tool reads it.
type fit struct {
	*reading
	tool     *Tool
	sure     int // words that its sure phrases matched
	hinted   int
	unknown  []string
	excluded []string // shapes
}

// bestFit returns the reading that leaves the fewest words unexplained, and
// then the one with the longest phrases, or nil if no tool fits.
func (x router) bestFit(q *reading, forced string) *fit {
	q.takeRooms(x.rooms, true)
	q.takeLabels(x.tags, false)
	q.takeLimit()
	excluded := q.takeExcludedShapes()
	var fits []*fit
	for _, tool := range Tools {
		if (forced != "" && tool.Name != forced) || (forced == "" && tool.phrases == nil) {
			continue
		}
		f := &fit{reading: q.clone(), tool: tool, excluded: excluded}
		f.takePhrases()
		implied := (tool.Name == toolShapes && excluded != nil) || (tool.Name == toolPopular && (q.hasMinimum() || q.saidTop))
		if forced == "" && f.sure+f.hinted == 0 && !implied {
			continue
		}
		f.takeFilters(x.tags)
		if tool.takes("order") {
			f.takeOrder(tool.ranked)
		}
		f.unknown = unknownWords(f.text)
		if forced != "" || f.sure > 0 || len(f.unknown) == 0 {
			fits = append(fits, f)
		}
	}
	if len(fits) == 0 {
		return nil
	}
	return slices.MinFunc(fits, func(a, b *fit) int {
		return cmp.Or(cmp.Compare(len(a.unknown), len(b.unknown)), cmp.Compare(b.sure, a.sure), cmp.Compare(b.hinted, a.hinted))
	})
}

// takePhrases takes the tool's phrases out of the question. Its later ones see
// only the words that its earlier ones left.
func (f *fit) takePhrases() {
	for _, group := range f.tool.phrases {
		sure := f.takeEvery(group.Sure)
		hinted := f.takeEvery(group.Hints)
		f.sure += sure
		f.hinted += hinted
		switch arg := f.tool.narrowedBy; {
		case group.Only == "" || sure+hinted == 0:
		case f.args[arg] == "":
			f.args[arg] = group.Only
		case paramNamed(arg).several && !strings.Contains(group.Only, ","):
			f.args[arg] += "," + group.Only
		}
	}
}

func (f *fit) routing() routing {
	r := routing{tool: f.tool.Name, args: f.args, notes: f.notes}
	if f.tool.Name == toolShapes && f.excluded != nil {
		shapes := shapeNames[:len(shapeNames)-1] // unobserved is the lack of a shape
		if f.args["shape"] != "" {
			shapes = strings.Split(f.args["shape"], ",")
		}
		r.args["shape"] = strings.Join(lists.Filter(shapes, func(shape string) bool { return !slices.Contains(f.excluded, shape) }), ",")
	}
	// An answer about everything would pass for one about the part that was meant.
	for _, word := range f.unknown {
		switch {
		case f.follows(word, labelMarkers...):
			r.unknownLabel = word
		case strings.HasPrefix(word, "#"), strings.Count(word, "/") == 1, f.follows(word, "in", "in the"):
			r.unknownRoom = word
		}
	}
	if len(f.unknown) > 0 {
		unread := words.Line(strings.Join(f.unknown, " "), 100)
		r.notes = append(r.notes, "No rule reads “"+unread+"”, so it was not used. To narrow by topic, ask with \"about …\".")
	}
	maps.DeleteFunc(r.args, func(_, value string) bool { return value == "" })
	return r
}

func unknownWords(text string) []string {
	return lists.Filter(strings.Fields(text), func(word string) bool { return word != taken && !isFiller(word) })
}
