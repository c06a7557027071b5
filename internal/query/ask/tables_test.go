package ask

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/source/simulate"
)

func TestTables(t *testing.T) {
	opts := optionsFor(t, simulate.Sample())
	t.Run("each is whole through its tool", func(t *testing.T) {
		for _, name := range []string{"activity", "lists", "accounts", "similar", "groups", "areas", "shipped", "roadmap", "delivered"} {
			data, _ := report.Table(opts.Findings, name)
			a, _ := answer(t, opts, Request{Tool: name})
			if want := len(slices.Collect(data.Rows)); a.Total != want || want == 0 {
				t.Errorf("%s has %d rows, and its table %d", name, a.Total, want)
			}
		}
	})
	t.Run("filters keep what they say", func(t *testing.T) {
		_, every := answer(t, opts, Request{Tool: "shipped", Args: everyRow})
		for _, c := range []struct {
			name, value string
			keep        func(row) bool
		}{
			{"room", "tidepool", func(r row) bool { return r["channel"] == "fictional/tidepool" }},
			{"label", "bug", func(r row) bool { return slices.Contains(r["labels"].([]any), "bug") }},
			{"period", "2026-07..2026-09", func(r row) bool { return r["quarter"] == "2026-Q3" }},
			{"where", "votes>=5,quarter=2026-Q3", func(r row) bool { return r["votes"].(float64) >= 5 && r["quarter"] == "2026-Q3" }},
		} {
			_, rows := answer(t, opts, Request{Tool: "shipped", Args: Args{c.name: c.value, "limit": "0"}})
			want := column(lists.Filter(every, c.keep), "thread_id")
			if len(want) == 0 || len(want) == len(every) || !slices.Equal(column(rows, "thread_id"), want) {
				t.Errorf("%s %s: %d rows, want %d of %d", c.name, c.value, len(rows), len(want), len(every))
			}
		}
	})
	t.Run("a room's lists are its own", func(t *testing.T) {
		part := report.Part{Rooms: []string{"fictional/tidepool"}}
		a, _ := answer(t, opts, Request{Tool: "lists", Args: Args{"room": "tidepool"}})
		if want := len(report.Listed(part.Find(opts.Findings))); a.Total != want || want == 0 {
			t.Errorf("%d rows, want %d", a.Total, want)
		}
	})
	t.Run("a filter that does not fit is refused", func(t *testing.T) {
		for name, value := range map[string]string{"state": "open", "period": "7d", "where": "votes>1", "sort": "votes", "columns": "votes"} {
			_, err := Ask(t.Context(), Request{Tool: "activity", Args: Args{name: value}}, opts)
			if misuse, ok := errors.AsType[Misuse](err); !ok || misuse.Param.Name != name {
				t.Errorf("%s gave %v", name, err)
			}
		}
	})
}

func TestNoQuestionReachesAToolWithoutPhrases(t *testing.T) {
	x := routingFixture()
	for question, want := range map[string]string{"most liked posts": toolPopular, "liked": toolPopular, "talk": toolSearch} {
		if got := x.route(question, "").tool; got != want {
			t.Errorf("%q went to %s, want %s", question, got, want)
		}
	}
	for _, tool := range lists.Filter(Tools, func(tool *Tool) bool { return strings.HasPrefix(tool.Example, "--tool") }) {
		if x.route(tool.Name, "").tool == tool.Name {
			t.Errorf("a question reached %s", tool.Name)
		}
	}
}
