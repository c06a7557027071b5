package fetch

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/walk"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/corpus/door"
	"github.com/reactions/reactions/internal/corpus/reconcile"
	"github.com/reactions/reactions/internal/source/github/api"
	"github.com/reactions/reactions/internal/source/reponame"
)

// This file is [Options.PublicOnly]: it keeps private repositories out of all
// that a run says and leaves.

// placeholderPrefix starts the name of a room that stands for one which was public.
// It tells build to take the old site down, and its id and thread numbers bring
// the room back if the repository is made public again.
const placeholderPrefix = "withheld/repository" + displacedMark

func isPlaceholder(name string) bool { return strings.HasPrefix(name, placeholderPrefix) }

// barred is what a run has left out.
type barred struct {
	ids    []string // one for each repository: its id, or else its name
	names  []string // every name that they have had
	unseen []string // the places, among the names given, of those that were not found
}

func (b *barred) add(id string, names ...string) {
	b.ids = reconcile.IDs(b.ids, []string{cmp.Or(id, key(names[0]))})
	b.names = append(b.names, names...)
}

// noteUnseen records a name that may be a private repository's, or a typing mistake.
func (b *barred) noteUnseen(t target, named []string) {
	b.names = append(b.names, t.name)
	if at := slices.Index(named, t.name); at >= 0 {
		b.unseen = reconcile.IDs(b.unseen, []string{strconv.Itoa(at + 1)})
	}
}

func isBarred(room *corpus.Room) bool { return door.Policy{}.Bar(room, nil, nil) != door.Open }

func (r *run) refuses(repo api.Repo) bool { return r.PublicOnly && repo.Private }

// nameIfSafe is for a room that has not been looked up, and so may be private by now.
func (r *run) nameIfSafe(name string) string {
	if r.PublicOnly {
		return "a repository"
	}
	return name
}

// mayBeNamed reports whether the names could take in a repository that is out of sight.
func (r *run) mayBeNamed() bool {
	return !r.PublicOnly || len(r.barred.names) > 0 || slices.ContainsFunc(r.named, reponame.IsOwner)
}

// barStored forgets the repositories that earlier fetches found private. Chat
// rooms stay, since nothing could bring them back.
func (r *run) barStored() {
	if !r.PublicOnly {
		return
	}
	for _, room := range r.knownRooms() {
		if isBarred(&room) {
			r.forget(room)
		} else if held, ok := r.repos[key(room.ID)]; ok {
			r.emptyWithheldThreads(&held)
		}
	}
	for _, stored := range []*rooms{&r.rooms, &r.list} {
		stored.others = slices.DeleteFunc(stored.others, func(room corpus.Room) bool {
			drop := room.Source == walk.Source && isBarred(&room) && !isPlaceholder(room.ID)
			if drop {
				r.barred.add("", room.ID)
				r.concealed = true
			}
			return drop
		})
	}
}

// bar leaves out a repository that has been found private, and forgets its room.
func (r *run) bar(from target, repo api.Repo) {
	names := []string{repo.Name}
	if reponame.IsRepo(from.name) && !isPlaceholder(from.name) {
		names = append(names, from.name)
	}
	r.barred.add(repo.ID, names...)
	for _, room := range r.knownRooms() {
		if (room.SourceID != "" && room.SourceID == repo.ID) || (room.SourceID == "" && hasName(names, room.ID)) {
			r.forget(room)
		}
	}
}

// forget removes a room from the corpus and the list. One that was public leaves a placeholder.
func (r *run) forget(room corpus.Room) {
	placeholder := corpus.Room{
		ID: placeholderPrefix + cmp.Or(room.SourceID, "unknown"), Source: walk.Source, SourceID: room.SourceID,
		FetchedAt: r.now(), Private: true, Withheld: true, WasPublic: true, Frame: room.Frame,
	}
	if len(room.Frame.Labels) > 0 {
		placeholder.Frame = corpus.Frame{Host: room.Frame.Host}
	}
	listed := placeholder
	for _, t := range slices.Concat(r.list.repos[key(room.ID)].Threads, room.Threads) {
		if _, number, _ := strings.Cut(t.ID, "#"); t.Kind != corpus.Release {
			listed.Threads = append(listed.Threads, corpus.Thread{ID: placeholder.ID + "#" + number, Kind: t.Kind})
		}
	}
	delete(r.repos, key(room.ID))
	delete(r.list.repos, key(room.ID))
	delete(r.refreshed, key(room.ID))
	if !room.Private || room.Withheld || room.WasPublic {
		r.repos[key(placeholder.ID)] = placeholder
		r.list.repos[key(placeholder.ID)] = listed
	}
	if !isPlaceholder(room.ID) {
		r.concealed = true
		r.barred.add(room.SourceID, append([]string{room.ID}, room.FormerIDs...)...)
	}
}

