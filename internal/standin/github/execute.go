package github

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
)

// An object is a GraphQL object. Its resolver returns a scalar, an *object, a
// []any of those, nil, a failure, or unknown{}.
type object struct {
	typeName string
	resolve  func(field string, args arguments) any
}

// A failure is a null with an entry in the reply's errors.
type failure struct{ kind, message string }

// unknown is a field that the schema has and the stand-in does not.
type unknown struct{}

func notFound(format string, args ...any) failure {
	return failure{"NOT_FOUND", "Could not resolve to " + fmt.Sprintf(format, args...) + "."}
}

// record returns an object whose fields are fixed.
func record(typeName string, values fields) *object {
	return &object{typeName, func(field string, _ arguments) any {
		if value, ok := values[field]; ok {
			return value
		}
		return unknown{}
	}}
}

// An execution answers one query.
type execution struct {
	*Server
	query    *query
	fault    Fault
	path     []any
	problems []fields
}

func (s *Server) serveQuery(w http.ResponseWriter, q *query, fault Fault) {
	switch {
	case q.rejection != nil:
		s.t.Errorf("the stand-in GitHub rejected a query: %v", q.rejection["message"])
		writeErrors(w, q.rejection)
		return
	case s.quota.limit > 0 && s.quota.remaining() == 0:
		s.usage.Refused++
		s.refuse(w, RateLimited)
		return
	}
	s.charge(q.points())
	s.writeQuota(w, "graphql", s.quota.remaining())
	e := &execution{Server: s, query: q, fault: fault}
	data := fields{}
	e.selectInto(data, e.root(), q.operation.SelectionSet)
	e.spoil(data)
	reply := fields{"data": data}
	if e.problems != nil {
		reply["errors"] = e.problems
	}
	writeJSON(w, http.StatusOK, reply)
}

// spoil applies the faults that take one top-level field away.
func (e *execution) spoil(data fields) {
	for _, selection := range e.query.operation.SelectionSet {
		f, ok := selection.(*ast.Field)
		if !ok || f.Name == "rateLimit" {
			continue
		}
		e.path = []any{f.Alias}
		switch e.fault {
		case ResourceLimits:
			data[f.Alias] = e.complete(failure{"RESOURCE_LIMITS_EXCEEDED", "Resource limits for this query exceeded."}, f)
		case ForbiddenField:
			data[f.Alias] = e.complete(failure{"FORBIDDEN", "Resource not accessible by integration"}, f)
		case NullField:
			data[f.Alias] = nil
		}
		return
	}
}

func (e *execution) selectInto(out fields, o *object, selections ast.SelectionSet) {
	for _, selection := range selections {
		switch s := selection.(type) {
		case *ast.InlineFragment:
			if o.is(s.TypeCondition) {
				e.selectInto(out, o, s.SelectionSet)
			}
		case *ast.FragmentSpread:
			if o.is(s.Definition.TypeCondition) {
				e.selectInto(out, o, s.Definition.SelectionSet)
			}
		case *ast.Field:
			if s.Name == "__typename" {
				out[s.Alias] = o.typeName
				continue
			}
			var args arguments
			if len(s.Definition.Arguments) > 0 {
				args = s.ArgumentMap(e.query.variables)
			}
			e.path = append(e.path, s.Alias)
			out[s.Alias] = e.complete(o.resolve(s.Name, args), s)
			e.path = e.path[:len(e.path)-1]
		}
	}
}

func (o *object) is(condition string) bool {
	return condition == "" || condition == o.typeName || slices.Contains(schema().Types[o.typeName].Interfaces, condition)
}

func (e *execution) complete(value any, f *ast.Field) any {
	switch v := value.(type) {
	case *object:
		if v == nil {
			return nil
		}
		out := fields{}
		e.selectInto(out, v, f.SelectionSet)
		return out
	case []any:
		list := make([]any, len(v))
		for i := range v {
			e.path = append(e.path, i)
			list[i] = e.complete(v[i], f)
			e.path = e.path[:len(e.path)-1]
		}
		return list
	case failure:
		e.problems = append(e.problems, fields{"type": v.kind, "message": v.message, "path": slices.Clone(e.path)})
		return nil
	case unknown:
		e.t.Errorf("the stand-in GitHub does not serve %s.%s", f.ObjectDefinition.Name, f.Name)
		return nil
	}
	return value
}
