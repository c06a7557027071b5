package fetch

import (
	"context"
	"fmt"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/fetch/internal/walk"
	"github.com/reactions/reactions/internal/corpus/reconcile"
	"github.com/reactions/reactions/internal/source/github/api"
)

// A frame chooses different threads as time passes, so a corpus that is lost
// cannot be fetched again from its frame. GitHub still has every reaction's time,
// though, and so it is enough to know which threads there were. The list of them
// is a corpus with ids and nothing that anyone wrote or did.

func (r *run) loadList(ctx context.Context) (err error) {
	r.list.repos = map[string]corpus.Room{}
	if r.listPath = r.ThreadList; r.listPath == "" {
		if r.listPath, err = r.cache.ListPath(r.Out); err != nil {
			return err
		}
	}
	list, err := readIfAny(ctx, r.listPath)
	switch {
	case err != nil && r.ThreadList == "":
		r.notef("the cache's list of threads is damaged, and will be written again")
	case err != nil:
		return fmt.Errorf("%w\nMend or move that file, or choose another --thread-list", err)
	case list == nil:
	case slices.ContainsFunc(list.Rooms, func(room corpus.Room) bool { return room.NewestEvent() != 0 }):
		return optionsErrorf("%s is a corpus, which the list of threads would overwrite; choose another --thread-list", r.listPath)
	default:
		r.list.addAll(list.Rooms, r.server.Host)
	}
	return nil
}

// writeList adds the corpus's threads to the list. Those that the corpus lacks
// stay in it, for a later fetch to reach.
func (r *run) writeList(ctx context.Context) error {
	list := &corpus.Corpus{Source: walk.Source, Rooms: r.list.others}
	for _, room := range r.knownRooms() {
		entry := corpus.Room{
			ID: room.ID, Source: room.Source, SourceID: room.SourceID, FormerIDs: room.FormerIDs,
			Private: room.Private, Withheld: room.Withheld, WasPublic: room.WasPublic, Frame: room.Frame,
		}
		for _, t := range slices.Concat(r.list.repos[key(room.ID)].Threads, room.Threads) {
			entry.Threads = append(entry.Threads, corpus.Thread{ID: t.ID, Kind: t.Kind, FormerIDs: t.FormerIDs})
		}
		entry.Threads = reconcile.Threads(entry.Threads)
		list.Rooms = append(list.Rooms, entry)
	}
	list.Normalize()
	return file.Write(ctx, r.listPath, list)
}

// await lists threads that the room lacks, and that the frame alone might not lead to again.
func (r *run) await(room *corpus.Room, threads []corpus.Thread) {
	if len(threads) == 0 {
		return
	}
	listed := *room
	listed.Threads = slices.Concat(r.list.repos[key(room.ID)].Threads, threads)
	r.list.repos[key(room.ID)] = listed
}

// awaited returns the rooms that a fetch with no names refreshes. A corpus that
// exists is believed over the list in the cache, since its owner may have
// deleted it in order to start again with other repositories.
func (r *run) awaited() []corpus.Room {
	if r.startsEmpty || r.ThreadList != "" {
		return r.knownRooms()
	}
	return r.sorted()
}

// recoverRoom puts back from the cache a room that the corpus has lost.
func (r *run) recoverRoom(ctx context.Context, repo api.Repo) {
	listed, isListed := r.list.repos[key(repo.Name)]
	if _, held := r.repos[key(repo.Name)]; held || (!isListed && !r.startsEmpty) {
		return
	}
	cached, err := r.cache.Room(ctx, repo.Name)
	if err != nil || cached == nil || !isRoomOf(cached, repo) {
		return
	}
	if isListed {
		wanted := idsOf(listed.Threads)
		cached.Threads = slices.DeleteFunc(cached.Threads, func(t corpus.Thread) bool { return !wanted[t.ID] })
		cached.Frame = listed.Frame
	} else if fromVersion1 := cached.SourceID == ""; !fromVersion1 || (r.Frame.Mode != "" && !sameChoice(r.Frame, frameOf(cached))) {
		return // it is another corpus's; only version 1 of the cache kept no lists
	}
	if len(cached.Threads) > 0 {
		r.repos[key(repo.Name)] = reconcile.RenamedRoom(*cached, repo.Name)
		r.notef("%s was missing from %s, so it is taken from the cache and brought up to date", repo.Name, r.Out)
	}
}

func idsOf(threads []corpus.Thread) map[string]bool {
	ids := make(map[string]bool, len(threads))
	for i := range threads {
		ids[threads[i].ID] = true
	}
	return ids
}

// without returns a room less some threads, and leaves the argument as it is.
func without(room corpus.Room, ids []string) corpus.Room {
	room.Threads = slices.DeleteFunc(slices.Clone(room.Threads), func(t corpus.Thread) bool { return slices.Contains(ids, t.ID) })
	return room
}

// withThreadsOf returns a room with the threads added that only other has.
func withThreadsOf(room corpus.Room, other *corpus.Room) corpus.Room {
	has := idsOf(room.Threads)
	room.Threads = slices.Clone(room.Threads)
	for i := range other.Threads {
		if !has[other.Threads[i].ID] {
			room.Threads = append(room.Threads, walk.Unchecked(&other.Threads[i], other.FetchedAt))
		}
	}
	return normalized(room)
}
