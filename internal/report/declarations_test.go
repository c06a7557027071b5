package report

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/report/table"
	"github.com/reactions/reactions/internal/source/simulate"
)

func TestEveryKindLinksToThePartOfTheMethodThatDefinesIt(t *testing.T) {
	method, err := os.ReadFile("../../templates/method.md")
	if err != nil {
		t.Fatal(err)
	}
	sections := map[string]string{}
	for _, section := range strings.Split(strings.ToLower(string(method)), "\n## ")[1:] {
		heading, _, _ := strings.Cut(section, "\n")
		sections[strings.ReplaceAll(heading, " ", "-")] = section
	}
	for _, kind := range Kinds {
		// The stem of the kind's name: "closed", "split", "burst".
		if name := strings.TrimSuffix(kind.ID, "s"); !strings.Contains(sections[kind.Method], name) {
			t.Errorf("the method's part %q says nothing of %q", kind.Method, name)
		}
	}
}

func TestEveryCellHasItsColumnsType(t *testing.T) {
	f, err := classify.Analyze(simulate.Sample(), classify.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	for _, declared := range Tables {
		filled := declared.Of(f)
		if names := filled.Names(); len(slices.Compact(slices.Sorted(slices.Values(names)))) != len(names) {
			t.Errorf("%s repeats a column: %v", declared.Name, names)
		}
		for row := range filled.Head(500).Rows {
			for i, column := range filled.Columns {
				x, isNumber := row[i].(float64)
				bounded := column.Type == table.TypeShare || column.Type == table.TypeProbability
				if column.Meaning == "" || math.IsNaN(x) || math.IsInf(x, 0) || (isNumber && bounded && (x < 0 || x > 1)) {
					t.Fatalf("%s.%s, a %s that means %q, holds %v", declared.Name, column.Name, column.Type, column.Meaning, row[i])
				}
			}
		}
	}
}
