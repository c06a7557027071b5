package api

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Field is one part of a query. Many go in one request, each under an alias.
type Field struct {
	// Path leads from the root to what is wanted, as in
	// {"node(id:$id)", "... on Issue", "comments(first:$size)"}.
	Path []string
	Vars map[string]any
	Type reflect.Type // the struct that githubv4 selects and fills at the end of the path
	// Respell gives the query's text for members of Type, by name, in place of
	// their tags. "" leaves a member out.
	Respell map[string]string
}

// An Answer is a pointer to a filled [Field.Type], or the reason for its lack.
type Answer struct {
	Value any
	Err   error
}

type rateLimit struct{ Cost, Remaining int }

var variablePattern = regexp.MustCompile(`\$\w+`)

// Query asks for all the fields in one request, and answers them in order.
// It does not retry an [ErrServer].
func (c *Client) Query(ctx context.Context, fields []Field) ([]Answer, error) {
	members := []reflect.StructField{{Name: "RateLimit", Type: reflect.TypeFor[*rateLimit]()}}
	variables := map[string]any{}
	for i, f := range fields {
		suffix := strconv.Itoa(i)
		members = append(members, f.member(suffix))
		for name, value := range f.Vars {
			variables[name+suffix] = value
		}
	}
	query := reflect.New(reflect.StructOf(members))
	c.transport.problems = nil
	err := c.graphQL.Query(ctx, query.Interface(), variables)
	if limit := query.Elem().Field(0).Interface().(*rateLimit); limit != nil {
		c.transport.cost.Points += limit.Cost
		c.transport.cost.PointsLeft = limit.Remaining
	}
	if err != nil && len(c.transport.problems) == 0 {
		return nil, c.explainQuery(ctx, err)
	}
	// githubv4 returns the reply's own errors unless it could not decode the data.
	if err != nil && err.Error() != c.transport.problems[0].Message {
		return nil, c.explainQuery(ctx, err)
	}
	answers := make([]Answer, len(fields))
	for i, f := range fields {
		answers[i] = f.answer(query.Elem().Field(i + 1))
	}
	empty := len(fields) > 0 && !slices.ContainsFunc(answers, func(a Answer) bool { return a.Value != nil })
	if err := c.assignProblems(answers); err != nil {
		return nil, err
	}
	if empty && len(c.transport.problems) == 0 {
		return nil, errNoData
	}
	return answers, nil
}

var errNoData = fmt.Errorf("%w: it sent neither data nor a reason", ErrServer)

// member builds the nested struct that githubv4 turns into the field's text.
// Objects are pointers, since githubv4 decodes null into an empty struct.
func (f Field) member(suffix string) reflect.StructField {
	inner := f.selection()
	for i := len(f.Path) - 1; ; i-- {
		step := variablePattern.ReplaceAllString(f.Path[i], "${0}"+suffix)
		if !strings.HasPrefix(step, "...") {
			inner = reflect.PointerTo(inner)
		}
		if i == 0 {
			step = "f" + suffix + ":" + step
		}
		member := reflect.StructField{Name: "F" + suffix, Type: inner, Tag: reflect.StructTag("graphql:" + strconv.Quote(step))}
		if i == 0 {
			return member
		}
		inner = reflect.StructOf([]reflect.StructField{member})
	}
}

func (f Field) answer(v reflect.Value) Answer {
	for i := range f.Path {
		if v = reflect.Indirect(v); !v.IsValid() {
			return Answer{Err: errNoData}
		}
		if i < len(f.Path)-1 {
			v = v.Field(0)
		}
	}
	return Answer{Value: f.value(v)}
}

// assignProblems gives each of the reply's errors to the field that it is
// about, and returns any that condemns the whole reply.
func (c *Client) assignProblems(answers []Answer) error {
	for _, p := range c.transport.problems {
		message := c.transport.quote(p.Message)
		field := p.field()
		switch {
		case p.Type == "RESOURCE_LIMITS_EXCEEDED", p.Type == "MAX_NODE_LIMIT_EXCEEDED":
			return fmt.Errorf("%w: %s", ErrServer, message)
		case p.Extensions.Code == "validationTimeout", strings.Contains(p.Message, "Timeout on validation"):
			return fmt.Errorf("%w: %s", ErrTooManyParts, message)
		case field < 0 && errors.Is(p.kind(), ErrForbidden):
			return fmt.Errorf("%w: %s", ErrScope, message)
		case field < 0 || field >= len(answers):
			return fmt.Errorf("%w: %s", p.kind(), message)
		case answers[field].Value != nil && (errors.Is(p.kind(), ErrNotFound) || errors.Is(p.kind(), ErrForbidden)):
			// A part of the answer, such as one account or comment, is out of reach.
			// It is null, which readers allow for, and the rest is good.
			if name, isField := p.Path[len(p.Path)-1].(string); isField && errors.Is(p.kind(), ErrForbidden) {
				c.refusals[name]++
			}
		default:
			answers[field] = Answer{Err: fmt.Errorf("%w: %s", p.kind(), message)}
		}
	}
	return nil
}

func (p problem) field() int {
	if len(p.Path) > 0 {
		if i, err := strconv.Atoi(strings.TrimPrefix(fmt.Sprint(p.Path[0]), "f")); err == nil {
			return i
		}
	}
	return -1
}

func (p problem) kind() error {
	switch {
	case p.Type == "NOT_FOUND":
		return ErrNotFound
	case p.Type == "FORBIDDEN", p.Type == "INSUFFICIENT_SCOPES":
		return ErrForbidden
	case p.Type == "" && p.Extensions.Code != "":
		return ErrRejected
	}
	return ErrServer
}

// explainQuery words an error that came with no GraphQL problems.
func (c *Client) explainQuery(ctx context.Context, err error) error {
	switch cause := unwrapURL(err); {
	case ctx.Err() != nil:
		return ctx.Err()
	case !errors.Is(cause, err):
		return cause
	case strings.HasPrefix(err.Error(), "non-200"):
		return fmt.Errorf("%w at %s: %s; check --api-url", ErrRejected, c.transport.Server.graphQL, c.transport.quote(err.Error()))
	}
	return fmt.Errorf("%w: its reply could not be read (%s)", ErrServer, c.transport.quote(err.Error()))
}

// Ping returns nil if the server answers the smallest of queries.
func (c *Client) Ping(ctx context.Context) error {
	var err error
	pauses := NewBackOff()
	for range 3 {
		if _, err = c.Query(ctx, nil); !errors.Is(err, ErrServer) {
			return err
		}
		if err := c.Pause(ctx, pauses); err != nil {
			return err
		}
	}
	return err
}
