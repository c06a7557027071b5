package walk

import (
	"context"
	"errors"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/emoji"
	"github.com/reactions/reactions/fetch/internal/batch"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/source/github/api"
)

// readDetails reads what few threads need and the corpus then remembers: when a
// thread was locked, and which reactions without a user are a bot's.
func (w *walker) readDetails(ctx context.Context) error {
	for _, t := range w.threads {
		if t.lockedItself && t.head.Kind != corpus.Discussion && (w.Full || t.old == nil || t.old.LockedAt == 0) {
			w.readLockTime(t)
		}
		for _, m := range t.messages {
			if m.nameless {
				w.readBots(m)
			}
		}
	}
	err := w.queue.Run(ctx)
	if errors.Is(err, api.ErrServer) {
		err = w.Client.Ping(ctx) // tells an outage from trouble with these fields alone
	}
	if err != nil && !errors.Is(err, api.ErrRejected) && !errors.Is(err, api.ErrNotFound) && !errors.Is(err, api.ErrForbidden) {
		return err
	}
	// An older server may lack these fields, and the room is whole without them.
	unnamed := 0
	for _, t := range w.threads {
		for _, m := range t.messages {
			if m.nameless {
				m.nameless = false
				unnamed++
			}
		}
	}
	if unnamed > 0 {
		w.notef("%s: on %s, GitHub would not say which reactions are a bot's, so those count as a deleted account's; "+
			"--full asks again",
			w.Repo.Name, words.Count(unnamed, "message"))
	}
	return nil
}

func (w *walker) readLockTime(t *thread) {
	typeName := issues.typeName
	if t.head.Kind == corpus.Pull {
		typeName = pulls.typeName
	}
	r := inNode("lock "+t.node, t.node, typeName, "timelineItems(last:1,itemTypes:[LOCKED_EVENT])")
	// Timelines have been seen to lose rows with 60 threads in a request.
	r.Fixed = batch.Load{Openings: 1, Rows: 50}
	batch.Add(w.queue, r, func(events *lockEvents, err error) {
		if err == nil && len(events.Nodes) > 0 && events.Nodes[0] != nil {
			t.head.LockedAt = corpus.TimeOf(events.Nodes[0].Event.CreatedAt)
		}
	})
}

// hasNamelessReaction looks for one that was not looked into before, or for any.
func (m *message) hasNamelessReaction(evenKnown bool) bool {
	return slices.ContainsFunc(m.Reactions, func(row corpus.Reaction) bool {
		return row.User == corpus.Ghost && (evenKnown || m.old == nil || m.old.Incomplete ||
			!slices.ContainsFunc(m.old.Reactions, func(known corpus.Reaction) bool { return isSameAct(known, row) }))
	})
}

// readBots names bots by way of reactors, which tells the kinds of account
// apart. It reads the first hundred for each emoji, since bots react early.
func (w *walker) readBots(m *message) {
	r := inNode("bots "+m.node, m.node, "Reactable")
	r.Fixed = batch.Load{Openings: 8, Rows: min(len(m.Reactions), 8*batch.MaxPage)}
	batch.Add(w.queue, r, func(found *reactorGroups, err error) {
		if m.nameless = err != nil; m.nameless {
			return
		}
		for _, group := range found.ReactionGroups {
			if group == nil {
				continue
			}
			for _, edge := range group.Reactors.Edges {
				if edge != nil && edge.Node.Bot.Login != "" {
					m.nameBot(corpus.Reaction{
						User: botName(edge.Node.Bot.Login), Emoji: corpus.NameOf(emoji.Fold(group.Content)),
						At: corpus.TimeOf(edge.ReactedAt), Bot: true,
					})
				}
			}
		}
	})
}

// nameBot puts a bot's reaction in the place of its nameless row.
func (m *message) nameBot(act corpus.Reaction) {
	if slices.ContainsFunc(m.Reactions, func(row corpus.Reaction) bool { return row.User == act.User && row.Emoji == act.Emoji }) {
		return
	}
	if at := slices.IndexFunc(m.Reactions, func(row corpus.Reaction) bool { return isSameAct(act, row) }); at >= 0 {
		m.Reactions[at] = act
	}
}
