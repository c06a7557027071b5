package walk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shurcooL/githubv4"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/batch"
	"github.com/reactions/reactions/internal/source/github/api"
)

// newerFields are those of a head that an older Enterprise server lacks, by type.
var newerFields = map[string][]string{
	issues.typeName: {"StateReason", "IssueType", "DuplicateOf"},
	"Discussion":    {"StateReason"},
	reviewType:      {"IsMinimized"},
}

const reviewType = "PullRequestReview"

// learnSchema asks which of the newer fields the server has, since one unknown
// field fails a whole request. The question shares a request with the listing,
// and so costs nothing. With no answer, the server is taken to have them all.
func (w *walker) learnSchema(typeName string) {
	r := batch.Read{Key: "fields of " + typeName, Path: []string{"__type(name:$name)"}}
	if typeName == reviewType {
		r.Among = 1 // GitHub limits how many types one query may ask about
	}
	r.Vars = map[string]any{"name": githubv4.String(typeName)}
	batch.Add(w.queue, r, func(described *typeFields, err error) {
		if err != nil || len(described.Fields) == 0 {
			return
		}
		respell := map[string]string{}
		for _, name := range newerFields[typeName] {
			switch at := slices.IndexFunc(described.Fields, func(f typeField) bool { return strings.EqualFold(f.Name, name) }); {
			case at < 0:
				respell[name] = ""
			case slices.Contains(described.Fields[at].Args, named{"enableDuplicate"}):
				// Without this, such a server calls a duplicate "not planned".
				respell[name] = "stateReason(enableDuplicate:true)"
			}
		}
		w.respell[typeName] = respell
	})
}

// stateReasons gives a discussion's reasons the names of an issue's.
var stateReasons = map[string]string{
	"COMPLETED": corpus.Completed, "RESOLVED": corpus.Completed,
	"NOT_PLANNED": corpus.NotPlanned, "OUTDATED": corpus.NotPlanned,
	"DUPLICATE": corpus.Duplicate,
}

func (w *walker) describeIssue(t *corpus.Thread, head *issueHead) {
	head.describe(t)
	if head.IssueType != nil {
		t.Type = head.IssueType.Name
	}
	if !head.Closed {
		return
	}
	t.StateReason = stateReasons[head.StateReason]
	if original := head.DuplicateOf; original != nil {
		t.StateReason = corpus.Duplicate
		if at, ok := api.PlaceOf(original.URL); ok {
			t.DuplicateOf = idOf(at.Repo, at.Number)
		}
	}
}

// keepRefused keeps what an earlier token could read, and this one may not.
func (w *walker) keepRefused(t *thread) {
	if t.old == nil {
		return
	}
	if w.Client.Refusals()["issueType"] > 0 {
		t.head.Type = cmp.Or(t.head.Type, t.old.Type)
	}
	if w.Client.Refusals()["milestone"] > 0 {
		t.head.Milestone = cmp.Or(t.head.Milestone, t.old.Milestone)
	}
}

func (head *pullHead) describe(t *corpus.Thread) {
	head.assignment.describe(t)
	t.Draft = head.IsDraft
	if head.Merged {
		t.State = "merged"
	}
}

func (head *discussionHead) describe(t *corpus.Thread) {
	t.Category = head.Category.Name
	t.Upvotes = head.UpvoteCount
	t.AnsweredAt = shownAt(head.AnswerChosenAt)
	t.Answered = t.AnsweredAt != 0
	if head.Closed {
		t.StateReason = stateReasons[head.StateReason]
	}
}

func (a *assignment) describe(t *corpus.Thread) {
	if a.Milestone != nil {
		t.Milestone = a.Milestone.Title
	}
	for _, assignee := range a.Assignees.Nodes {
		if assignee != nil {
			t.Assignees = append(t.Assignees, assignee.Login)
		}
	}
	slices.Sort(t.Assignees)
}
