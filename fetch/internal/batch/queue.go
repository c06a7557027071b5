// Package batch packs many small reads into few GraphQL requests. It answers
// from the journal where it can, and makes requests smaller when they fail.
package batch

import (
	"cmp"
	"container/heap"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/cenkalti/backoff/v5"
	"github.com/shurcooL/githubv4"

	"github.com/reactions/reactions/fetch/internal/cache"
	"github.com/reactions/reactions/internal/source/github/api"
)

// MaxPage is the most items that GitHub gives in a page.
const MaxPage = 100

const (
	maxStrikes      = 3  // failures of a read that cannot be made smaller
	failuresToPing  = 6  // failed requests in a row that suggest an outage
	maxLossesInARow = 10 // reads given up with no success between them
)

// A Read asks for one thing, or for one page of a list.
type Read struct {
	Key     string // names it in the journal, whatever the size of its page
	Path    []string
	Vars    map[string]any
	Respell map[string]string // as in [api.Field]
	// Items is how many items are left to read in a list, and 0 for anything
	// else. The queue sets $size to as many as fit.
	Items   int
	Fixed   Load // what the read costs with no items
	PerItem Load
	Rank    int // lower ranks go first
	Among   int // if not 0, the most reads that its request may have, itself included
	// Vet, if set, sees the page before the journal does. It may change the page, or refuse it.
	Vet func(page any) error
	// Abandon, if set, is asked when the read's turn comes. An error ends the read unsent.
	Abandon func() error
}

// With returns the read with one more variable.
func (r Read) With(name string, value any) Read {
	r.Vars = maps.Clone(r.Vars)
	r.Vars[name] = value
	return r
}

type pending struct {
	Read
	page    reflect.Type
	done    func(any, error)
	arrival int
	size    int
	strikes int
}

func (r *pending) abandoned() error {
	if r.Abandon == nil {
		return nil
	}
	return r.Abandon()
}

// A Queue holds the reads that wait for a request.
type Queue struct {
	client   *api.Client
	journal  *cache.Journal
	onReply  func()
	waiting  byUrgency
	replayed []func()
	arrivals int
	throttle *Throttle
	pauses   backoff.BackOff
	failures int // requests in a row
	losses   int // reads in a row
}

// New returns an empty queue that calls onReply after each request.
func New(client *api.Client, journal *cache.Journal, throttle *Throttle, onReply func()) *Queue {
	return &Queue{client: client, journal: journal, onReply: onReply, throttle: throttle, pauses: api.NewBackOff()}
}

// Add queues a read of a T. [Queue.Run] calls done, which may add more reads,
// with the page or with the reason why it cannot be had.
func Add[T any](q *Queue, r Read, done func(*T, error)) {
	if page := new(T); q.journal.Get(r.Key, page) {
		q.replayed = append(q.replayed, func() { done(page, nil) })
		return
	}
	q.arrivals++
	heap.Push(&q.waiting, &pending{Read: r, page: reflect.TypeFor[T](), arrival: q.arrivals, done: func(page any, err error) {
		typed, _ := page.(*T)
		done(typed, err)
	}})
}

// Run works until no read is left. After an error, the reads that were still
// waiting are dropped and never done. [IsOutage] tells an error after
// which what was read is still good.
func (q *Queue) Run(ctx context.Context) error {
	defer func() {
		q.waiting = nil
		q.replayed = nil
	}()
	for ctx.Err() == nil {
		switch {
		case len(q.replayed) > 0:
			next := q.replayed[0]
			q.replayed[0] = nil
			q.replayed = q.replayed[1:]
			next()
		case len(q.waiting) > 0 && q.waiting[0].abandoned() != nil:
			r := heap.Pop(&q.waiting).(*pending)
			r.done(nil, r.abandoned())
		case len(q.waiting) > 0:
			if err := q.send(ctx); err != nil {
				return err
			}
			q.onReply()
		default:
			return nil
		}
	}
	return ctx.Err()
}

func (q *Queue) send(ctx context.Context) error {
	reads, load := q.pack()
	fields := make([]api.Field, len(reads))
	for i, r := range reads {
		fields[i] = api.Field{Path: r.Path, Vars: r.Vars, Type: r.page, Respell: r.Respell}
		if r.Items > 0 {
			fields[i].Vars = r.With("size", githubv4.Int(r.size)).Vars
		}
	}
	answers, err := q.client.Query(ctx, fields)
	switch {
	case errors.Is(err, api.ErrScope):
		return q.retryApart(reads, err)
	case errors.Is(err, api.ErrTooManyParts) && len(reads) > 1:
		q.throttle.breadth.failed(len(reads))
		q.putBack(reads)
		return nil
	case IsOutage(err):
		return q.retrySmaller(ctx, reads, load, err)
	case err != nil:
		return err
	}
	q.failures = 0
	q.losses = 0
	q.throttle.weight.succeeded()
	q.throttle.breadth.succeeded(len(reads))
	return q.deliver(ctx, reads, answers)
}