// checkTheRestArePublic looks up the stored rooms that this run will not read.
func (r *run) checkTheRestArePublic(ctx context.Context) error {
	for _, room := range r.knownRooms() {
		if !r.PublicOnly || isPlaceholder(room.ID) || r.jobFor(room.ID) != nil {
			continue
		}
		switch repo, err := r.findRepo(ctx, target{name: room.ID, id: room.SourceID}); {
		case repo.Private, isOutOfSight(err):
			r.forget(room)
		case err != nil:
			return err
		}
	}
	return nil
}

func (r *run) checkAnyIsPublic() error {
	if !r.PublicOnly || len(r.jobs)+len(r.repos)+len(r.others) > 0 {
		return nil
	}
	return errors.New("no public repository was found, and --public-only reads no other; check the names, " +
		"or fetch private ones where the log and the files are private too, with --public-only=false")
}

func (r *run) noteBarred() {
	// One that was stored as private may have been found public since.
	left := slices.DeleteFunc(slices.Clone(r.barred.ids), func(id string) bool {
		return slices.ContainsFunc(r.jobs, func(j job) bool { return j.repo.ID == id && r.refreshed[key(j.repo.Name)] })
	})
	if len(left) > 0 {
		r.notef("repositories left out because they are not public: %s", words.Number(len(left)))
	}
	for _, place := range r.barred.unseen {
		r.notef("warning: name %s of the %d given was not found, so it is private or misspelt", place, len(r.named))
	}
}

// emptyWithheldThreads leaves only the id of a thread that may have been moved somewhere private.
func (r *run) emptyWithheldThreads(room *corpus.Room) {
	for i := range room.Threads {
		if t := &room.Threads[i]; r.PublicOnly && (door.Policy{}).Bar(room, t, nil) == door.WithheldThread {
			*t = corpus.Thread{ID: t.ID, Kind: t.Kind, FormerIDs: t.FormerIDs, Withheld: true, Incomplete: true}
		}
	}
}

// clearCacheOfPrivate leaves in the cache only what is known to be public.
func (r *run) clearCacheOfPrivate(ctx context.Context) error {
	if !r.PublicOnly {
		return nil
	}
	private := r.privateNames()
	keep := func(name string) bool {
		_, known := r.known(name)
		if private[key(name)] || (!known && r.jobFor(name) == nil && !r.Offline) {
			return false
		}
		cached, err := r.cache.Room(ctx, name)
		if cached == nil || isBarred(cached) {
			return cached == nil && err == nil && !r.Offline // the pages of a first fetch
		}
		r.emptyWithheldThreads(cached)
		r.dropMentions(cached, private)
		return r.cache.SaveRoom(ctx, cached) == nil
	}
	return r.cache.Sweep(ctx, keep, func(room corpus.Room) bool {
		return private[key(room.ID)] || (isBarred(&room) && !isPlaceholder(room.ID))
	})
}

// privateNames returns, by key, the names that private repositories have or had, and no public room has.
func (r *run) privateNames() map[string]bool {
	private := map[string]bool{}
	for _, name := range r.barred.names {
		private[key(name)] = true
	}
	for _, room := range r.knownRooms() {
		private[key(room.ID)] = isBarred(&room)
	}
	return private
}

// dropPrivateMentions mends the public rooms that were read while another was still public.
func (r *run) dropPrivateMentions() {
	private := r.privateNames()
	for _, room := range slices.Concat(r.sorted(), r.list.sorted()) {
		if !isBarred(&room) {
			r.dropMentions(&room, private)
		}
	}
}

func (r *run) dropMentions(room *corpus.Room, private map[string]bool) {
	isPrivate := func(threadID string) bool {
		repo, _, _ := strings.Cut(threadID, "#")
		return private[key(repo)]
	}
	for i := range room.Threads {
		t := &room.Threads[i]
		t.Events = slices.DeleteFunc(slices.Clone(t.Events), func(e corpus.Event) bool {
			return e.Kind == corpus.EventReferenced && isPrivate(e.Value)
		})
		if !r.PublicOnly {
			continue // the owner's own tables and settings have a use for the rest
		}
		t.FormerIDs = slices.DeleteFunc(slices.Clone(t.FormerIDs), isPrivate)
		if isPrivate(t.DuplicateOf) {
			t.DuplicateOf = ""
		}
	}
}
