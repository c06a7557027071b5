package merge

import (
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/corpus/reconcile"
)

// followRenames gives each room the id that its latest reading has, so that one
// room's readings share an id and two rooms never do. rooms are oldest first.
func followRenames(rooms []corpus.Room) {
	type identity struct{ source, host, id string }
	lasting := map[identity]string{}  // the present id, by the source's own
	formerly := map[identity]string{} // the present id, by a former one
	taken := map[string]bool{}        // present ids that belong to a lasting one
	for i := range slices.Backward(rooms) {
		room := &rooms[i]
		key := identity{room.Source, room.Frame.Host, room.SourceID}
		id, known := lasting[key]
		if room.SourceID == "" {
			id, known = formerly[identity{room.Source, room.Frame.Host, room.ID}]
		}
		switch {
		case known && id != room.ID:
			room.FormerIDs = reconcile.IDs(room.FormerIDs, []string{room.ID})
			*room = reconcile.RenamedRoom(*room, id)
		case !known && room.SourceID != "" && taken[room.ID]:
			*room = reconcile.Displaced(*room)
		}
		if room.SourceID != "" {
			lasting[key] = room.ID
			taken[room.ID] = true
		}
		for _, former := range room.FormerIDs {
			formerly[identity{room.Source, room.Frame.Host, former}] = room.ID
		}
	}
}

// dropMoved takes a thread out of the room that it was moved from. A move keeps
// its opening time, which tells it from another thread that has taken its id.
func dropMoved(rooms []corpus.Room) {
	type opened struct {
		id string
		at corpus.Time
	}
	moved := map[opened]bool{}
	for i := range rooms {
		for _, t := range rooms[i].Threads {
			for _, former := range t.FormerIDs {
				if former != t.ID && t.Opening() != nil {
					moved[opened{former, t.Opening().At}] = true
				}
			}
		}
	}
	for i := 0; i < len(rooms) && len(moved) > 0; i++ {
		rooms[i].Threads = slices.DeleteFunc(rooms[i].Threads, func(t corpus.Thread) bool {
			return t.Opening() != nil && moved[opened{t.ID, t.Opening().At}]
		})
	}
}
