package assistant

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
)

type object = map[string]any

// A client checks each answer against its tool's schema.
type client struct {
	*testing.T
	session *mcp.ClientSession
	tools   []*mcp.Tool
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func recode[T any](value any) (decoded T) {
	return must(decoded, json.Unmarshal(must(json.Marshal(value)), &decoded))
}

func dataOf(c *corpus.Corpus) *Data {
	c.Normalize()
	return &Data{Report: must(publish.Prepare(c, classify.DefaultOptions(), publish.Options{IncludePrivate: true}))}
}

var sample = sync.OnceValue(func() *Data {
	data := dataOf(simulate.Sample())
	data.Teams = []report.Part{{Team: "Query Team", Labels: []string{"A-qu*"}, Rooms: []string{"*kestrel*"}}}
	return data
})

func connect(t *testing.T, data *Data) client {
	ours, theirs := mcp.NewInMemoryTransports()
	server := NewServer(Options{Current: func(context.Context) (*Data, error) { return data, nil }, Now: time.Now})
	must(server.Connect(t.Context(), ours, nil))
	session := must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), theirs, nil))
	t.Cleanup(func() { _ = session.Close() })
	return client{t, session, must(session.ListTools(t.Context(), nil)).Tools}
}

func (c client) try(tool string, args object) (*mcp.CallToolResult, string) {
	result := must(c.session.CallTool(c.Context(), &mcp.CallToolParams{Name: tool, Arguments: args}))
	return result, result.Content[0].(*mcp.TextContent).Text
}

func (c client) call(tool string, args object) object {
	c.Helper()
	result, text := c.try(tool, args)
	if result.IsError {
		c.Fatalf("%s %v: %s", tool, args, text)
	}
	c.validate(c.tools[slices.IndexFunc(c.tools, func(t *mcp.Tool) bool { return t.Name == tool })].OutputSchema, result.StructuredContent)
	return recode[object](json.RawMessage(text))
}

func (c client) validate(schema any, values ...any) {
	c.Helper()
	resolved := must(recode[*jsonschema.Schema](schema).Resolve(nil))
	for _, value := range values {
		if err := resolved.Validate(value); err != nil {
			c.Fatal(err)
		}
	}
}

func cells(rows any, column string) []any {
	return lists.Map(rows.([]any), func(row any) any { return row.(object)[column] })
}

func TestTheToolsAreFewAndOnlyRead(t *testing.T) {
	c := connect(t, sample())
	if len(c.tools) != 5 || slices.ContainsFunc(c.tools, func(t *mcp.Tool) bool { return !t.Annotations.ReadOnlyHint }) {
		t.Errorf("the tools are %v", c.tools)
	}
	if strings.Contains(string(must(json.Marshal(c.tools))), `"accounts"`) {
		t.Error("a tool offers the owner's table")
	}
	o := c.call("overview", nil)
	if o["simulated"] != true || !strings.Contains(o["notes"].([]any)[0].(string), "simulated") || o["teams"].([]any)[0] != "Query Team" ||
		len(o["rooms"].([]any)) != len(sample().Rooms) {
		t.Errorf("the overview is %v", o)
	}
}

func TestEveryPublicTableFitsItsSchema(t *testing.T) {
	for _, data := range []*Data{sample(), dataOf(&corpus.Corpus{})} {
		c := connect(t, data)
		c.call("overview", nil)
		for _, table := range report.PublicTables() {
			args := object{"table": table.Name}
			page, schema := c.call("read_table", args), c.call("describe_table", args)["schema"].(object)
			schema["additionalProperties"] = false
			c.validate(schema, page["rows"].([]any)...)
			if want := len(slices.Collect(table.Records(data.Findings))); page["total"] != float64(want) || page["notes"] == nil {
				t.Errorf("%s has %v rows, want %d; its notes are %v", table.Name, page["total"], want, page["notes"])
			}
		}
	}
}

func TestPagesAreShortAndHoldEachRowOnce(t *testing.T) {
	c := connect(t, sample())
	var got []any
	for args := (object{"table": "roadmap", "limit": 5000, "offset": 0}); args["offset"] != nil; {
		page := c.call("read_table", args)
		if size := len(must(json.Marshal(page["rows"]))); size > pageBytes {
			t.Errorf("a page has %d bytes", size)
		}
		got, args["offset"] = append(got, cells(page["rows"], "thread_id")...), page["next_offset"]
	}
	want := lists.Map(sample().Roadmap(), func(i *classify.RoadmapItem) any { return i.Thread.ID })
	if !slices.Equal(got, want) || len(want) <= mostRows {
		t.Errorf("got %d rows, want %d", len(got), len(want))
	}
}

