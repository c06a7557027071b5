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
	Enterprise bool // the server may be older than github.com
	Throttle   *batch.Throttle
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
	Awaited  []corpus.Thread // possible duplicates that were not reached, without messages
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
	unlisted           bool
	found              listing
	listedBackTo       corpus.Time         // where the limit ended a listing of closed threads
	referring          map[string]bool     // the ids of possible duplicates
	merges             map[corpus.Name]int // the latest pull request that each account merged
	heldBackTo         corpus.Time         // just after the newest thread from before the span that the corpus lacks
	discussionsRefused bool

	miscounted     int // lists that stayed shorter than their counts
	eventFailures  int // in a row
	eventless      int // threads whose timelines could not be read
	eventlessCause error
}

// Run does the job. After an error there is nothing worth saving.
func Run(ctx context.Context, job Job) (Outcome, error) {
	w := newWalker(job, corpus.TimeOf(job.Journal.Started))
	w.queue = batch.New(job.Client, job.Journal, job.Throttle, func() { w.Progress(w.finished, len(w.threads)) })
	err := w.read(ctx)
	if _, limited := errors.AsType[*api.LimitError](err); limited || batch.IsOutage(err) {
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
		found: listing{}, referring: map[string]bool{}, merges: map[corpus.Name]int{},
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
	if w.Enterprise {
		w.learnSchema(reviewType)
	}
	w.listFirst()
	var releases *releaseListing
	if !w.readsOpenFirst() {
		releases = w.listReleases()
	}
	err := w.queue.Run(ctx)
	if err != nil {
		return err
	}
	if w.readsOpenFirst() {
		releases, err = w.readOpenAndListClosed(ctx)
	}
	// Even a fetch that has stopped makes its plan, which says what is left.
	from := len(w.threads)
	w.plan(from)
	w.planDuplicates()
	w.queueHeads(from)
	w.readReleases(releases)
	for err == nil {
		err = w.queue.Run(ctx)
		from = len(w.threads)
		if w.planDuplicates(); len(w.threads) == from {
			break
		}
		w.queueHeads(from)
	}
	if err != nil {
		return err
	}
	w.Progress(w.finished, len(w.threads))
	if err := w.traceMissing(ctx); err != nil {
		return err
	}
	return w.readDetails(ctx)
}

// readsOpenFirst reports whether the open threads are read before the closed ones
// are even listed, which can take hundreds of points. A limit must see them all to choose.
func (w *walker) readsOpenFirst() bool {
	return w.Frame.Mode == corpus.FrameRecent && w.Frame.Limit == 0
}

// isPlainDefault reports whether nothing narrows the default frame, which may then take older threads that it needs.
func (w *walker) isPlainDefault() bool {
	return w.readsOpenFirst() && w.Frame.Since == 0 && len(w.Frame.Labels) == 0
}

func (w *walker) readOpenAndListClosed(ctx context.Context) (*releaseListing, error) {
	w.planOpen()
	w.queueHeads(0)
	err := w.queue.Run(ctx)
	if err == nil {
		w.listClosed()
		releases := w.listReleases()
		if err = w.queue.Run(ctx); err == nil {
			return releases, nil
		}
	}
	w.unlisted = true
	return &releaseListing{failed: true}, err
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
