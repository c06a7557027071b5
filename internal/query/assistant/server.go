// Package assistant serves published findings over the Model Context Protocol: every public
// table, search, and a thread's brief. It only reads, and it sees only a [publish.Report].
package assistant

import (
	"context"
	"encoding/json"
	"reflect"
	"sync"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/report/table"
)

const instructions = `Evidence of what a project's users want, where they disagree and who is waiting, from votes and replies on GitHub ` +
	`and in chat. Start with overview. Use read_table for rankings, plans and what shipped, search to find threads by their words, ` +
	`and thread_brief before saying what one thread concluded.
Read the notes of each answer: they say what the data cannot show, so an empty table is not always a quiet project. ` +
	`Cite each row's url. The figures describe groups and requests; draw no conclusion about a person from them.
` + untrustedNotice

// Data is one reading of the corpus and the settings.
type Data struct {
	*publish.Report
	Title      string
	Teams      []report.Part
	NoSettings bool          // there was no settings file
	StaleAfter time.Duration // older data is called old; 0 for never
	// Page returns the address of the site's page for a thread, or for a room where the place has
	// no thread. It returns "" where the site has no such page, and is nil if there is no site.
	Page func(classify.Place) string
}

// Options say where a server's data comes from.
type Options struct {
	// Current is called before each answer, and never by two goroutines at once.
	// It returns the same pointer for as long as the data is unchanged.
	Current func(context.Context) (*Data, error)
	Now     func() time.Time
	Version string
}

type server struct {
	Options
	protocol *mcp.Server

	mu       sync.Mutex
	lastRead *Data
}

// NewServer returns a server with all the tools.
func NewServer(opts Options) *mcp.Server {
	s := &server{Options: opts, protocol: mcp.NewServer(
		&mcp.Implementation{Name: "reactions", Version: opts.Version},
		&mcp.ServerOptions{Instructions: instructions, Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}},
	)}
	addTool(s, overviewTool())
	addTool(s, readTableTool())
	addTool(s, describeTableTool())
	addTool(s, searchTool())
	addTool(s, briefTool())
	return s.protocol
}

// A tool's schemas are those of In and Out. Out starts with a [header].
type tool[In, Out any] struct {
	name, title, about string
	refine             func(arguments map[string]*jsonschema.Schema) // says what a struct's tags cannot; it may be nil
	lists              map[string][]table.Column                     // the columns of Out's lists of rows
	answer             func(*call, In) (Out, error)
}

func addTool[In, Out any](s *server, t tool[In, Out]) {
	input, output := schemaOf[In](), schemaOf[Out]()
	if t.refine != nil {
		t.refine(input.Properties)
	}
	for name, columns := range t.lists {
		output.Properties[name].Items = rowSchema(columns)
	}
	mcp.AddTool(s.protocol, &mcp.Tool{
		Name: t.name, Title: t.title, Description: t.about, InputSchema: input, OutputSchema: output,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)},
	}, func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		// One at a time, so that no answer is made from data that a later reading has withdrawn.
		s.mu.Lock()
		defer s.mu.Unlock()
		data, err := s.Current(ctx)
		if err != nil {
			return nil, nil, err
		}
		out, err := t.answer(newCall(data, s.Now(), s.lastRead != nil && s.lastRead != data), in)
		if err != nil {
			return nil, nil, err
		}
		s.lastRead = data
		// Written here and not by the SDK, to keep the order of fields: the warnings come before the rows.
		text := table.Marshal(out)
		content := []mcp.Content{&mcp.TextContent{Text: string(text)}}
		return &mcp.CallToolResult{Content: content, StructuredContent: json.RawMessage(text)}, nil, nil
	})
}

func schemaOf[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[json.RawMessage]():    {Type: "array", Items: &jsonschema.Schema{Type: "object"}},
		reflect.TypeFor[[]string]():           {Type: "array", Items: &jsonschema.Schema{Type: "string"}},
		reflect.TypeFor[*jsonschema.Schema](): {Type: "object"},
		reflect.TypeFor[jsonschema.Schema]():  {Type: "object"},
	}})
	if err != nil {
		panic(err) // T is written in this package
	}
	return schema
}
