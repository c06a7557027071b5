package file

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/corpus/reconcile"
)

// A roomSet gathers a file's flat list of threads under their rooms.
type roomSet map[string]*roomDraft

type roomDraft struct {
	corpus.Room
	privacyStated bool
	threadSources map[string]bool
}

func (rs roomSet) draft(id string) *roomDraft {
	if rs[id] == nil {
		rs[id] = &roomDraft{Room: corpus.Room{ID: id}, threadSources: map[string]bool{}}
	}
	return rs[id]
}

// describe records a room's own fields. Of two descriptions, the more careful holds.
func (rs roomSet) describe(room corpus.Room, privacyStated bool) {
	d := rs.draft(room.ID)
	room.Threads = d.Threads
	room.Gaps = append(d.Gaps, room.Gaps...)
	room.Private = room.Private || d.Private
	room.Direct = room.Direct || d.Direct
	room.MembersOnly = room.MembersOnly || d.MembersOnly
	room.Withheld = room.Withheld || d.Withheld
	d.Room = room
	d.privacyStated = d.privacyStated || privacyStated
}

// makeRoomFor sizes each list once. Growing one of many threads would leave four times its size as garbage.
func (rs roomSet) makeRoomFor(batches []*batch) {
	sizes := map[string]int{}
	for _, b := range batches {
		for i := range b.threads {
			sizes[b.threads[i].channel]++
		}
	}
	for id, size := range sizes {
		rs.draft(id).Threads = slices.Grow(rs.draft(id).Threads, size)
	}
}

func (rs roomSet) add(id, source string, t corpus.Thread) {
	d := rs.draft(id)
	d.threadSources[source] = true
	d.Threads = append(d.Threads, t)
}

func (rs roomSet) assemble(fileSource string, repairs *corpus.Repairs) []corpus.Room {
	var rooms []corpus.Room
	for _, id := range slices.Sorted(maps.Keys(rs)) {
		d := rs[id]
		source := cmp.Or(d.Source, fileSource)
		allGitHub := source == "github" || len(d.threadSources) > 0
		for _, threadSource := range slices.Sorted(maps.Keys(d.threadSources)) {
			d.Source = cmp.Or(d.Source, threadSource)
			allGitHub = allGitHub && cmp.Or(threadSource, source) == "github"
		}
		if !d.privacyStated {
			d.Private = !allGitHub
		}
		if hasRepeats(d.Threads) {
			before := size(d.Threads)
			d.Threads = reconcile.Threads(d.Threads)
			repairs.Add("repeated threads and messages combined", before-size(d.Threads), id)
		}
		rooms = append(rooms, d.Room)
	}
	return rooms
}

func size(threads []corpus.Thread) int {
	n := len(threads)
	for i := range threads {
		n += len(threads[i].Messages)
	}
	return n
}

func hasRepeats(threads []corpus.Thread) bool {
	threadIDs := make([]string, len(threads))
	var messageIDs []string
	for i := range threads {
		threadIDs[i], messageIDs = threads[i].ID, messageIDs[:0]
		for j := range threads[i].Messages {
			messageIDs = append(messageIDs, threads[i].Messages[j].ID)
		}
		if hasDuplicate(messageIDs) {
			return true
		}
	}
	return hasDuplicate(threadIDs)
}

func hasDuplicate(ids []string) bool {
	slices.Sort(ids)
	return len(slices.Compact(ids)) < len(ids)
}

func roomOfThread(id string) string {
	if room, _, ok := strings.Cut(id, "#"); ok && room != "" {
		return room
	}
	return "unnamed"
}

// completeMessages gives ids to messages without, and picks an opening message
// where the file says nothing of one.
func completeMessages(t *corpus.Thread, rootStated bool, repairs *corpus.Repairs) {
	first := &t.Messages[0]
	for i := range t.Messages {
		m := &t.Messages[i]
		if m.ID == "" {
			m.ID = t.ID + ":" + m.User.String() + "@" + timetext.Format(m.At)
			repairs.Add("messages with no id given one", 1, t.ID)
		}
		if m.At < first.At {
			first = m
		}
	}
	if !rootStated && first.ParentID == "" {
		first.Root = true
	}
}
