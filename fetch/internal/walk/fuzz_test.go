package walk

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/github/api"
	"github.com/reactions/reactions/internal/source/reponame"
)

func FuzzMentionsAreLoginsInTheText(f *testing.F) {
	f.Add("@ada, not `@Override`, a@b.example or @acme/team\n```\n@bo\n```")
	f.Fuzz(func(t *testing.T, text string) {
		for _, login := range mentionsIn(text) {
			if !reponame.IsOwner(login) || !strings.Contains(text, "@"+login) {
				t.Errorf("%q does not mention %q", text, login)
			}
		}
	})
}

func FuzzNumberOf(f *testing.F) {
	f.Add("Acme/Widget#12")
	f.Add("acme/widget#-1")
	f.Fuzz(func(t *testing.T, id string) {
		const repo = "acme/widget"
		if n := numberOf(repo, id); n < 0 || numberOf(repo, idOf(repo, n)) != n {
			t.Errorf("%q gave %d", id, n)
		}
	})
}

func FuzzEventsNameNoPrivateRepository(f *testing.F) {
	f.Add(`{"Kind":"LabeledEvent","Deed":{"Actor":{"Login":"ada"},"CreatedAt":"2026-03-02T09:00:00Z"},"Labeled":{"Label":{"Name":"bug"}}}`)
	f.Add(`{"Kind":"CrossReferencedEvent","Referenced":{"Source":{"Kind":"Issue",` +
		`"Issue":{"URL":"https://github.com/acme/plans/issues/2","Repository":{"IsPrivate":true}}}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		const repo = "acme/widget"
		var e issueEvent
		if json.Unmarshal([]byte(text), &e) != nil {
			return
		}
		isPrivate := e.Referenced.Source != nil && e.Referenced.Source.Issue.Repository.IsPrivate
		r := &eventReading{w: &walker{Job: Job{Repo: api.Repo{Name: repo}}}, t: &thread{}}
		r.w.hidePrivateLinks(&e)
		r.take(&e)
		for _, event := range r.events {
			if event.Kind == "" || (event.Kind == corpus.EventReferenced && isPrivate && numberOf(repo, event.Value) == 0) {
				t.Errorf("%s gave %+v", text, event)
			}
		}
	})
}
