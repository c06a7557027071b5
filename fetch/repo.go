package fetch

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/cache"
	"github.com/reactions/reactions/fetch/internal/duplicate"
	"github.com/reactions/reactions/fetch/internal/walk"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/corpus/reconcile"
	"github.com/reactions/reactions/internal/source/github/api"
	"github.com/reactions/reactions/internal/source/reponame"
)

// This file reads one repository into its room.

// staleAfter is the age past which a resumed fetch is no longer news.
const staleAfter = 12 * time.Hour

func (r *run) refreshRepo(ctx context.Context, j job) error {
	r.current = j.repo.Name
	journal, err := r.openJournal(j.repo)
	if err != nil {
		return err
	}
	stale := r.Now().Sub(journal.Started) > staleAfter
	cached := r.cachedRoom(ctx, j.repo)
	outcome, err := r.walk(ctx, j, journal, cached)
	if err != nil {
		return err
	}
	if len(outcome.Problems) > 0 || r.PublicOnly {
		// It may have been made private since it was looked up.
		if lost, err := r.isLost(ctx, j); lost || err != nil {
			return err
		}
	}
	if stale && outcome.Stopped == nil {
		// What the old pages held is kept, and then brought up to date.
		if err := r.accept(ctx, j, outcome, &cached); err != nil {
			return err
		}
		if err := r.cache.DropJournal(j.repo.Name); err != nil {
			return err
		}
		return r.refreshRepo(ctx, j)
	}
	if r.stopped = outcome.Stopped; r.stopped != nil {
		r.result.Problems = slices.Insert(r.result.Problems, 0, fmt.Sprintf("%s: %v", j.repo.Name, r.stopped))
	}
	r.result.Problems = append(r.result.Problems, outcome.Problems...)
	return r.accept(ctx, j, outcome, &cached)
}

func (r *run) isLost(ctx context.Context, j job) (bool, error) {
	repo, err := r.findRepo(ctx, target{name: j.repo.Name, id: j.repo.ID})
	room, known := r.known(j.repo.Name)
	switch {
	case r.refuses(repo), r.PublicOnly && isOutOfSight(err):
		r.bar(target{stored: true}, j.repo)
		return true, nil
	case !isOutOfSight(err):
		return false, nil
	case known:
		return true, r.loseSight(ctx, room, fmt.Errorf("%s went out of sight while it was read (%w)", j.repo.Name, err))
	}
	r.problemf("%s went out of sight while it was read (%v)", j.repo.Name, err)
	return true, nil
}

func (r *run) openJournal(found api.Repo) (*cache.Journal, error) {
	repo := found.Name
	journal, err := r.cache.Journal(repo, found.ID, r.now().UTC())
	if err != nil || journal.Len() == 0 {
		return journal, err
	}
	started := corpus.TimeOf(journal.Started)
	if held := r.repos[key(repo)].FetchedAt; started > r.now() || (held > started && held <= r.now()) {
		// The corpus has been refreshed since, as on another machine.
		if err := r.cache.DropJournal(repo); err != nil {
			return nil, err
		}
		return r.cache.Journal(repo, found.ID, r.now().UTC())
	}
	if !r.refreshed[key(repo)] {
		r.notef("%s: carrying on from %s of a fetch that began %s ago",
			repo, words.Count(journal.Len(), "page"), words.Duration(r.now().Since(started)))
	}
	if journal.Damaged > 0 {
		r.notef("%s: skipped %s in the cache", repo, words.Count(journal.Damaged, "damaged page"))
	}
	return journal, nil
}

// cachedRoom returns the cache's reading of a repository, or an empty room.
func (r *run) cachedRoom(ctx context.Context, repo api.Repo) corpus.Room {
	cached, err := r.cache.Room(ctx, repo.Name)
	if err != nil && ctx.Err() == nil {
		r.notef("%s: its entry in the cache is damaged, and will be fetched again", repo.Name)
	}
	if cached == nil || !isRoomOf(cached, repo) {
		return corpus.Room{}
	}
	return reconcile.RenamedRoom(*cached, repo.Name)
}

func (r *run) walk(ctx context.Context, j job, journal *cache.Journal, cached corpus.Room) (walk.Outcome, error) {
	work := walk.Job{
		Repo: j.repo, Frame: r.frameFor(j), Full: r.Full, PublicOnly: r.PublicOnly, Client: r.client, Journal: journal,
		Throttle: r.throttle, Enterprise: r.server.IsEnterprise(),
		Held: r.repos[key(j.repo.Name)], Listed: r.list.repos[key(j.repo.Name)], Cached: cached,
		Progress: func(done, total int) { r.Progress(Progress{Repo: j.repo.Name, Done: done, Total: total}) },
	}
	outcome, err := walk.Run(ctx, work)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%s: %w", j.repo.Name, err)
	}
	return outcome, err
}

// accept puts a room that was read into the corpus and the cache.
func (r *run) accept(ctx context.Context, j job, outcome walk.Outcome, cached *corpus.Room) error {
	for _, note := range outcome.Notes {
		r.Note(note)
	}
	_, held := r.repos[key(j.repo.Name)]
	faulty := outcome.Stopped != nil || len(outcome.Problems) > 0
	switch {
	case outcome.Read == 0 && outcome.Gone == 0 && faulty:
		return nil // an old room is truer under its old fetch time
	case len(outcome.Room.Threads) > 0:
	case !held && reponame.IsOwner(j.from.name):
		if len(cached.Threads) > 0 {
			return nil
		}
		// An owner's idle repositories would be clutter in the corpus.
		return r.cache.SaveRoom(ctx, &outcome.Room)
	case outcome.Room.Frame.Mode != corpus.FrameAll:
		r.notef("%s has no threads in this frame; --all takes every thread", j.repo.Name)
	}
	room := normalized(outcome.Room)
	r.emptyWithheldThreads(&room)
	r.complete(j, &room)
	r.repos[key(room.ID)] = room
	r.refreshed[key(room.ID)] = true
	r.list.change(room.ID, func(listed *corpus.Room) { *listed = without(*listed, outcome.Left) })
	r.await(&room, outcome.Awaited)
	// The cache may serve other corpora too, so it gives up only what GitHub has.
	kept := without(*cached, outcome.Left)
	kept = withThreadsOf(room, &kept)
	if err := r.cache.SaveRoom(ctx, &kept); err != nil {
		return err
	}
	for _, move := range outcome.Moved {
		if err := r.receive(ctx, move, room.FetchedAt); err != nil {
			return err
		}
	}
	return nil
}

// complete adds what can be told only of a room as a whole.
func (r *run) complete(j job, room *corpus.Room) {
	// The name that was asked for may be in the settings, though no room ever had it.
	if asked := j.from.name; !j.from.stored && reponame.IsRepo(asked) && key(asked) != key(room.ID) && !hasName(room.FormerIDs, asked) {
		room.FormerIDs = append(slices.Clip(room.FormerIDs), asked)
	}
	duplicate.Mark(room, r.server.Host, r.Maintainers)
	if room.Unread > 0 {
		r.notef("%s: %s still to be read; the next fetch starts there", room.ID, words.Count(room.Unread, "thread"))
	}
}
