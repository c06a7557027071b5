package sentinel

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/reactions/reactions/internal/base/words"
)

const (
	atOnce = 4
	// giveUpAfter failures in a row, the fault is the service's or the model's, and not a message's.
	giveUpAfter = 5
)

// A Model replies to a prompt under instructions.
type Model interface {
	Complete(ctx context.Context, instructions, prompt string) (string, error)
}

// Send asks about each message in a request of its own, so that no message can sway
// the labels of another. Labels are cached as they come. It returns how many messages
// got them, and an error if a request failed or no reply was valid.
func (p *Plan) Send(ctx context.Context, model Model) (labelled int, err error) {
	if len(p.sending) == 0 {
		return 0, nil
	}
	file, err := p.cache.openForAdding()
	if err != nil {
		return 0, err
	}
	defer file.Close()
	var mu sync.Mutex
	var failure, misfit error
	var misfits []cacheLine
	failuresInARow := 0
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for _, it := range p.sending {
		group.Go(func() error {
			if running.Err() != nil {
				return running.Err()
			}
			reply, err := model.Complete(running, instructions(), prompt(it.text))
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				failure = err
				if failuresInARow++; failuresInARow < giveUpAfter {
					return nil
				}
				return err
			}
			failuresInARow = 0
			line := cacheLine{Key: it.key, LabelledBy: p.opts.Model, Labels: parseReply(reply)}
			if line.Labels != nil {
				labelled++
				return p.cache.add(file, line)
			}
			misfit = fmt.Errorf("no reply of %s is the JSON that was asked for (one is %q); try another model",
				p.opts.Model, words.Line(reply, 80))
			if misfits = append(misfits, line); labelled == 0 && len(misfits) >= giveUpAfter {
				return misfit
			}
			return nil
		})
	}
	err = group.Wait()
	// A model that has labelled nothing says nothing about these messages, so they stay new.
	if slices.ContainsFunc(p.items, func(it item) bool { return p.cache.labels[it.key] != nil }) {
		for _, line := range misfits {
			err = cmp.Or(err, p.cache.add(file, line))
		}
	}
	if labelled > 0 {
		misfit = nil
	}
	return labelled, cmp.Or(ctx.Err(), err, failure, misfit)
}
