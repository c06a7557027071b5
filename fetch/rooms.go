package fetch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/fetch/internal/walk"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/corpus/reconcile"
	"github.com/reactions/reactions/internal/source/reponame"
)

// rooms holds a corpus while it is refreshed.
type rooms struct {
	repos  map[string]corpus.Room // this server's, by key
	others []corpus.Room          // chat rooms, and other servers' repositories
}

// key folds a name, since GitHub ignores case.
func key(repo string) string { return strings.ToLower(repo) }

// load reads the corpus that is to be refreshed, if there is one.
func (r *run) load(ctx context.Context) error {
	r.repos = map[string]corpus.Room{}
	old, err := readIfAny(ctx, r.Out)
	r.startsEmpty = old == nil || old.Simulated
	switch {
	case err != nil:
		return fmt.Errorf("%w\nA fetch does not overwrite a file that it cannot read; mend or move it, or choose another --out", err)
	case old == nil:
		return nil
	case old.Simulated:
		r.replacesSample = true
		return nil
	}
	for _, repair := range old.Repairs {
		place := " (first at " + words.Line(repair.First, 200) + ")"
		if r.PublicOnly {
			place = ""
		}
		r.notef("%s: %s: %s%s", r.Out, repair.What, words.Number(repair.Count), place)
	}
	r.addAll(old.Rooms, r.server.Host)
	return nil
}

// readIfAny returns nil for a file that is missing or empty, or is a device.
func readIfAny(ctx context.Context, path string) (*corpus.Corpus, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && !info.IsDir() && (info.Size() == 0 || !info.Mode().IsRegular())) {
		return nil, nil
	}
	return file.Read(ctx, path)
}

func (rs *rooms) addAll(all []corpus.Room, host string) {
	for _, room := range all {
		if room.Source == walk.Source && hostOf(room.Frame.Host) == host && reponame.IsRepo(room.ID) {
			rs.adopt(room)
		} else {
			rs.others = append(rs.others, room)
		}
	}
}

// adopt adds a room, joining it to any that has its name.
func (rs *rooms) adopt(room corpus.Room) {
	if twin, ok := rs.repos[key(room.ID)]; ok {
		if twin.FetchedAt > room.FetchedAt {
			room, twin = twin, room
		}
		room.Threads = reconcile.Threads(slices.Concat(reconcile.RenamedRoom(twin, room.ID).Threads, room.Threads))
		room.Private = room.Private || twin.Private
		room.FormerIDs = slices.Compact(slices.Sorted(slices.Values(slices.Concat(room.FormerIDs, twin.FormerIDs))))
	}
	rs.repos[key(room.ID)] = room
}

// rename moves a room, if it is held, to the repository's present name.
func (rs *rooms) rename(from, to string) {
	if room, ok := rs.repos[key(from)]; ok && room.ID != to {
		delete(rs.repos, key(from))
		rs.adopt(renamed(room, to))
	}
}

// renamed returns a copy of a room under another name, which remembers the old
// one, since settings may use it.
func renamed(room corpus.Room, to string) corpus.Room {
	was := room.ID
	room = reconcile.RenamedRoom(room, to)
	room.FormerIDs = slices.DeleteFunc(append(slices.Clone(room.FormerIDs), was), func(name string) bool {
		return key(name) == key(to) || strings.Contains(name, displacedMark)
	})
	return room
}

// change alters a room, if it is held.
func (rs *rooms) change(name string, alter func(*corpus.Room)) {
	if room, ok := rs.repos[key(name)]; ok {
		alter(&room)
		rs.repos[key(name)] = room
	}
}

// checkFree refuses a name that a room from elsewhere has.
func (rs *rooms) checkFree(repo string) error {
	for i := range rs.others {
		if room := &rs.others[i]; key(room.ID) == key(repo) {
			origin := room.Source
			if origin == walk.Source {
				origin = hostOf(room.Frame.Host)
			}
			return fmt.Errorf("the corpus already has a room %s, from %s; fetch from there with GH_HOST, or choose another --out",
				repo, words.Line(origin, 100))
		}
	}
	return nil
}

func (rs *rooms) sorted() []corpus.Room {
	var sorted []corpus.Room
	for _, k := range slices.Sorted(maps.Keys(rs.repos)) {
		sorted = append(sorted, rs.repos[k])
	}
	return sorted
}

// write saves the corpus and its list, and notes its private rooms in the result.
func (r *run) write(ctx context.Context) error {
	r.relink()
	r.dropPrivateMentions()
	all := &corpus.Corpus{Source: walk.Source, FetchedAt: r.now(), Rooms: slices.Concat(r.others, r.sorted())}
	all.Normalize()
	for i := range all.Rooms {
		if all.Rooms[i].Private && !isPlaceholder(all.Rooms[i].ID) {
			r.result.Private = append(r.result.Private, all.Rooms[i].ID)
		}
	}
	if err := file.Write(ctx, r.Out, all); err != nil {
		return err
	}
	if r.replacesSample {
		r.notef("replaced the simulated sample in %s", r.Out)
	}
	return r.writeList(ctx)
}

func normalized(room corpus.Room) corpus.Room {
	alone := corpus.Corpus{Rooms: []corpus.Room{room}}
	alone.Normalize()
	return alone.Rooms[0]
}
