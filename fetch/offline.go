package fetch

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/github/api"
	"github.com/reactions/reactions/internal/source/reponame"
)

// restore takes the targets from the cache, as they were last fetched.
func (r *run) restore(ctx context.Context) error {
	r.settleUnnamed()
	r.before = maps.Clone(r.repos)
	for _, t := range slices.Concat(r.namedTargets(), r.storedTargets()) {
		repos := []string{t.name}
		if room, ok := r.calledOrOnceCalled(t.name); ok {
			repos = []string{room.ID}
		} else if cached := r.cache.Repos(t.name); reponame.IsOwner(t.name) && len(cached) > 0 {
			repos = cached
		}
		for _, repo := range repos {
			if err := r.restoreRepo(ctx, repo, t); err != nil {
				return err
			}
		}
	}
	return r.checkAnyIsPublic()
}

func (r *run) restoreRepo(ctx context.Context, repo string, from target) error {
	if r.refreshed[key(repo)] {
		return nil
	}
	room, err := r.cache.Room(ctx, repo)
	switch {
	case r.PublicOnly && room != nil && isBarred(room):
		r.bar(from, api.Repo{Name: room.ID, ID: room.SourceID})
		return nil
	case r.PublicOnly && room == nil:
		r.barred.noteUnseen(from, r.named)
		return nil
	case err != nil:
		return fmt.Errorf("the cache's copy of %s is damaged: %w\nFetch it again without --offline", repo, err)
	case room == nil && from.stored && len(r.Repos) > 0:
		return nil // only its owner was named
	case room == nil:
		return fmt.Errorf("the cache has no finished fetch of %s; fetch it once without --offline", repo)
	case len(room.Threads) == 0 && reponame.IsOwner(from.name):
		return nil
	}
	if err := r.checkFree(room.ID); err != nil {
		return err
	}
	r.rooms.rename(room.ID, room.ID) // to GitHub's own capitals
	r.list.rename(room.ID, room.ID)
	r.refreshed[key(repo)] = true
	held := r.repos[key(repo)]
	switch {
	case held.FetchedAt > room.FetchedAt:
		r.notef("%s is newer in the corpus than in the cache, so it is left as it is", room.ID)
		return nil
	case !isRoomOf(&held, api.Repo{ID: room.SourceID}):
		r.notef("%s is another repository in the cache than in the corpus, so it is left as it is", room.ID)
		return nil
	}
	if r.Frame.Mode != "" && !sameChoice(r.Frame, room.Frame) {
		r.notef("%s keeps the frame that it was fetched with, since --offline cannot choose threads", room.ID)
	}
	r.takeCached(*room, &held)
	return nil
}

func (r *run) takeCached(room corpus.Room, held *corpus.Room) {
	// The cache also keeps, unchecked, the threads that only another corpus has.
	if listed, ok := r.list.repos[key(room.ID)]; ok {
		ours := idsOf(listed.Threads)
		room.Threads = slices.DeleteFunc(room.Threads, func(t corpus.Thread) bool { return t.Incomplete && !ours[t.ID] })
	}
	// A run with another cache may have found it private. Only GitHub can undo that.
	room.Private = room.Private || held.Private
	room.Withheld = room.Withheld || held.Withheld
	room.WasPublic = room.WasPublic || held.WasPublic
	room = withThreadsOf(room, held)
	r.repos[key(room.ID)] = room
	for i := range room.Threads {
		if room.Threads[i].Incomplete {
			r.problemf("%s: the cache does not have all of it", room.Threads[i].ID)
		}
	}
}
