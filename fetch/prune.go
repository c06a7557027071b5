package fetch

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
)

// settleUnnamed drops the rooms that the names do not account for, or else says
// that they stay. The names must have been looked up, so that renames are known.
func (r *run) settleUnnamed() {
	if len(r.named) == 0 || (len(r.Repos) > 0 && !r.Prune) {
		return
	}
	for _, room := range r.knownRooms() {
		_, held := r.repos[key(room.ID)]
		switch {
		case r.isNamed(&room):
		case isPlaceholder(room.ID) && (!r.Prune || r.mayBeNamed()):
		case r.Prune:
			delete(r.repos, key(room.ID))
			delete(r.list.repos, key(room.ID))
			r.pruned = true
			r.notef("%s is not among the repositories named, so it has left the corpus", r.nameIfSafe(room.ID))
		case held:
			r.notef("%s is not in the settings' repos, but is in the corpus, so it is still fetched and published; "+
				"--prune drops it", r.nameIfSafe(room.ID))
		}
	}
}

// isNamed reports whether the names take in a room, or a thread that was
// transferred into it if that is all it is for.
func (r *run) isNamed(room *corpus.Room) bool {
	names := append([]string{room.ID}, room.FormerIDs...)
	if isForTransfers(room.Frame) {
		for i := range room.Threads {
			for _, id := range room.Threads[i].FormerIDs {
				name, _, _ := strings.Cut(id, "#")
				names = append(names, name)
				if origin, ok := r.calledOrOnceCalled(name); ok {
					names = append(names, origin.ID)
				}
			}
		}
	}
	return slices.ContainsFunc(names, func(name string) bool { return hasName(r.named, name) || hasName(r.named, ownerOf(name)) })
}

func ownerOf(repo string) string {
	owner, _, _ := strings.Cut(repo, "/")
	return owner
}
