package rows

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

// ConditionHelp explains a condition to whoever writes one.
const ConditionHelp = `A condition is a column, one of = != < <= > >= ~ (contains), and a value: "votes>=10", "title~crash". ` +
	`"|" separates alternatives: "stage=planned|in_progress". No value means an empty cell: "milestone=". Case is ignored. ` +
	`A time is compared as a year, month or day in UTC: "closed_at>=2026-04". A list matches if any of its entries does.`

var conditionForm = regexp.MustCompile(`(?s)^\s*(\w+)\s*(!=|<=|>=|==?|<|>|~)\s*(.*?)\s*$`)

// SplitConditions cuts text at each comma that a new condition follows.
func SplitConditions(text string) (conditions []string) {
	for part := range strings.SplitSeq(text, ",") {
		if n := len(conditions); n > 0 && !conditionForm.MatchString(part) {
			conditions[n-1] += "," + part
		} else if part != "" {
			conditions = append(conditions, part)
		}
	}
	return conditions
}

type condition struct {
	field    table.Field[Row]
	operator string
	values   []string // in lower case
}

func parseCondition(fields table.Fields[Row], text string) (*condition, error) {
	parts := conditionForm.FindStringSubmatch(text)
	if parts == nil {
		return nil, fmt.Errorf(`%.60q is not a condition; write one like "votes>=10" or "stage=planned"`, text)
	}
	field, err := column(fields, parts[1])
	if err != nil {
		return nil, err
	}
	c := &condition{field: field, operator: strings.Replace(parts[2], "==", "=", 1)}
	for value := range strings.SplitSeq(strings.ToLower(parts[3]), "|") {
		value = strings.TrimSpace(value)
		if n := len(value); n > 1 && value[0] == value[n-1] && (value[0] == '"' || value[0] == '\'') {
			value = value[1 : n-1]
		}
		if err := c.check(value); err != nil {
			return nil, fmt.Errorf("%.60q: %w", text, err)
		}
		c.values = append(c.values, value)
	}
	return c, nil
}

// check refuses a value that no cell could match, since an empty result would pass for a finding.
func (c *condition) check(value string) error {
	name, kind := c.field.Name, c.field.Type
	switch {
	case kind == table.TypeObject:
		return errors.New(name + " holds several numbers, and cannot be compared; choose another column")
	case value == "" && c.operator != "=" && c.operator != "!=":
		return errors.New("give a value after " + c.operator)
	case value == "" || kind == table.TypeText || kind == table.TypeList:
	case c.operator == "~":
		return errors.New("~ looks in text, and " + name + " holds none; use = or another comparison")
	case kind == table.TypeBoolean:
		if value != "true" && value != "false" {
			return errors.New(name + " is true or false")
		}
	case kind == table.TypeTime:
		fits := func(layout string) bool { _, err := time.Parse(layout, value); return err == nil }
		if !slices.ContainsFunc([]string{"2006", "2006-01", time.DateOnly}, fits) {
			return errors.New(name + " is a time; write 2026, 2026-03 or 2026-03-15")
		}
	default:
		if x, err := strconv.ParseFloat(value, 64); err != nil || math.IsNaN(x) {
			return errors.New(name + " is a number; write digits alone")
		}
	}
	return nil
}

func (c *condition) holds(r Row) bool {
	cell := c.field.Value(r)
	return slices.ContainsFunc(c.values, func(value string) bool { return c.matches(cell, value) }) != (c.operator == "!=")
}

func (c *condition) matches(cell any, value string) bool {
	if x, isNumber := numberIn(cell); isNumber {
		y, err := strconv.ParseFloat(value, 64)
		return err == nil && c.accepts(cmp.Compare(x, y))
	}
	texts := textsIn(cell)
	if value == "" {
		return len(texts) == 0
	}
	return slices.ContainsFunc(texts, func(text string) bool {
		text = strings.ToLower(text)
		switch {
		case c.operator == "~":
			return strings.Contains(text, value)
		case c.field.Type == table.TypeTime:
			text = text[:len(value)]
		case c.field.Name == "quarter" && text == "all" && strings.ContainsAny(c.operator, "<>"):
			return false // it is neither before nor after a quarter
		}
		return c.accepts(cmp.Compare(text, value))
	})
}

// accepts takes != for =, which holds then negates.
func (c *condition) accepts(order int) bool {
	return strings.Contains(c.operator, [...]string{"<", "=", ">"}[order+1])
}

// whyNone tells a misspelt value, or a column with nothing in it, from a true absence.
func (c *condition) whyNone(rows []Row) string {
	const named = 12
	if len(rows) == 0 || slices.ContainsFunc(rows, c.holds) {
		return ""
	}
	seen := map[string]bool{}
	for _, r := range rows {
		cell := c.field.Value(r)
		if _, isNumber := numberIn(cell); isNumber {
			return ""
		}
		for _, text := range textsIn(cell) {
			seen[text] = true
		}
	}
	switch {
	case len(seen) == 0:
		return "The column " + c.field.Name + " is empty in every row."
	case c.operator != "=" || c.field.Type == table.TypeTime || len(seen) > named:
		return ""
	}
	values := lists.Map(slices.Sorted(maps.Keys(seen)), func(text string) string { return "“" + words.Line(text, 60) + "”" })
	return "The column " + c.field.Name + " holds only " + words.List(values) + "."
}

func numberIn(cell any) (x float64, isNumber bool) {
	if n, isCount := cell.(int); isCount {
		return float64(n), true
	}
	x, isNumber = cell.(float64)
	return x, isNumber
}

// textsIn returns a cell that is no number as text, and nothing for an empty one.
func textsIn(cell any) []string {
	switch v := cell.(type) {
	case []string:
		return v
	case corpus.Time:
		return []string{timetext.Format(v)}
	case bool:
		return []string{strconv.FormatBool(v)}
	case string:
		if v != "" {
			return []string{v}
		}
	}
	return nil
}
