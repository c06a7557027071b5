package walk

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/shurcooL/githubv4"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/batch"
	"github.com/reactions/reactions/internal/source/github/api"
)

var errShort = errors.New("GitHub sent less than it said there was")

// A thread is one that is being read.
type thread struct {
	id        string
	number    int // 0 for a release
	kind      string
	rank      int
	old       *corpus.Thread // the earlier reading, if any
	formerIDs []string
	held      bool // the corpus has it
	leftOver  bool // an earlier fetch took it, but the frame no longer chooses it
	resting   bool // nothing suggests that it has changed

	node         string         // GitHub's id, once the head is read
	head         corpus.Thread  // without messages
	lockedItself bool           // and not only by the archiving of its repository
	known        map[string]int // the places of old's messages, by id
	messages     []*message
	reads        int // that are waiting
	openLists    int // lists of messages that have not been read to the end
	awaitsEvents bool
	referrers    []referrer // from its timeline, until they are followed
	err          error
	missing      bool      // GraphQL does not have it under this number
	deleted      bool      // REST says why
	movedTo      api.Place // or where it went
}

// read queues a read on behalf of a thread.
func read[T any](w *walker, t *thread, r batch.Read, done func(*T, error)) {
	r.Rank = t.rank
	t.reads++
	batch.Add(w.queue, r, func(value *T, err error) {
		done(value, err)
		if t.reads--; t.reads == 0 {
			w.finished++
		}
	})
}

// readHead reads a thread's own fields and opening post, and counts its
// messages, so that their pages can be asked for at the exact size.
func (w *walker) readHead(t *thread) {
	switch t.kind {
	case corpus.Discussion:
		w.readDiscussion(t)
	case corpus.Pull:
		w.readPull(t)
	default:
		w.readIssue(t)
	}
}

func (w *walker) headRead(t *thread, kind string, openings int, path ...string) batch.Read {
	r := w.inRepository(fmt.Sprintf("head of %s %d", kind, t.number), path...).With("number", githubv4.Int(t.number))
	r.Fixed = batch.Load{Openings: openings, Rows: 10 + probeSize}
	r.Vet = func(page any) error {
		if issue, ok := page.(*issueHead); ok && issue.DuplicateOf != nil {
			w.hideIfPrivate(issue.DuplicateOf)
		}
		at, ok := api.PlaceOf(page.(interface{ permalink() string }).permalink())
		if w.PublicOnly && ok && (at.Number != t.number || !strings.EqualFold(at.Repo, w.Repo.Name)) {
			return api.ErrNotFound // it has moved, and REST can say where without the journal knowing
		}
		return nil
	}
	return r
}

func (p post) permalink() string { return p.URL }

// hideIfPrivate takes the address from a link to another repository that is private.
// Even a private room may be published, and must not then name others.
func (w *walker) hideIfPrivate(l *link) {
	if at, _ := api.PlaceOf(l.URL); l.Repository.IsPrivate && !strings.EqualFold(at.Repo, w.Repo.Name) {
		l.URL = ""
	}
}

func (w *walker) readIssue(t *thread) {
	r := w.headRead(t, corpus.Issue, 4, "issueOrPullRequest(number:$number)", "... on Issue")
	r.Respell = w.respell[issues.typeName]
	read(w, t, r, func(head *issueHead, err error) {
		switch {
		case err != nil:
			t.failHead(err)
		case head.ID == "":
			// A corpus from the original tool does not always say which it is.
			w.readPull(t)
		case w.open(t, corpus.Issue, &head.threadHead):
			w.describeIssue(&t.head, head)
			w.keepRefused(t)
			w.readComments(t, issues.typeName, head.Comments)
			w.readEvents(t)
		}
	})
}

func (w *walker) readPull(t *thread) {
	r := w.headRead(t, corpus.Pull, 5, "issueOrPullRequest(number:$number)", "... on PullRequest")
	read(w, t, r, func(head *pullHead, err error) {
		if err != nil {
			t.failHead(err)
		} else if w.open(t, corpus.Pull, &head.threadHead) {
			head.describe(&t.head)
			w.keepRefused(t)
			w.readComments(t, pulls.typeName, head.Comments)
			w.readReviews(t, head.Reviews)
			w.readEvents(t)
		}
	})
}

func (w *walker) readDiscussion(t *thread) {
	r := w.headRead(t, corpus.Discussion, 3, "discussion(number:$number)")
	r.Respell = w.respell["Discussion"]
	read(w, t, r, func(head *discussionHead, err error) {
		if err != nil {
			t.failHead(err)
		} else if w.open(t, corpus.Discussion, &head.threadHead) {
			head.describe(&t.head)
			w.readDiscussionComments(t, head.Comments)
		}
	})
}

func (t *thread) failHead(err error) {
	t.err = err
	t.missing = errors.Is(err, api.ErrNotFound)
}

// open takes in a head, and reports whether there is a thread to go on with.
func (w *walker) open(t *thread, kind string, head *threadHead) bool {
	if head.ID == "" {
		t.failHead(errShort)
		return false
	}
	if to, ok := api.PlaceOf(head.URL); ok && to.Number != t.number {
		t.missing = true
		t.movedTo = to
		return false
	}
	t.head = corpus.Thread{
		ID: t.id, Kind: kind, Title: head.Title, URL: head.URL, State: "open",
		Labels: head.Labels.names(), Locked: head.Locked || w.Repo.Archived,
	}
	if head.Closed {
		t.head.State = "closed"
	}
	if head.Closed && head.ClosedAt != nil {
		t.head.ClosedAt = corpus.TimeOf(*head.ClosedAt)
	}
	if head.Labels == nil && t.old != nil {
		t.head.Labels = t.old.Labels // they were refused, and the settings may hide the thread by one
	}
	t.lockedItself = head.Locked
	w.begin(t, &head.post)
	return true
}

// begin takes in the opening post of a thread whose head is filled.
func (w *walker) begin(t *thread, opening *post) {
	t.node = opening.ID
	t.head.FormerIDs = t.formerIDs
	if t.old != nil {
		t.known = make(map[string]int, len(t.old.Messages))
		for i := range t.old.Messages {
			t.known[t.old.Messages[i].ID] = i
		}
	}
	w.addMessage(t, opening, corpus.Message{ID: t.id + openingSuffix, Root: true})
}

// traceMissing asks REST what became of the earlier threads that GraphQL lacks.
func (w *walker) traceMissing(ctx context.Context) error {
	for _, t := range w.threads {
		if !t.missing || t.deleted || w.earlier[t.id] == nil || t.kind == corpus.Discussion || t.movedTo.Number != 0 {
			continue
		}
		to, err := w.Client.Trace(ctx, api.Place{Repo: w.Repo.Name, Number: t.number})
		switch {
		case err == nil && (to.Number != t.number || !strings.EqualFold(to.Repo, w.Repo.Name)):
			t.movedTo = to
		case err == nil:
			t.missing = false // it is there after all, so this was a fault
		case errors.Is(err, api.ErrDeleted):
			t.deleted = true
		case errors.Is(err, api.ErrNotFound):
		case errors.Is(err, api.ErrForbidden):
			t.missing = false
			t.err = err
		default:
			t.missing = false
			return err
		}
	}
	return nil
}
