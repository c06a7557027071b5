package fetch

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/github/api"
)

// This file keeps each room with its own repository, as names change hands and
// repositories go out of sight. The corpus, the list and the cache change together.

// displacedMark follows the name of a room whose repository no longer has it.
const displacedMark = ".former-"

// known returns the room that has a name, in the corpus or else in the list.
func (r *run) known(name string) (corpus.Room, bool) {
	if room, held := r.repos[key(name)]; held {
		return room, true
	}
	room, listed := r.list.repos[key(name)]
	return room, listed
}

// knownRooms returns every room of the corpus or the list, by name.
func (r *run) knownRooms() []corpus.Room {
	all := rooms{repos: maps.Clone(r.list.repos)}
	maps.Copy(all.repos, r.repos)
	return all.sorted()
}

// calledOrOnceCalled returns the room that has a name, or else one that had it.
func (r *run) calledOrOnceCalled(name string) (corpus.Room, bool) {
	if room, ok := r.known(name); ok {
		return room, true
	}
	for _, room := range r.knownRooms() {
		if hasName(room.FormerIDs, name) {
			return room, true
		}
	}
	return corpus.Room{}, false
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return key(other) == key(name) })
}

// isRoomOf reports whether a room with a repository's name was read from it. A
// room from before ids were kept was not, if the repository is younger.
func isRoomOf(room *corpus.Room, repo api.Repo) bool {
	if room.SourceID != "" && repo.ID != "" {
		return room.SourceID == repo.ID
	}
	return room.FetchedAt == 0 || !repo.Created.After(room.FetchedAt.UTC())
}

// claim gives a repository's name to its own room, and takes it from any other.
// The repository was looked up as asked.
func (r *run) claim(ctx context.Context, repo api.Repo, asked string) error {
	if room, ok := r.known(repo.Name); ok && !isRoomOf(&room, repo) {
		aside := room.ID + displacedMark + cmp.Or(room.SourceID, strconv.FormatInt(room.FetchedAt.UTC().Unix(), 10))
		r.notef("%s is not the repository that had that name before; the earlier one's room is kept apart", repo.Name)
		if err := r.rename(ctx, room, aside); err != nil {
			return err
		}
		r.displaced = append(r.displaced, target{name: aside, id: room.SourceID, stored: true})
	}
	for _, room := range r.knownRooms() {
		sameID := room.SourceID != "" && room.SourceID == repo.ID
		sameName := room.SourceID == "" && hasName([]string{asked, repo.Name}, room.ID) && isRoomOf(&room, repo)
		if room.ID == repo.Name || (!sameID && !sameName) {
			continue
		}
		if was, _, _ := strings.Cut(room.ID, displacedMark); key(was) != key(asked) && key(was) != key(repo.Name) && !isPlaceholder(room.ID) {
			r.notef("%s is now %s", was, repo.Name)
		}
		if err := r.rename(ctx, room, repo.Name); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) rename(ctx context.Context, room corpus.Room, to string) error {
	r.rooms.rename(room.ID, to)
	r.list.rename(room.ID, to)
	cached := r.cachedCopy(ctx, &room)
	if cached == nil || key(room.ID) == key(to) {
		return nil
	}
	moved := renamed(*cached, to)
	if err := r.cache.SaveRoom(ctx, &moved); err != nil {
		return err
	}
	return r.cache.Drop(room.ID)
}

// cachedCopy returns the cache's reading of the same repository as a room, or nil.
func (r *run) cachedCopy(ctx context.Context, room *corpus.Room) *corpus.Room {
	cached, err := r.cache.Room(ctx, room.ID)
	if err != nil || cached == nil || !isRoomOf(cached, api.Repo{ID: room.SourceID}) {
		return nil
	}
	return cached
}

// A visibility is what a look-up shows of a repository.
type visibility struct{ private, withheld bool }

// setVisibility records it at once, since the fetch may stop before it reads the
// room. The cache learns of it too, or an offline run would undo it.
func (r *run) setVisibility(ctx context.Context, name string, v visibility) error {
	room, ok := r.known(name)
	if !ok || v == (visibility{room.Private, room.Withheld}) {
		return nil
	}
	set := func(room *corpus.Room) {
		room.WasPublic = v.private && (room.WasPublic || room.Withheld || !room.Private)
		room.Private = v.private
		room.Withheld = v.withheld
	}
	r.change(name, set)
	r.list.change(name, set)
	r.concealed = r.concealed || (v.private && !room.Private)
	cached := r.cachedCopy(ctx, &room)
	if cached == nil {
		return nil
	}
	set(cached)
	return r.cache.SaveRoom(ctx, cached)
}

// loseSight handles a known repository that GitHub no longer shows. One that was
// public may have been made private, so its room is withheld.
func (r *run) loseSight(ctx context.Context, room corpus.Room, cause error) error {
	if r.PublicOnly {
		r.forget(room)
		return nil
	}
	if _, handled := r.missed[key(room.ID)]; handled {
		return nil
	}
	r.missed[key(room.ID)] = cause
	const withheld = "%v. It may be private now, so its room is not published until a fetch finds it public again"
	switch {
	case room.Withheld:
		// Only the first time fails the fetch, or a schedule would fail for ever.
		r.notef(withheld, cause)
	case room.Private:
		r.problemf("%v", cause)
	default:
		r.problemf(withheld, cause)
		return r.setVisibility(ctx, room.ID, visibility{private: true, withheld: true})
	}
	return nil
}

// relink points each duplicate and cross-reference at the present id of its thread.
func (r *run) relink() {
	present := map[string]string{} // by any id, folded
	for _, room := range r.sorted() {
		for i := range room.Threads {
			t := &room.Threads[i]
			present[key(t.ID)] = t.ID
			former := slices.Clone(t.FormerIDs)
			for _, name := range room.FormerIDs {
				former = append(former, name+strings.TrimPrefix(t.ID, room.ID))
			}
			for _, id := range former {
				if !room.Private {
					present[key(id)] = cmp.Or(present[key(id)], t.ID)
				}
			}
		}
	}
	for _, room := range r.repos {
		for i := range room.Threads {
			t := &room.Threads[i]
			t.DuplicateOf = cmp.Or(present[key(t.DuplicateOf)], t.DuplicateOf)
			for j := range t.Events {
				if e := &t.Events[j]; e.Kind == corpus.EventReferenced {
					e.Value = cmp.Or(present[key(e.Value)], e.Value)
				}
			}
		}
	}
}
