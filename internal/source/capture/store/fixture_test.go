package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// copyFixture copies an invented capture as a version wrote it: 1 and 3 are of Slack, and 2 of Teams
// with a mirror. They are never made again, since they prove that files people have still open.
func copyFixture(t *testing.T, version int) string {
	t.Helper()
	content, err := os.ReadFile(fmt.Sprintf("testdata/v%d.db", version))
	must(t, err)
	path := filepath.Join(t.TempDir(), "capture.db")
	must(t, os.WriteFile(path, content, 0o600))
	return path
}

func TestVersion1Opens(t *testing.T) {
	path := copyFixture(t, 1)
	c, err := ReadCorpus(t.Context(), path, time.Now())
	must(t, err)
	room := c.Rooms[0]
	got := fmt.Sprintf("\n%s %s as of %s\n", room.ID, room.Name, room.FetchedAt.UTC().Format(time.DateTime))
	for _, g := range room.Gaps {
		got += fmt.Sprintf("%s from %s, open %t, backfilled %t\n", g.Reason, g.Start.UTC().Format(time.DateTime), g.End == 0, g.Backfilled)
	}
	for _, thread := range room.Threads {
		m := thread.Messages[0]
		got += fmt.Sprintf("%s: %.24s, %d reactions, %d replies, incomplete %t %t\n",
			m.UserName, m.Text, len(m.Reactions), len(thread.Messages)-1, m.Incomplete, thread.Incomplete)
	}
	const want = `
slack:C0EXAMPLE #example as of 2026-03-09 09:00:00
crash from 2026-03-06 13:00:00, open false, backfilled true
cold_start from 2026-03-06 19:00:00, open false, backfilled true
clean_shutdown from 2026-03-09 09:00:00, open true, backfilled false
example-2: From before the recorder, 2 reactions, 0 replies, incomplete true true
example-1: Release 2.0 is out, 7 reactions, 0 replies, incomplete false false
example-1: Notes from the planning , 5 reactions, 1 replies, incomplete false false
example-1: Proposal: drop the weekl, 6 reactions, 0 replies, incomplete false false
example-1: Let us rename the projec, 6 reactions, 0 replies, incomplete false false
example-1: Could someone review the, 2 reactions, 0 replies, incomplete false false
example-1: Posted just before the o, 5 reactions, 0 replies, incomplete false false
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("reading left files behind: %v", left)
	}

	recorder, err := Create(t.Context(), path, Slack, Recording)
	must(t, err)
	defer recorder.Close()
	s := testStore{recorder, t}
	now := s.start(TimeOf(room.FetchedAt.UTC().Add(time.Hour)))
	if s.apply(Resume{At: now}); !s.status(now).Listening {
		t.Error("a recorder cannot carry on in it")
	}
}

func openFixture(t *testing.T, version int) testStore {
	t.Helper()
	s, err := Create(t.Context(), copyFixture(t, version), "", Mirroring)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return testStore{s, t}
}

func (s testStore) tables() (statements []string) {
	must(s.t, s.read(s.t.Context(), func(t *tx) {
		statements = list(t, column[string], `SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name`)
	}))
	return statements
}

func TestEveryVersionUpgradesToTheSameTablesAndLosesNothing(t *testing.T) {
	comments := regexp.MustCompile(`\s*--.*`)
	tables := func(s testStore) string { return comments.ReplaceAllString(strings.Join(s.tables(), "\n"), "") }
	for from := 1; from <= version; from++ {
		before, err := ReadCorpus(t.Context(), copyFixture(t, from), time.Now())
		must(t, err)
		s := openFixture(t, from)
		if diff := cmp.Diff(tables(listening(t)), tables(s)); diff != "" {
			t.Errorf("version %d (-new +upgraded):\n%s", from, diff)
		}
		after, err := ReadCorpus(t.Context(), s.path, time.Now())
		if must(t, err); !reflect.DeepEqual(before, after) {
			t.Errorf("upgrading version %d changed its corpus", from)
		}
	}
}

func TestAnUpgradeThatFailsLeavesVersion1Whole(t *testing.T) {
	path := copyFixture(t, 1)
	s, err := open(t.Context(), path, writing)
	must(t, err)
	_, err = s.db.Exec(`CREATE TABLE mirror_ghosts (in_the_way)`) // the upgrade's last step
	must(t, errors.Join(err, s.Close()))
	if _, err := Create(t.Context(), path, Slack, Recording); err == nil {
		t.Fatal("the upgrade did not fail")
	}
	s, err = Open(t.Context(), path)
	must(t, err)
	defer s.Close()
	if tables := strings.Join((testStore{s, t}).tables(), "\n"); s.version != 1 || strings.Contains(tables, "members_only") {
		t.Errorf("it left version %d, with %s", s.version, tables)
	}
}

func TestVersion3Opens(t *testing.T) {
	if noText, err := openFixture(t, 3).NoText(t.Context()); !noText || err != nil {
		t.Errorf("no text: %t, %v", noText, err)
	}
}

func TestVersion2Opens(t *testing.T) {
	s := openFixture(t, 2)
	room := s.room()
	mirror, err := s.Mirror(t.Context(), room.ID, "!room:example.org")
	must(t, err)
	got := fmt.Sprintf("\n%s, as %s with %d ghosts; in doubt: %s %s\n",
		room.Name, mirror.Account, len(mirror.Names), mirror.Attempt.Step, mirror.Attempt.Emoji)
	for _, m := range room.Threads[0].Messages {
		sent := mirror.Messages[m.ID]
		got += fmt.Sprintf("%s: %s; %s under %s, %d edits\n", m.UserName, m.Text, sent.Event, sent.Root, len(sent.Edits))
		for _, r := range m.Reactions {
			event := sent.Reactions[ReactionKey{r.Emoji.String(), s.Hash(r.User.String())}].Event
			got += fmt.Sprintf("  %s %s after %.3f s, standing %t, %q\n", r.User, r.Emoji, r.At.Since(m.At), r.Standing(), event)
		}
	}
	const want = `
Design/General, as @reactions:example.org with 3 ghosts; in doubt: reaction rocket
Example-1: Ship it?; $event6 under $event6, 0 edits
  example-2 +1 after 3.702 s, standing true, "$event10"
  example-3 +1 after 4.936 s, standing false, ""
Example-2: Yes, today; $event19 under $event6, 1 edits
  example-1 heart after 6.170 s, standing true, "$event20"
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	if erased, err := s.Dossier(t.Context(), "example-4"); err != nil || !erased.Erased || !erased.Empty() {
		t.Errorf("the erased person is %+v, %v", erased, err)
	}
}
