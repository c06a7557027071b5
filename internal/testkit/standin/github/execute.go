package github

import (
	"bytes"
	"encoding/json"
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

var forbidden = failure{"FORBIDDEN", "Resource not accessible by integration"}

// forbiddenObject is [forbidden] where an object is needed.
var forbiddenObject = &object{}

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
	out      bytes.Buffer
}

func (s *Server) serveQuery(w http.ResponseWriter, q *query, fault Fault) {
	s.checkVersion(q)
	switch {
	case q.rejection != nil:
		s.t.Errorf("the stand-in GitHub rejected a query: %v", q.rejection["message"])
		writeErrors(w, q.rejection)
		return
	case s.quirks.refusal(q) != nil:
		writeErrors(w, s.quirks.refusal(q))
		return
	case s.quota.limit > 0 && s.quota.remaining() == 0:
		s.usage.Refused++
		s.refuse(w, RateLimited)
		return
	}
	s.charge(q.points())
	s.writeQuota(w, "graphql", s.quota.remaining())
	e := &execution{Server: s, query: q, fault: fault}
	e.out.WriteString(`{"data":`)
	e.write(e.root(), &ast.Field{SelectionSet: q.operation.SelectionSet})
	if e.problems != nil {
		e.out.WriteString(`,"errors":`)
		e.write(e.problems, nil)
	}
	e.out.WriteByte('}')
	w.Header().Set("Content-Type", jsonType)
	_, _ = e.out.WriteTo(w) // a client may hang up
}

// spoil applies, once, the faults that take a top-level field away.
func (e *execution) spoil(value any) any {
	switch e.fault {
	case ResourceLimits:
		value = failure{"RESOURCE_LIMITS_EXCEEDED", "Resource limits for this query exceeded."}
	case ForbiddenField:
		value = forbidden
	case NullField:
		value = nil
	default:
		return value
	}
	e.fault = None
	return value
}

func (e *execution) writeFields(o *object, selections ast.SelectionSet) {
	for _, selection := range selections {
		switch s := selection.(type) {
		case *ast.InlineFragment:
			if o.is(s.TypeCondition) {
				e.writeFields(o, s.SelectionSet)
			}
		case *ast.FragmentSpread:
			if o.is(s.Definition.TypeCondition) {
				e.writeFields(o, s.Definition.SelectionSet)
			}
		case *ast.Field:
			e.separate()
			e.out.WriteString(`"` + s.Alias + `":`)
			e.path = append(e.path, s.Alias)
			e.write(e.resolve(o, s), s)
			e.path = e.path[:len(e.path)-1]
		}
	}
}

func (e *execution) resolve(o *object, f *ast.Field) any {
	if f.Name == "__typename" {
		return o.typeName
	}
	if slices.Contains(e.quirks.Forbidden, f.Name) {
		return forbidden
	}
	var args arguments
	if len(f.Definition.Arguments) > 0 {
		args = f.ArgumentMap(e.query.variables)
	}
	value := o.resolve(f.Name, args)
	if len(e.path) == 1 && f.Name != "rateLimit" && f.Name != "__type" {
		return e.spoil(value)
	}
	return value
}

func (o *object) is(condition string) bool {
	return condition == "" || condition == o.typeName || slices.Contains(schema().Types[o.typeName].Interfaces, condition)
}

// separate writes a comma, unless a list or an object has just been opened.
func (e *execution) separate() {
	if last := e.out.Bytes()[e.out.Len()-1]; last != '{' && last != '[' {
		e.out.WriteByte(',')
	}
}

// write adds a field's value to the reply, in the order of the query, as GitHub does.
func (e *execution) write(value any, f *ast.Field) {
	switch v := value.(type) {
	case *object:
		if v == nil {
			e.write(nil, f)
			return
		}
		if v == forbiddenObject {
			e.write(forbidden, f)
			return
		}
		e.out.WriteByte('{')
		e.writeFields(v, f.SelectionSet)
		e.out.WriteByte('}')
	case []any:
		e.out.WriteByte('[')
		for i := range v {
			e.separate()
			e.path = append(e.path, i)
			e.write(v[i], f)
			e.path = e.path[:len(e.path)-1]
		}
		e.out.WriteByte(']')
	case failure:
		e.problems = append(e.problems, fields{"type": v.kind, "message": v.message, "path": slices.Clone(e.path)})
		e.write(nil, f)
	case unknown:
		e.t.Errorf("the stand-in GitHub does not serve %s.%s", f.ObjectDefinition.Name, f.Name)
		e.write(nil, f)
	default:
		encoded, _ := json.Marshal(v) // scalars and problems cannot fail
		e.out.Write(encoded)
	}
}
