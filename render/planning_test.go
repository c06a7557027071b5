package render

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
)

// planningPages draws only the sections about planning, whose threads then link to their sources.
func planningPages(t *testing.T, c *corpus.Corpus) map[string]string {
	t.Helper()
	var mu sync.Mutex
	files := map[string]string{}
	b := &builder{Report: prepare(c)}
	b.rooms = b.Rooms
	b.out = func(path string, write func(io.Writer) error) error {
		var content strings.Builder
		err := write(&content)
		mu.Lock()
		defer mu.Unlock()
		files[path] = content.String()
		return err
	}
	var p plan
	for _, section := range []func(*plan){b.planRoadmap, b.planShipped, b.planAreas} {
		section(&p)
	}
	b.threads = chooseThreadPages(nil, 0)
	if err := b.loadTemplates(); err != nil {
		t.Fatal(err)
	}
	if err := runAll(p.jobs); err != nil {
		t.Fatal(err)
	}
	return files
}

// expectPages takes, for each page, what it must hold, and after a "!" what it must not. A page with neither must be left out.
func expectPages(t *testing.T, files map[string]string, want map[string][]string) {
	t.Helper()
	for name, parts := range want {
		page, exists := files[name]
		if exists != (len(parts) > 0) {
			t.Errorf("%s exists: %v", name, exists)
		}
		for _, part := range parts {
			if text, banned := strings.CutPrefix(part, "!"); exists && strings.Contains(page, text) == banned {
				t.Errorf("%s fails %q", name, part)
			}
		}
	}
}

func TestTheSampleShowsAreasARoadmapAndWhatShipped(t *testing.T) {
	expectPages(t, planningPages(t, simulate.Sample()), map[string][]string{
		"areas.html":                {"Demand is rising in “area/remote”, and falling in “area/themes”", "A-query", "component: axes", "!>bug<"},
		"roadmap.html":              {`id="wanted"`, `id="planned"`, `id="in_progress"`, `id="shipped"`, `id="declined"`, "A maintainer, "},
		"shipped.html":              {"2 follow-ups hold 4", "This now saves half-written files", "Of the 20 most wanted issues", "By release"},
		"drafts/shipped-2026-q4.md": {"Search inside archives", "This data is simulated"},
	})
}

func TestAChatHasNoPagesForPlanning(t *testing.T) {
	c := simulate.Corpus(2500, 2)
	c.Rooms = slices.DeleteFunc(c.Rooms, func(r corpus.Room) bool { return r.Threads[0].Kind != corpus.Chat })
	if files := planningPages(t, c); len(c.Rooms) != 1 || len(files) > 0 || (&builder{Report: prepare(c)}).hasWantedPage() {
		t.Errorf("%d rooms have %d files", len(c.Rooms), len(files))
	}
}

func TestPlanningPagesClaimNoMoreThanRealDataHolds(t *testing.T) {
	noTrend := []string{"!<svg class", "!voted in the last", "!rising"}
	for name, want := range map[string]map[string][]string{
		"github": {"areas.html": nil, "roadmap.html": nil, "shipped.html": nil},
		"rust": {
			"areas.html":   append(noTrend, "votes have times", "A-diagnostics", "!E-easy", "!C-enhancement"),
			"roadmap.html": {`id="wanted"`, "!Of the 20 most wanted", "!revised coercion rules"},
			"shipped.html": {"have no times", "!Of the 20 most wanted"},
		},
		"gui": {
			"areas.html":   append(noTrend, "holds no reactions", "Wallet", "!Needs rebase", "!>Bug<"),
			"roadmap.html": {"holds no reactions", `id="in_progress"`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, err := file.Read(t.Context(), testkit.Shared(t, "real/"+name+".json.gz"))
			if err != nil {
				t.Fatal(err)
			}
			expectPages(t, planningPages(t, c), want)
		})
	}
}

func TestADraftMentionsNoOneAndLeavesNoBackReference(t *testing.T) {
	c := simulate.Sample()
	for i := range c.Rooms {
		room := &c.Rooms[i]
		room.Name = "@team #7"
		for j := range room.Threads {
			room.Threads[j].Title = "@everyone <!channel> #12 GH-3 https://github.com/o/r/issues/5 www.a.org ](x)" + strings.Repeat(" &<", 900)
			room.Threads[j].URL = []string{"https://github.com/o/r/issues/1", "https://git.example.org/o/r/pull/2"}[j%2]
		}
	}
	f := prepare(c).Findings
	released := f.Shipments()[slices.IndexFunc(f.Shipments(), func(s *classify.Shipment) bool { return s.Release.Thread != nil })]
	for _, draft := range []report.Draft{report.SinceDraft(f, 1), report.ReleaseDraft(f, released.Release.Thread)} {
		text := draft.Markdown()
		if found := regexp.MustCompile(`@\w|#\d|GH-\d|//github\.com|git\.example|www\.|<!|[^\\]\]\(x`).FindString(text); found != "" {
			t.Errorf("the draft holds %q", found)
		}
		if len(text) > 65000 || len(draft.Shipments) == 0 {
			t.Errorf("%d bytes for %d requests", len(text), len(draft.Shipments))
		}
	}
}

func TestMilestonesStandInTheOrderOfTheirNames(t *testing.T) {
	want := []string{"Next release", "1.9", "v1.10", "2.0", "Next major release", "Backlog"}
	if !slices.IsSortedFunc(want, func(a, b string) int { return strings.Compare(milestoneOrder(a), milestoneOrder(b)) }) {
		t.Errorf("%v are out of order", want)
	}
}
