package github

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
)

const (
	maxPage  = 100
	maxIDs   = 100
	maxNodes = 500_000
)

//go:embed schema.graphql.gz
var packedSchema []byte

var schema = sync.OnceValue(func() *ast.Schema {
	packed, err := gzip.NewReader(bytes.NewReader(packedSchema))
	if err != nil {
		panic(err)
	}
	text, err := io.ReadAll(packed)
	if err != nil {
		panic(err)
	}
	return gqlparser.MustLoadSchema(&ast.Source{Input: string(text)})
})

// A query is a request that has been checked and priced.
type query struct {
	operation          *ast.OperationDefinition
	variables          fields
	openings, nodes    int
	aliases, timelines int
	uses               map[string]bool // fields and arguments, named as for [Server.Lack]
	rejection          fields          // why GitHub would not run it
}

func (q *query) reject(kind, format string, args ...any) {
	if q.rejection = (fields{"type": kind, "message": fmt.Sprintf(format, args...)}); kind == "" {
		delete(q.rejection, "type")
		q.rejection["extensions"] = fields{"code": "invalidQuery"}
	}
}

func parseQuery(body []byte) *query {
	q := &query{uses: map[string]bool{}}
	var request struct {
		Query     string
		Variables fields
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	if err := decoder.Decode(&request); err != nil {
		q.reject("", "Problems parsing JSON: %v", err)
		return q
	}
	var err error
	if q.operation, err = validOperation(request.Query); err != nil {
		q.reject("", "%v", err)
		return q
	}
	if q.variables, err = validator.VariableValues(schema(), q.operation, request.Variables); err != nil {
		q.reject("", "%v", err)
		return q
	}
	q.aliases = len(q.operation.SelectionSet) - strings.Count(request.Query, "rateLimit{")
	if q.price(q.operation.SelectionSet, 1); q.nodes > maxNodes {
		q.reject("MAX_NODE_LIMIT_EXCEEDED",
			"This query requests up to %d possible nodes which exceeds the maximum limit of 500,000.", q.nodes)
	}
	return q
}

// validated holds operations by their text, since many differ only in their variables.
var validated sync.Map

func validOperation(text string) (*ast.OperationDefinition, error) {
	if operation, ok := validated.Load(text); ok {
		return operation.(*ast.OperationDefinition), nil
	}
	document, problems := gqlparser.LoadQueryWithRules(schema(), text, nil)
	if len(problems) > 0 || len(document.Operations) != 1 {
		return nil, fmt.Errorf("not one valid operation: %s", problems.Error())
	}
	validated.Store(text, document.Operations[0])
	return document.Operations[0], nil
}

// points follows GitHub's formula.
func (q *query) points() int { return max(1, (q.openings+50)/100) }

// price counts how often each connection could be opened, given how often the
// selection that holds it could be. Every fragment counts, as does a connection
// that is only counted: if GitHub is kinder, the real cost is lower.
func (q *query) price(selections ast.SelectionSet, times int) {
	for _, selection := range selections {
		switch s := selection.(type) {
		case *ast.InlineFragment:
			q.price(s.SelectionSet, times)
		case *ast.FragmentSpread:
			q.price(s.Definition.SelectionSet, times)
		case *ast.Field:
			q.noteUse(s)
			q.price(s.SelectionSet, times*q.priceField(s, times))
		}
	}
}

// priceField returns how many objects the field could give.
func (q *query) priceField(f *ast.Field, times int) int {
	if len(f.SelectionSet) == 0 {
		return 1
	}
	args := arguments(f.ArgumentMap(q.variables))
	if ids := args.strings("ids"); ids != nil {
		if len(ids) > maxIDs {
			q.reject("ARGUMENT_LIMIT", "You may not provide more than 100 node ids; you provided %d.", len(ids))
		}
		return len(ids)
	}
	if !strings.HasSuffix(f.Definition.Type.Name(), "Connection") {
		return 1
	}
	size := max(args.number("first"), args.number("last"))
	switch {
	case args["first"] != nil && args["last"] != nil:
		q.reject("", "Passing both `first` and `last` to paginate the `%s` connection is not supported.", f.Name)
	case args["first"] == nil && args["last"] == nil:
		if only, ok := f.SelectionSet[0].(*ast.Field); !ok || len(f.SelectionSet) > 1 || only.Name != "totalCount" {
			q.reject("MISSING_PAGINATION_BOUNDARIES",
				"You must provide a `first` or `last` value to properly paginate the `%s` connection.", f.Name)
		}
	case size < 1 || size > maxPage:
		q.reject("EXCESSIVE_PAGINATION",
			"Requesting %d records on the `%s` connection is outside the limit of 1 to 100 records.", size, f.Name)
	}
	if f.Name == "timelineItems" {
		q.timelines += times
	}
	q.openings += times
	q.nodes += times * size
	return size
}

// arguments are a field's. An absent or null one reads as the zero value.
type arguments fields

func (a arguments) text(name string) string {
	text, _ := a[name].(string)
	return text
}

func (a arguments) number(name string) (n int) {
	if a[name] != nil {
		n, _ = strconv.Atoi(fmt.Sprint(a[name])) // validation has checked it
	}
	return n
}

func (a arguments) strings(name string) (texts []string) {
	list, _ := a[name].([]any)
	for _, item := range list {
		texts = append(texts, fmt.Sprint(item))
	}
	return texts
}

func (a arguments) object(name string) arguments {
	object, _ := a[name].(fields)
	return object
}
