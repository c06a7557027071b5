package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/digest"
	"github.com/reactions/reactions/internal/source/github/api"
	standin "github.com/reactions/reactions/internal/testkit/standin/github"
)

const repo = "acme/widget"

type fixture struct {
	*standin.Server
	t      *testing.T
	client *api.Client
}

func start(t *testing.T) *fixture {
	server := standin.Start(t, &corpus.Corpus{Rooms: []corpus.Room{{ID: repo}, {ID: "acme/inside", Private: true}}})
	getenv := func(name string) string { return map[string]string{"GH_TOKEN": standin.Token}[name] }
	located, err := api.Locate(server.URL, getenv)
	if err != nil {
		t.Fatal(err)
	}
	token, err := located.FindToken(t.Context(), getenv)
	if err != nil {
		t.Fatal(err)
	}
	return &fixture{server, t, api.New(api.Config{
		Server: located, Token: token, Transport: http.DefaultTransport, MaxWait: time.Hour, Now: time.Now,
		Sleep: func(context.Context, time.Duration) error { return nil }, OnWait: func(string, time.Duration) {},
	})}
}

func saying(headline string) Report {
	return Report{Digest: digest.Digest{Title: "Reactions", Headline: headline}}
}

// post delivers a report, which must take exactly these mutations.
func (f *fixture) post(kind Kind, r Report, writes ...string) Outcome {
	f.t.Helper()
	outcome, err := Post(f.t.Context(), f.client, repo, kind, r)
	if got := f.TakeWrites(); err != nil || !slices.Equal(got, writes) {
		f.t.Fatalf("wrote %q (%v), want %q", got, err, writes)
	}
	return outcome
}

func (f *fixture) addIssue(opening corpus.Message) {
	f.Edit(func(c *corpus.Corpus) {
		room := &c.Rooms[0]
		opening.ID = fmt.Sprint(repo, "#", len(room.Threads)+1)
		opening.Root = true
		room.Threads = append(room.Threads, corpus.Thread{ID: opening.ID, Kind: corpus.Issue, Messages: []corpus.Message{opening}})
	})
}

// failOnce answers the first request that holds text with a fault.
func (f *fixture) failOnce(text string, fault standin.Fault) {
	f.Inject(func(r standin.Request) standin.Fault {
		if !strings.Contains(r.Body, text) {
			return standin.None
		}
		f.Inject(nil)
		return fault
	})
}

func TestOneReportIsKeptInPlace(t *testing.T) {
	for kind, writes := range map[Kind][]string{
		Issue:      {"updateIssue", "createIssue", "pinIssue"},
		Discussion: {"updateDiscussion", "createDiscussion"},
	} {
		f := start(t)
		opened := f.post(kind, saying("first"), writes[1:]...)
		again := f.post(kind, saying("first"))
		updated := f.post(kind, saying("second"), writes[0])
		want := []Outcome{{Opened, opened.URL, ""}, {Unchanged, opened.URL, ""}, {Updated, opened.URL, ""}}
		if got := []Outcome{opened, again, updated}; !slices.Equal(got, want) || !strings.HasSuffix(opened.URL, string(kind)+"s/1") {
			t.Errorf("got %v, want %v", got, want)
		}
		reports := f.Reports(repo)
		if len(reports) != 1 || !strings.Contains(reports[0].Messages[0].Text, "second") {
			t.Fatalf("the repository holds %+v", reports)
		}
		if kind == Discussion && reports[0].Category != "general" {
			t.Errorf("the discussion is in %q", reports[0].Category)
		}
	}
}

