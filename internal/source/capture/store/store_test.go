package store

import (
	"bytes"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("error = %v, want %q", err, words)
	}
}

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	s := listening(t)
	for _, suffix := range []string{"", "-wal", "-shm"} {
		info, err := os.Stat(s.path + suffix)
		if must(t, err); info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", info.Name(), info.Mode())
		}
	}
}

func TestOneRecorderAndOneService(t *testing.T) {
	s := listening(t)
	link := filepath.Join(t.TempDir(), "link.db")
	if os.Symlink(s.path, link) != nil {
		link = s.path
	}
	_, err := Create(t.Context(), link, Slack, Recording)
	wantError(t, err, "another recorder is already running")
	_, err = Create(t.Context(), s.path, Discord, Backfilling)
	wantError(t, err, "holds a capture of slack")
}

func TestOtherFilesAreRefusedAndUnharmed(t *testing.T) {
	newer := listening(t)
	_, err := newer.db.Exec(`PRAGMA user_version = 99`)
	must(t, err)
	must(t, newer.Close())

	foreign := filepath.Join(t.TempDir(), "foreign.db")
	text := filepath.Join(t.TempDir(), "corpus.json")
	must(t, os.WriteFile(text, []byte(`{"threads": []}`), 0o644))
	db, err := sql.Open("sqlite", foreign)
	must(t, err)
	_, err = db.Exec(`CREATE TABLE notes (text)`)
	must(t, err)
	must(t, db.Close())

	cut := filepath.Join(t.TempDir(), "cut.db")
	whole, err := os.ReadFile(copyFixture(t, 1))
	must(t, err)
	must(t, os.WriteFile(cut, whole[:len(whole)/2], 0o600))

	for path, want := range map[string]string{
		newer.path: "version 99", foreign: "not a capture database", text: "not a capture database", cut: "restore it",
	} {
		before, err := os.ReadFile(path)
		must(t, err)
		_, err = Create(t.Context(), path, Slack, Recording)
		wantError(t, err, want)
		_, err = ReadCorpus(t.Context(), path, time.Now())
		wantError(t, err, want)
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s was changed", path)
		}
	}
}

func TestErrorsNameNoFlag(t *testing.T) {
	_, err := ReadCorpus(t.Context(), filepath.Join(t.TempDir(), "missing.db"), time.Now())
	if !errors.Is(err, fs.ErrNotExist) || strings.Contains(err.Error(), " --") {
		t.Errorf("error = %v", err)
	}
}

func TestReadsFromAReadOnlyFolder(t *testing.T) {
	path := copyFixture(t, 1)
	must(t, os.Chmod(path, 0o400))
	must(t, os.Chmod(filepath.Dir(path), 0o500))
	t.Cleanup(func() { _ = os.Chmod(filepath.Dir(path), 0o700) })
	c, err := ReadCorpus(t.Context(), path, time.Now())
	if must(t, err); len(c.Rooms) != 1 {
		t.Errorf("rooms = %d", len(c.Rooms))
	}
}

func TestErase(t *testing.T) {
	s := listening(t)
	const id, name, words = "U0LEAVER", "quentin-leaver", "my private words"
	ask := messageAt(200 * second)
	answer := messageAt(201 * second)
	ask.Author = "U0ADA"
	answer.Author = id
	history := []Change{
		Message{Ref: ask, Text: "Can <@" + id + "|" + name + "> help?"},
		Message{Ref: answer, Thread: ask, Text: words, People: []Person{{ID: id, Name: name}}},
		Title{general.ID, ask.ID, id, words},
		act(ask, Add, id, "+1", 202*second), act(answer, Add, "U0ADA", "heart", 203*second),
		Progress{Room: general.ID, Scope: "author " + id},
	}
	s.apply(history...)
	_, err := Erase(t.Context(), s.path, "@"+name)
	wantError(t, err, "give the id: "+id)

	d, err := s.Dossier(t.Context(), id)
	must(t, err)
	if d.Name != name || d.Messages[0].Text != words || len(d.Reactions) != 1 || len(d.Titles) != 1 ||
		len(d.MentionedIn) != 1 || d.MentionedIn[0].Text != "" {
		t.Errorf("dossier = %+v", d)
	}
	_, err = Erase(t.Context(), s.path, id)
	must(t, err)
	s.apply(history...) // as a backfill would

	if d, err = s.Dossier(t.Context(), id); err != nil || !d.Empty() || !d.Erased {
		t.Errorf("after erasure: %+v, %v", d, err)
	}
	messages := s.room().Threads[0].Messages
	if len(messages) != 2 || messages[0].Text != "Can @ghost help?" ||
		spell(messages[0]) != "" || spell(messages[1]) != "U0ADA heart 203-" {
		t.Errorf("what is left = %+v", messages)
	}
	for _, suffix := range []string{"", "-wal"} {
		content, err := os.ReadFile(s.path + suffix)
		must(t, err)
		for _, trace := range []string{id, name, words} {
			if bytes.Contains(content, []byte(trace)) {
				t.Errorf("%q is still in the database%s", trace, suffix)
			}
		}
	}
}
