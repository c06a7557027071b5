package fetch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/batch"
	"github.com/reactions/reactions/fetch/internal/cache"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/source/github/api"
)

// A run is one call of [Run].
type run struct {
	Options
	rooms
	server   api.Server
	named    []string
	cache    *cache.Cache
	client   *api.Client
	throttle *batch.Throttle

	startsEmpty    bool // there was no corpus, or only the sample
	replacesSample bool
	list           rooms // the threads that the corpus should have
	listPath       string
	concealed      bool // a room has turned private, which is saved even if the fetch then fails
	pruned         bool
	barred         barred

	displaced []target         // rooms that lost their names, and are yet to be looked up
	missed    map[string]error // why a known repository is out of sight, by key
	jobs      []job
	next      int                    // the first job not yet begun
	current   string                 // the repository being read
	before    map[string]corpus.Room // the rooms before they were read, by key
	refreshed map[string]bool        // by key
	stopped   error                  // the rate limit or outage that ended the reading
	result    Result
}

func (r *run) notef(format string, args ...any) { r.Note(fmt.Sprintf(format, args...)) }

func (r *run) problemf(format string, args ...any) {
	r.result.Problems = append(r.result.Problems, fmt.Sprintf(format, args...))
}

func (r *run) now() corpus.Time { return corpus.TimeOf(r.Now().Truncate(time.Second)) }

func (r *run) run(ctx context.Context) (*Result, error) {
	if r.Offline && r.APIURL == "" {
		r.cache.UseOnlyServer()
	}
	if err := r.load(ctx); err != nil {
		return nil, err
	}
	if err := r.loadList(ctx); err != nil {
		return nil, err
	}
	r.refreshed = map[string]bool{}
	r.missed = map[string]error{}
	r.result.PointsLeft = -1
	if err := errors.Join(r.read(ctx), r.clearCacheOfPrivate(context.WithoutCancel(ctx))); err != nil {
		if r.concealed {
			err = errors.Join(err, r.write(context.WithoutCancel(ctx)))
		}
		return nil, err
	}
	if err := r.write(ctx); err != nil {
		return nil, err
	}
	for _, k := range slices.Sorted(maps.Keys(r.refreshed)) {
		r.result.Repos = append(r.result.Repos, summarize(r.before[k], r.repos[k]))
	}
	// Pages are kept until the corpus is safe, and after a rate limit, which the
	// next run will get past. Any other fault might pin every run to these pages.
	if _, limited := errors.AsType[*api.LimitError](r.stopped); !limited {
		for _, j := range r.jobs {
			if err := r.cache.DropJournal(j.repo.Name); err != nil {
				r.notef("%v", err)
			}
		}
	}
	return &r.result, nil
}

func (r *run) read(ctx context.Context) error {
	r.barStored()
	defer r.noteBarred()
	if err := r.checkTargets(); err != nil {
		return err
	}
	if r.Offline {
		return r.restore(ctx)
	}
	return r.refresh(ctx)
}

func (r *run) refresh(ctx context.Context) error {
	token, err := r.server.FindToken(ctx, r.Getenv)
	if err != nil {
		return err
	}
	r.client = api.New(api.Config{
		Server: r.server, Token: token, Transport: r.Transport, MaxWait: r.MaxWait, Now: r.Now, Sleep: r.sleep,
		OnWait: func(limit string, left time.Duration) {
			r.Progress(Progress{Repo: r.current, Limit: limit, Wait: left})
		},
	})
	r.throttle = batch.NewThrottle()
	if err := r.resolve(ctx); err != nil {
		return err
	}
	if err := r.checkAnyIsPublic(); err != nil {
		return err
	}
	r.client.CheckQuota(ctx)
	r.before = maps.Clone(r.repos)
	for r.next < len(r.jobs) { // a transfer adds a job
		j := r.jobs[r.next]
		if r.next++; r.stopped != nil {
			r.problemf("%s: not reached", j.repo.Name)
		} else if err := r.refreshRepo(ctx, j); err != nil {
			return err
		}
	}
	r.noteRefusals()
	cost := r.client.Cost()
	r.result.Requests = cost.Requests
	r.result.Points = cost.Points
	r.result.PointsLeft = cost.PointsLeft
	switch {
	case len(r.refreshed) > 0 || r.concealed || r.pruned:
	case len(r.jobs) == 0 && len(r.missed) > 0:
		return r.missed[slices.Min(slices.Collect(maps.Keys(r.missed)))]
	case len(r.result.Problems) > 0:
		return fmt.Errorf("%s\nNothing could be read, so %s is unchanged; run the same command later to carry on",
			strings.Join(r.result.Problems[:min(len(r.result.Problems), 5)], "\n"), r.Out)
	}
	return nil
}

func (r *run) noteRefusals() {
	refusals := r.client.Refusals()
	for _, field := range slices.Sorted(maps.Keys(refusals)) {
		r.notef("GitHub would not show this token the field %s (refused %s), so it is missing or out of date there; "+
			"a token with more permissions can read it", words.Line(field, 40), words.Count(refusals[field], "time"))
	}
}