func TestMarkersKeepTheirForm(t *testing.T) {
	for want, r := range map[string]Report{
		"<!-- reactions:report -->":                              {},
		"<!-- reactions:report label=a label=b+c room=x%2Fy -->": {Part: report.Part{Labels: []string{"B c", "a", "A"}, Rooms: []string{"x/y"}}},
		"<!-- reactions:report label=--%3E%40all -->":            {Part: report.Part{Labels: []string{"-->@all"}}},
	} {
		if got, _, _ := strings.Cut(r.Body(), "\n"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEachPartHasItsOwnIssueAndThreeArePinned(t *testing.T) {
	f := start(t)
	parts := []Report{{Part: report.Part{Labels: []string{"bug"}}}, {}, {Part: report.Part{Labels: []string{"bug", "ui"}}},
		{Part: report.Part{Rooms: []string{"bug"}}}, {Part: report.Part{Team: "bug", Labels: []string{"bug"}}}}
	for _, part := range parts[:3] {
		f.post(Issue, part, "createIssue", "pinIssue")
	}
	if fourth := f.post(Issue, parts[3], "createIssue"); !strings.Contains(fourth.Warning, "not pinned") {
		t.Errorf("got the warning %q", fourth.Warning)
	}
	f.post(Issue, parts[4], "createIssue")
	for _, part := range parts {
		f.post(Issue, part)
	}
}

func TestTheReportIsFoundBehindNewerIssuesAndWhenClosed(t *testing.T) {
	f := start(t)
	f.post(Issue, saying("first"), "createIssue", "pinIssue")
	for range 250 {
		f.addIssue(corpus.Message{User: corpus.NameOf("ann"), At: corpus.TimeOf(time.Now().Add(time.Hour))})
	}
	f.post(Issue, saying("second"), "updateIssue")
	f.Edit(func(c *corpus.Corpus) {
		thread := &c.Rooms[0].Threads[0]
		thread.State = "closed"
		thread.Messages[0].Text = strings.ReplaceAll(thread.Messages[0].Text, "\n", "\r\n")
	})
	f.post(Issue, saying("second"))
	if outcome := f.post(Issue, saying("third"), "updateIssue"); !strings.Contains(outcome.Warning, "closed") {
		t.Errorf("got the warning %q", outcome.Warning)
	}
}

func TestOnlyTheProjectsOwnMarkerCounts(t *testing.T) {
	f := start(t)
	f.addIssue(corpus.Message{User: corpus.NameOf("visitor"), Text: saying("copied").Body()})
	f.addIssue(corpus.Message{User: corpus.NameOf("ann"), Role: "owner", Text: "It starts with " + saying("quoted").Body()})
	f.post(Issue, saying("first"), "createIssue", "pinIssue")

	f = start(t)
	f.addIssue(corpus.Message{User: corpus.NameOf("ann"), Role: "owner", Text: saying("posted with another token").Body()})
	f.post(Issue, saying("first"), "updateIssue")
}

func TestPrivateFindingsReachOnlyAPrivateRepository(t *testing.T) {
	f := start(t)
	f.post(Issue, saying("public"), "createIssue", "pinIssue")
	for _, kind := range []Kind{Issue, Discussion} {
		if _, err := Post(t.Context(), f.client, repo, kind, Report{Private: true}); !errors.Is(err, ErrWouldLeak) || f.TakeWrites() != nil {
			t.Errorf("%s: got %v", kind, err)
		}
	}
	if _, err := Post(t.Context(), f.client, "acme/inside", Issue, Report{Private: true}); err != nil {
		t.Error(err)
	}
}

func TestNoFaultMakesASecondReport(t *testing.T) {
	faults := []standin.Fault{
		standin.Unavailable, standin.CutJSON, standin.HangUp, standin.Secondary, standin.NullData, standin.NullField, standin.ForbiddenField,
	}
	for _, step := range []string{"isPrivate", "[OPEN]", "[CLOSED]", "createIssue", "pinnedIssues", "pinIssue", "updateIssue"} {
		for _, fault := range faults {
			for _, exists := range []bool{false, true} {
				f := start(t)
				if exists {
					f.post(Issue, saying("earlier"), "createIssue", "pinIssue")
				}
				f.failOnce(step, fault)
				_, err := Post(t.Context(), f.client, repo, Issue, saying("news"))
				if err != nil {
					_, err = Post(t.Context(), f.client, repo, Issue, saying("news"))
				}
				if reports := f.Reports(repo); err != nil || len(reports) != 1 || !strings.Contains(reports[0].Messages[0].Text, "news") {
					t.Errorf("%s at %s: %v, and the repository holds %+v", fault, step, err, reports)
				}
			}
		}
	}
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	for want, prepare := range map[string]func(*standin.Server){
		"needs the permission discussions: write": (*standin.Server).DenyWrites,
		"discussions are switched off":            (*standin.Server).SwitchOffDiscussions,
		"is archived":                             func(s *standin.Server) { s.Archive(repo) },
		"check the name":                          func(s *standin.Server) { s.Conceal(repo) },
	} {
		f := start(t)
		prepare(f.Server)
		if _, err := Post(t.Context(), f.client, repo, Discussion, saying("x")); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAHugeHostileReportFitsAndDisturbsNoOne(t *testing.T) {
	text := strings.Repeat("@ann #12 GH-3 a/b#4 https://github.com/a/b/issues/5 <b>\n", 9)
	r := Report{Part: report.Part{Labels: []string{text}},
		Digest: digest.Digest{Title: text, Headline: text, Summary: text, Notes: []string{text}}}
	item := digest.Item{Title: text, URL: "https://github.com/a/b/issues/6", Room: text, Reason: text, Marks: []string{text}}
	for range 10 {
		section := digest.Section{Title: text, Advice: text, Total: 5, Items: slices.Repeat([]digest.Item{item}, 5)}
		r.Digest.Sections = append(r.Digest.Sections, section)
	}
	f := start(t)
	f.post(Issue, r, "createIssue", "pinIssue")
	posted := f.Reports(repo)[0]
	_, body, _ := strings.Cut(posted.Messages[0].Text, "\n")
	if live := regexp.MustCompile(`@\w|#\d|GH-\d|//github\.com|<b>`).FindString(body); live != "" || !strings.Contains(body, " more\n") {
		t.Errorf("the body holds %q, or was cut without a word", live)
	}
	if strings.Contains(posted.Title, "@ann") {
		t.Errorf("the title is %q", posted.Title)
	}
}