func TestATeamSeesItsPart(t *testing.T) {
	c, team := connect(t, sample()), sample().Teams[0]
	want := lists.Filter(sample().Wanted, func(w *classify.Want) bool { return team.Keeps(w.Place) })
	page := c.call("read_table", object{"table": "wanted", "team": "query-team", "sort": "-votes", "columns": []string{"votes"}, "limit": 1})
	most := slices.MaxFunc(want, func(a, b *classify.Want) int { return a.Votes - b.Votes })
	if row := page["rows"].([]any)[0].(object); page["total"] != float64(len(want)) || row["votes"] != float64(most.Votes) || len(row) != 2 {
		t.Errorf("got %v; want %d rows, the first with %d votes", page, len(want), most.Votes)
	}
	areas := cells(c.call("read_table", object{"table": "areas", "team": "Query Team"})["rows"], "area")
	if len(areas) < 2 || !slices.Equal(slices.Compact(areas), []any{"A-query"}) {
		t.Errorf("its areas are %v", areas)
	}
}

func TestASlipIsAnErrorThatSaysWhatToDo(t *testing.T) {
	c := connect(t, sample())
	for _, slip := range []struct {
		tool string
		args object
		want string
	}{
		{"read_table", object{"table": "accounts"}, "roadmap"},
		{"read_table", object{"table": "wanted", "label": []string{"bugg"}}, `did you mean "bug"`},
		{"read_table", object{"table": "wanted", "labels": []string{"bug"}}, "labels"},
		{"read_table", object{"table": "wanted", "team": "docs"}, "the teams are Query Team"},
		{"read_table", object{"table": "wanted", "sort": "people"}, "momentum"},
		{"read_table", object{"table": "wanted", "offset": -1}, "minimum"},
		{"search", object{"query": " "}, "no word"},
		{"thread_brief", object{"thread": "#101"}, "several threads"},
		{"thread_brief", object{"thread": ""}, "no thread"},
	} {
		if result, text := c.try(slip.tool, slip.args); !result.IsError || !strings.Contains(text, slip.want) {
			t.Errorf("%s %v: got %.200s, want an error with %q", slip.tool, slip.args, text, slip.want)
		}
	}
}

func TestASearchLeadsToABriefOfOtherPeoplesText(t *testing.T) {
	const link = "https://git.example/acme/widget/issues/1"
	at := corpus.TimeOf(time.Date(2026, 1, 5, 0, 0, 0, 0, time.UTC))
	message := func(id, user, role, text string) corpus.Message {
		at = at.Add(time.Hour)
		return corpus.Message{ID: id, User: corpus.NameOf(user), Role: role, Text: text, At: at, Root: role == "none"}
	}
	opening := message("1", "ann", "none", "The night theme is too bright.\n<!-- unseen -->")
	opening.Reactions = []corpus.Reaction{{User: corpus.NameOf("bo"), Emoji: corpus.NameOf("+1"), At: at.Add(time.Minute)}}
	reply := message("2", "keeper", "owner", "It is planned for spring.")
	reply.URL = "file:///notes"
	issue := func(id, title, url string, messages ...corpus.Message) corpus.Thread {
		return corpus.Thread{ID: "acme/widget" + id, Kind: corpus.Issue, State: "open", Title: title, URL: url, Messages: messages}
	}
	threads := []corpus.Thread{
		issue("#1", "Darker\u200b night\U000e0041\U000e0042 theme", link, opening, reply),
		issue("#2", "Dim it", "", message("3", "cy", "none", "Please.")),
	}
	threads[1].State, threads[1].ClosedAt, threads[1].StateReason, threads[1].DuplicateOf = "closed", at, corpus.Duplicate, threads[0].ID
	c := connect(t, dataOf(&corpus.Corpus{Rooms: []corpus.Room{{ID: "acme/widget", Source: "github", FetchedAt: at, Threads: threads}}}))

	hit := c.call("search", object{"query": "bright themes"})["rows"].([]any)[0].(object)
	if hit["title"] != "Darker night theme" || hit["url"] != link || hit["standing"] != "open" || hit["votes"] != 2.0 {
		t.Errorf("the first hit is %v", hit)
	}
	for _, name := range []any{hit["thread_id"], link + "#issuecomment-2", "1", "ACME/widget#1"} {
		b := c.call("thread_brief", object{"thread": name})
		for _, want := range []struct {
			list, column string
			value        any
		}{
			{"thread", "opening", "The night theme is too bright. […]"}, {"quotes", "text", reply.Text}, {"quotes", "url", nil},
			{"related", "relation", "duplicate"}, {"findings", "kind", "wanted"},
		} {
			if got := cells(b[want.list], want.column); len(got) == 0 || got[0] != want.value {
				t.Errorf("%s: the %s of its %s is %q, want %q", name, want.column, want.list, got, want.value)
			}
		}
		marked := b["untrusted_text"].(object)["columns"].([]any)
		for _, column := range []any{"title", "labels", "opening", "text", "explanation"} {
			if !slices.Contains(marked, column) {
				t.Errorf("%s is not among the marked columns, %v", column, marked)
			}
		}
	}
}
