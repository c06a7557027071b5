package fetch

import (
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/github/api"
	"github.com/reactions/reactions/internal/source/reponame"
)

// frameFor prefers the frame in the options, then the room's own, then that of
// a room found through the same owner, and then the default.
func (r *run) frameFor(j job) corpus.Frame {
	room, _ := r.known(j.repo.Name)
	stored := frameOf(&room)
	owner := stored.Owner
	if reponame.IsOwner(j.from.name) {
		owner = ownerOf(j.repo.Name)
	} else if r.Prune {
		owner = "" // or a later fetch would bring back the owner's other repositories
	}
	frame := corpus.Frame{Mode: corpus.FrameRecent}
	switch {
	case j.from.stored && !reponame.IsOwner(j.from.name) && isForTransfers(stored):
		frame = stored
	case r.Frame.Mode != "":
		frame = r.Frame
	case isFetchable(stored):
		frame = stored
	case owner != "":
		for _, sibling := range r.knownRooms() {
			if key(sibling.Frame.Owner) == key(owner) && isFetchable(sibling.Frame) {
				frame = frameOf(&sibling)
				break
			}
		}
	}
	if frame.Days = 0; frame.Mode == corpus.FrameRecent {
		frame.Days = recentDays
	}
	frame.Owner = owner
	frame.Host = r.frameHost()
	return frame
}

const (
	recentDays         = 365
	formerDefaultLimit = 500
)

// frameOf returns the frame to refresh a room with. In a room from before ids
// were kept, a limit of 500 was the default and not a choice, so it is lifted.
func frameOf(room *corpus.Room) corpus.Frame {
	frame := room.Frame
	if room.SourceID == "" && frame.Mode == corpus.FrameRecent && frame.Limit == formerDefaultLimit {
		frame.Limit = 0
	}
	return frame
}

func (r *run) frameHost() string {
	if r.server.Host == api.PublicHost {
		return ""
	}
	return r.server.Host
}

func isFetchable(f corpus.Frame) bool {
	return f.Limit >= 0 && (f.Mode == corpus.FrameRecent || f.Mode == corpus.FrameAll || (f.Mode == corpus.FrameTop && f.Top > 0))
}

func sameChoice(a, b corpus.Frame) bool {
	return a.Mode == b.Mode && a.Top == b.Top && a.MinReactions == b.MinReactions && a.Limit == b.Limit &&
		a.Since == b.Since && slices.Equal(a.Labels, b.Labels)
}
