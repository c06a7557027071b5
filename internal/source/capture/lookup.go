package capture

import (
	"context"
	"errors"

	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/source/capture/store"
)

const lookupBatch = 20

// lookUpWanted fetches the messages and people that events referred to. The store
// is its queue, so it holds up no event and survives a restart.
func (r *recorder) lookUpWanted(ctx context.Context) {
	messages, people, err := r.store.Wanted(ctx, lookupBatch)
	for _, ref := range messages {
		if ctx.Err() == nil {
			err = errors.Join(err, r.lookUpMessage(ctx, ref))
		}
	}
	if err = errors.Join(err, r.lookUpPeople(ctx, r.Service, r.store, people)); err != nil && ctx.Err() == nil {
		r.Log.Warn("a look-up failed, and will be tried again", "cause", err)
		ctxio.Slept(ctx, 60*r.FirstRetry)
	}
}

func (r *recorder) lookUpMessage(ctx context.Context, ref store.Ref) error {
	var m store.Message
	err := r.retry(ctx, 1, func() (err error) {
		asked := r.clock.read().at
		if m, err = r.Service.Message(ctx, ref); err != nil {
			return err
		}
		m.ListedAt = asked
		return r.nameReactors(ctx, &m)
	})
	switch {
	case errors.Is(err, ErrUnavailable):
		return r.store.Apply(ctx, store.Missing(ref))
	case err != nil:
		return err
	}
	changes := []store.Change{m}
	if m.Thread.ID != "" {
		changes = append(changes, m.Thread)
	}
	return r.store.Apply(ctx, r.redact(changes)...)
}

// nameReactors leaves a message with its counts if its people are not to be had.
func (o *Options) nameReactors(ctx context.Context, m *store.Message) error {
	if err := o.Service.Reactors(ctx, m); !errors.Is(err, ErrUnavailable) {
		return err
	}
	return nil
}

// A directory is the part that a [Service] and a [Poller] share.
type directory interface {
	Person(ctx context.Context, id string) (store.Person, error)
}

func (o *Options) lookUpPeople(ctx context.Context, people directory, db *store.Store, ids []string) error {
	for _, id := range ids {
		var person store.Person
		err := o.retry(ctx, fewTimes, func() (err error) {
			person, err = people.Person(ctx, id)
			return err
		})
		if err != nil && !errors.Is(err, ErrUnavailable) {
			return err
		}
		person.ID = id
		if err := db.Apply(ctx, person); err != nil {
			return err
		}
	}
	return nil
}
