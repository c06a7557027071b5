// Package walk reads one repository into a room: it chooses the threads, reads
// what each holds, and sets that against what was known before.
//
// A reaction does not change updatedAt, so nothing can be skipped by date.
// Each message is read with its count of reactions and its newest few, and the
// rest are read only where those differ from the corpus. That needs no node
// ids from earlier runs, which is why a refresh is as cheap without the cache.
package walk

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/shurcooL/githubv4"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/batch"
	"github.com/reactions/reactions/fetch/internal/cache"
	"github.com/reactions/reactions/internal/source/github/api"
)

// A Job is one repository to read.
type Job struct {
	Repo  api.Repo
	Frame corpus.Frame // with no Mode, only the held threads are read
	Held  corpus.Room  // the corpus's room, whose threads all stay; never changed
	// Listed names the threads that the corpus should have, and may have lost.
	Listed corpus.Room
	// Cached holds earlier readings of threads that the corpus lacks.
	Cached     corpus.Room
	Full       bool
	PublicOnly bool // nothing of another repository, which may be private, goes in the journal
	Client     *api.Client
	Journal    *cache.Journal
	Progress   func(done, total int) // in threads; total is 0 while they are chosen
}

// An Outcome is what came of a job.
type Outcome struct {
	Room     corpus.Room // not yet normalized
	Read     int         // threads that were read, wholly or in part
	Gone     int         // earlier threads that are no longer in the repository
	Left     []string    // the ids of those that are gone for good
	Moved    []Move
	Notes    []string
	Problems []string // each makes the fetch incomplete
	Stopped  error    // the rate limit or outage that cut the job short
}

// A Move is a thread that was transferred out of the repository.
type Move struct {
	From   string        // its former id
	Thread corpus.Thread // without messages, if it was only listed
	To     api.Place
}

type walker struct {
	Job
	Outcome
	queue   *batch.Queue
	now     corpus.Time
	respell map[string]map[string]string // how this server needs a head asked for, by type

	cached     map[string]*corpus.Thread
	earlier    map[string]*thread // those that are held or listed
	earlierIDs []string           // in order
	planned    map[string]bool
	threads    []*thread
	finished   int
	leftOvers  bool // the room has threads from outside the frame
	// unlisted says that the frame could not be applied in full.
	unlisted bool
}

// Run does the job. After an error there is nothing worth saving.
func Run(ctx context.Context, job Job) (Outcome, error) {
	w := newWalker(job, corpus.TimeOf(job.Journal.Started))
	w.queue = batch.New(job.Client, job.Journal, func() { w.Progress(w.finished, len(w.threads)) })
	err := w.read(ctx)
	if _, limited := errors.AsType[*api.LimitError](err); limited || errors.Is(err, api.ErrServer) {
		w.Stopped = err
	} else if err != nil {
		return Outcome{}, err
	}
	w.assemble()
	return w.Outcome, nil
}

func newWalker(job Job, now corpus.Time) *walker {
	w := &walker{
		Job: job, now: now, respell: map[string]map[string]string{},
		cached: map[string]*corpus.Thread{}, earlier: map[string]*thread{}, planned: map[string]bool{},
	}
	for i := range job.Cached.Threads {
		w.cached[job.Cached.Threads[i].ID] = &job.Cached.Threads[i]
	}
	w.recall()
	return w
}

func (w *walker) read(ctx context.Context) error {
	w.Progress(0, 0)
	w.learnSchema(issues.typeName)
	if w.Repo.Discussions {
		w.learnSchema("Discussion")
	}
	listed := w.list()
	releases := w.listReleases()
	if err := w.queue.Run(ctx); err != nil {
		return err
	}
	w.plan(listed)
	for _, t := range w.threads {
		w.readHead(t)
	}
	w.readReleases(releases)
	if err := w.queue.Run(ctx); err != nil {
		return err
	}
	w.Progress(w.finished, len(w.threads))
	if err := w.traceMissing(ctx); err != nil {
		return err
	}
	return w.readDetails(ctx)
}

// inRepository returns a read of something under the repository.
func (w *walker) inRepository(key string, path ...string) batch.Read {
	owner, name, _ := strings.Cut(w.Repo.Name, "/")
	return batch.Read{
		Key:  key,
		Path: append([]string{"repository(owner:$owner,name:$name)"}, path...),
		Vars: map[string]any{"owner": githubv4.String(owner), "name": githubv4.String(name)},
	}
}

// inNode returns a read of something under the node with the given id and type.
func inNode(key, id, typeName string, path ...string) batch.Read {
	return batch.Read{
		Key:  key,
		Path: append([]string{"node(id:$id)", "... on " + typeName}, path...),
		Vars: map[string]any{"id": githubv4.ID(id)},
	}
}

// cursorVariable is null at the start of a list.
func cursorVariable(cursor string) *githubv4.String {
	if cursor == "" {
		return nil
	}
	return githubv4.NewString(githubv4.String(cursor))
}

func (w *walker) notef(format string, args ...any) {
	w.Notes = append(w.Notes, fmt.Sprintf(format, args...))
}

func (w *walker) problemf(format string, args ...any) {
	w.Problems = append(w.Problems, fmt.Sprintf(format, args...))
}
