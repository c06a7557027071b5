package fetch

import (
	"context"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/walk"
	"github.com/reactions/reactions/internal/corpus/reconcile"
)

// transferNote is the frame of a room that holds only threads transferred into it.
const transferNote = "only threads transferred from other repositories"

func isForTransfers(f corpus.Frame) bool { return f.Mode == "" && f.Note == transferNote }

// receive puts a transferred thread in the room of its new repository, and sees
// that the room is read.
func (r *run) receive(ctx context.Context, move walk.Move, at corpus.Time) error {
	name := move.To.Repo
	if r.PublicOnly {
		switch repo, err := r.client.Repo(ctx, name); {
		case r.refuses(repo), isOutOfSight(err):
			r.notef("%s was transferred to a repository that is not public, so it has left the corpus", move.From)
			return nil
		case err != nil:
			return err
		}
	}
	r.notef("%s was transferred to %s", move.From, move.Thread.ID)
	if err := r.checkFree(name); err != nil {
		return err
	}
	// A thread that was only listed has nothing for the corpus yet.
	home := &r.rooms
	if len(move.Thread.Messages) == 0 {
		home = &r.list
	}
	room, held := home.repos[key(name)]
	if !held {
		// It counts as private until GitHub says otherwise.
		room = corpus.Room{ID: name, Source: walk.Source, FetchedAt: at, Private: true}
		room.Frame = corpus.Frame{Note: transferNote, Host: r.frameHost()}
		if known, ok := r.known(name); ok {
			room.Frame = known.Frame
		}
	}
	// Where the thread was read there already, its history is joined to that.
	room.Threads = reconcile.Threads(append([]corpus.Thread{move.Thread}, room.Threads...))
	home.repos[key(name)] = room
	if planned := r.jobFor(name); planned != nil {
		if !slices.ContainsFunc(r.jobs[r.next:], func(j job) bool { return key(j.repo.Name) == key(name) }) {
			r.jobs = append(r.jobs, *planned) // again, mostly from its journal
		}
		return nil
	}
	err := r.lookUp(ctx, target{name: name, stored: true})
	if err != nil && ctx.Err() == nil {
		r.problemf("%s: %v", name, err)
		return nil
	}
	return err
}
