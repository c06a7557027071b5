package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/standin/github"
)

// A first run, with no flag set, in a public repository's workflow, against a GitHub that differs from its docs in every reported way.
func TestAFirstRunFinishesAndLeaksNothingWithEveryFaultOn(t *testing.T) {
	spam := written("spammer", "none", "HIDDENCANARY", 5)
	spam.Hidden = "spam"
	plusOne := written("latecomer", "none", "+1", 4)
	plusOne.Hidden = "off-topic"
	wanted := openIssue(1, "A dark theme", written("a", "none", "Please.", 6, votes("dark", 130, 6)...), spam, plusOne)
	wanted.Type = "Feature"
	wanted.Events = []corpus.Event{
		{Kind: corpus.EventReferenced, User: corpus.NameOf("insider"), At: daysBefore(3), Value: "acme/privatecanary#1"},
	}
	talk := openIssue(2, "Show and tell", written("b", "none", "Look.", 9))
	talk.Kind = corpus.Discussion
	threads := []corpus.Thread{wanted, talk}
	for number := 3; number < 40; number++ {
		threads = append(threads, openIssue(number, fmt.Sprint("Matter ", number), written(fmt.Sprint("user", number), "none", "Text.", 20)))
	}
	s := startStory(t, &corpus.Corpus{Rooms: []corpus.Room{
		{ID: "acme/widget", Threads: threads},
		{ID: "acme/privatecanary", Private: true, Threads: []corpus.Thread{openIssue(1, "PRIVATECANARY", written("insider", "member", "", 9))}},
	}})
	s.server.SetQuirks(github.Quirks{MaxAliases: 9, MaxTimelines: 59, Overcount: true, NoScopes: true, Forbidden: []string{"issueType"}})
	s.server.Inject(func(r github.Request) github.Fault {
		if r.Openings > 110 {
			return github.Unheard
		}
		return github.None
	})
	testkit.WriteFile(t, "event.json", `{"repository": {"private": false}}`)
	s.env["GITHUB_ACTIONS"], s.env["GITHUB_EVENT_PATH"] = "true", "event.json"

	var log, digest string
	fetch := []string{"fetch", "acme", "--api-url", s.server.URL, "--cache", "cache"}
	for _, args := range [][]string{fetch, {"build"}, {"digest"}} {
		stdout, stderr, code := s.try(t.Context(), args...)
		if log, digest = log+stderr, stdout; code != 0 {
			t.Fatalf("%v exits %d: %s", args, code, stderr)
		}
	}
	for _, note := range []string{"public_repo", "the field issueType", "counts more than it shows", "not public: 1"} {
		if strings.Count(log, note) != 1 {
			t.Errorf("want one note with %q in\n%s", note, log)
		}
	}
	if rows := s.table("wanted"); len(rows) != 1 || rows[0]["votes"] != 131.0 || !strings.Contains(digest, "A dark theme") {
		t.Errorf("the wanted threads are %v, and the digest is\n%s", rows, digest)
	}
	left := testkit.ReadTree(t, ".")
	left["the log"], left["the digest"] = log, digest
	for place, text := range left {
		text = strings.ToLower(place + text)
		if strings.Contains(text, "privatecanary") || (strings.Contains(text, "hiddencanary") && place != defaultCorpus) {
			t.Errorf("%s holds a canary", place)
		}
	}
}