// IsOutage reports whether GitHub failed a request for a reason that is not
// understood, and so may be its size.
func IsOutage(err error) bool {
	return slices.ContainsFunc([]error{api.ErrServer, api.ErrRejected, api.ErrNotFound, api.ErrScope},
		func(kind error) bool { return errors.Is(err, kind) })
}

// pack takes the most urgent reads that fit in one request, and at least one.
func (q *Queue) pack() (reads []*pending, load Load) {
	budget := q.throttle.weight.budget()
	most := q.throttle.breadth.most
	for len(q.waiting) > 0 {
		r := q.waiting[0]
		if most = min(most, cmp.Or(r.Among, most)); len(reads) >= most {
			break
		}
		first := len(reads) == 0
		wanted := min(r.Items, MaxPage)
		r.size = max(min(wanted, 1), budget.fit(load.plus(r.Fixed, 1), r.PerItem, wanted))
		after := load.plus(r.Fixed, 1).plus(r.PerItem, r.size)
		// A sliver of a page is not worth the opening that it costs.
		if !first && (r.abandoned() != nil || after.exceeds(budget) || r.size < min(wanted, 10)) {
			break
		}
		reads = append(reads, heap.Pop(&q.waiting).(*pending))
		load = after
	}
	return reads, load
}

// deliver saves the good answers before anything acts on them.
func (q *Queue) deliver(ctx context.Context, reads []*pending, answers []api.Answer) error {
	for i, r := range reads {
		if answers[i].Err == nil && r.Vet != nil {
			answers[i].Err = r.Vet(answers[i].Value)
		}
		if answers[i].Err == nil {
			if err := q.journal.Put(r.Key, answers[i].Value); err != nil {
				return err
			}
		}
	}
	if err := q.journal.Save(); err != nil {
		return err
	}
	retrying := false
	for i, r := range reads {
		if errors.Is(answers[i].Err, api.ErrServer) {
			retrying = q.strike(r, answers[i].Err) || retrying
		} else {
			r.done(answers[i].Value, answers[i].Err)
		}
	}
	if retrying {
		return q.client.Pause(ctx, q.pauses)
	}
	q.pauses.Reset()
	return nil
}

// strike queues a failed read again, or gives it up and returns false.
func (q *Queue) strike(r *pending, cause error) bool {
	if r.strikes++; r.strikes == maxStrikes {
		r.done(nil, cause)
		return false
	}
	heap.Push(&q.waiting, r)
	return true
}

func (q *Queue) putBack(reads []*pending) {
	for _, r := range reads {
		heap.Push(&q.waiting, r)
	}
}

// retryApart finds which reads the token may not make, when GitHub does not say.
func (q *Queue) retryApart(reads []*pending, cause error) error {
	if len(reads) == 1 {
		reads[0].done(nil, cause)
		return q.countLoss(cause)
	}
	for _, r := range reads {
		r.Among = 1
	}
	q.putBack(reads)
	return nil
}

func (q *Queue) countLoss(cause error) error {
	if q.losses++; q.losses >= maxLossesInARow {
		return fmt.Errorf("%w, again and again", cause)
	}
	return nil
}

// retrySmaller handles a request that failed as a whole. Halving it finds both
// a size that GitHub can manage and any one read that it cannot.
func (q *Queue) retrySmaller(ctx context.Context, reads []*pending, load Load, cause error) error {
	q.throttle.weight.failed(load)
	if len(reads) > 1 || (reads[0].size > 1 && !q.throttle.weight.atFloor()) {
		q.putBack(reads)
	} else if !q.strike(reads[0], cause) {
		q.throttle.weight.excuse()
		if err := q.countLoss(cause); err != nil {
			return err
		}
	}
	if q.failures++; q.failures%failuresToPing == 0 {
		q.pauses.Reset()
		return q.client.Ping(ctx)
	}
	return q.client.Pause(ctx, q.pauses)
}

// byUrgency is a heap. The pages of one list must be read in turn, so long
// lists go first, and the rest fills their requests. Going by rank finishes one
// thread before the next, which leaves whole threads if the fetch must stop.
type byUrgency []*pending

func (h byUrgency) Less(i, j int) bool {
	a, b := h[i], h[j]
	return cmp.Or(cmp.Compare(b.Items/(MaxPage+1), a.Items/(MaxPage+1)), cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.arrival, b.arrival)) < 0
}
func (h byUrgency) Len() int      { return len(h) }
func (h byUrgency) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *byUrgency) Push(x any)   { *h = append(*h, x.(*pending)) }
func (h *byUrgency) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
