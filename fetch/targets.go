package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/walk"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/source/github/api"
	"github.com/reactions/reactions/internal/source/reponame"
)

// A target is an owner or repository to look up.
type target struct {
	name   string
	id     string // if it is known, the name plays no part
	stored bool   // it comes from the corpus and not from the user
}

// A job is a repository to read.
type job struct {
	repo api.Repo
	from target
}

// checkTargets refuses a fetch that would have nothing to do.
func (r *run) checkTargets() error {
	if len(r.Repos) > 0 {
		return nil
	}
	for i := range r.others {
		if room := &r.others[i]; room.Source == walk.Source && hostOf(room.Frame.Host) != r.server.Host {
			r.notef("%s is left as it is: it is from %s, and this fetch is from %s; set GH_HOST to refresh it",
				words.Line(room.ID, 100), words.Line(hostOf(room.Frame.Host), 100), r.server.Host)
		}
	}
	if len(r.named)+len(r.awaited())+len(r.barred.ids) == 0 {
		return optionsErrorf("%s has no repositories from %s to refresh; name one, as in 'reactions fetch owner/repo'", r.Out, r.server.Host)
	}
	return nil
}

// namedTargets puts owners first, since listing one spares a request for each repository.
func (r *run) namedTargets() []target {
	var owners, repos []target
	for _, name := range r.named {
		if reponame.IsOwner(name) {
			owners = append(owners, target{name: name})
		} else {
			repos = append(repos, target{name: name})
		}
	}
	return append(owners, repos...)
}

// storedTargets returns, for a bare fetch, the corpus's own owners and
// repositories. Otherwise it returns the rooms of the named owners, since one
// that has been made private only drops out of its owner's list.
func (r *run) storedTargets() []target {
	bare := len(r.Repos) == 0
	var owners, repos []target
	for _, room := range r.awaited() {
		if isPlaceholder(room.ID) && (r.Prune || r.Offline || room.SourceID == "") {
			continue // if it is still wanted, a name leads to it
		}
		if bare || hasName(r.named, ownerOf(room.ID)) {
			repos = append(repos, target{name: room.ID, id: room.SourceID, stored: true})
		}
		owner := target{name: room.Frame.Owner, stored: true}
		if bare && !r.Prune && !r.Offline && reponame.IsOwner(owner.name) && !hasName(r.named, owner.name) && !slices.Contains(owners, owner) {
			owners = append(owners, owner)
		}
	}
	return append(owners, repos...)
}

// resolve looks every target up before any is read, so that a typing mistake
// in the last name costs nothing.
func (r *run) resolve(ctx context.Context) error {
	if err := r.lookUpAll(ctx, r.namedTargets()); err != nil {
		return err
	}
	r.settleUnnamed()
	if err := r.lookUpAll(ctx, r.storedTargets()); err != nil {
		return err
	}
	for len(r.displaced) > 0 {
		targets := r.displaced
		r.displaced = nil
		if err := r.lookUpAll(ctx, targets); err != nil {
			return err
		}
	}
	r.putStalestFirst(ctx)
	return r.checkTheRestArePublic(ctx)
}

func (r *run) lookUpAll(ctx context.Context, targets []target) error {
	for _, t := range targets {
		_, stillKnown := r.known(t.name) // an earlier look-up may have renamed it
		if r.jobFor(t.name) != nil || r.missed[key(t.name)] != nil || (t.stored && !reponame.IsOwner(t.name) && !stillKnown) {
			continue
		}
		if err := r.lookUp(ctx, t); err != nil {
			if err := r.settleMiss(ctx, t, err); err != nil {
				return err
			}
		}
	}
	return nil
}

func isOutOfSight(err error) bool {
	return errors.Is(err, api.ErrNotFound) || errors.Is(err, api.ErrForbidden)
}

// settleMiss returns nil if the fetch can go on after a look-up that failed. It
// can if the name was once right, for then it is no typing mistake.
func (r *run) settleMiss(ctx context.Context, t target, err error) error {
	room, known := r.calledOrOnceCalled(t.name)
	switch {
	case r.PublicOnly && !reponame.IsOwner(t.name) && !isOutOfSight(err):
		return err
	case r.PublicOnly && !reponame.IsOwner(t.name) && !known:
		r.barred.noteUnseen(t, r.named)
		return nil
	case errors.Is(err, api.ErrNotFound) && known && !room.Private, errors.Is(err, api.ErrNotFound) && room.Withheld:
		err = fmt.Errorf("%s was %w on %s", t.name, err, r.server.Host)
	case errors.Is(err, api.ErrNotFound):
		err = fmt.Errorf("%s was %w on %s; check the spelling and, if it is private, that the token can read it", t.name, err, r.server.Host)
	case errors.Is(err, api.ErrForbidden), errors.Is(err, api.ErrServer):
		err = fmt.Errorf("%s: %w", t.name, err)
	}
	switch {
	case !isOutOfSight(err):
	case known && !t.stored && room.SourceID != "":
		// The name has lapsed, but the repository may only have moved.
		return r.lookUpAll(ctx, []target{{name: room.ID, id: room.SourceID, stored: true}})
	case known:
		return r.loseSight(ctx, room, err)
	case t.stored || slices.ContainsFunc(r.knownRooms(), func(room corpus.Room) bool { return key(ownerOf(room.ID)) == key(t.name) }):
		r.notef("%v", err) // an owner, whose rooms are each looked up next
		return nil
	}
	return err
}

func (r *run) findRepo(ctx context.Context, t target) (api.Repo, error) {
	if t.id != "" {
		return r.client.RepoByID(ctx, t.id)
	}
	return r.client.Repo(ctx, t.name)
}

func (r *run) lookUp(ctx context.Context, t target) error {
	if !reponame.IsOwner(t.name) {
		repo, err := r.findRepo(ctx, t)
		if err != nil {
			return err
		}
		if key(repo.Name) != key(t.name) && !r.refuses(repo) && !isPlaceholder(t.name) {
			r.notef("%s is now %s", t.name, repo.Name)
		}
		return r.addJob(ctx, repo, t)
	}
	repos, err := r.client.Repos(ctx, t.name)
	if err == nil && len(repos) == 0 {
		return errNoRepos
	}
	for _, repo := range repos {
		if err := r.addJob(ctx, repo, t); err != nil {
			return err
		}
	}
	return err
}

var errNoRepos = fmt.Errorf("%w to any of its repositories, or it has none", api.ErrForbidden)

func (r *run) addJob(ctx context.Context, repo api.Repo, from target) error {
	if r.refuses(repo) {
		r.bar(from, repo)
		return nil
	}
	if err := r.checkFree(repo.Name); err != nil {
		return err
	}
	if err := r.claim(ctx, repo, from.name); err != nil {
		return err
	}
	r.recoverRoom(ctx, repo)
	// A private room is published again only once it has been read as a public one.
	if room, _ := r.known(repo.Name); repo.Private || room.Withheld {
		if err := r.setVisibility(ctx, repo.Name, visibility{private: repo.Private}); err != nil {
			return err
		}
	}
	if r.jobFor(repo.Name) == nil {
		r.jobs = append(r.jobs, job{repo: repo, from: from})
	}
	return nil
}

func (r *run) jobFor(repo string) *job {
	if at := slices.IndexFunc(r.jobs, func(j job) bool { return key(j.repo.Name) == key(repo) }); at >= 0 {
		return &r.jobs[at]
	}
	return nil
}

// putStalestFirst sees that each repository gets its turn when the quota is too
// small for all. One with no threads is not in the corpus, so the cache has its time.
func (r *run) putStalestFirst(ctx context.Context) {
	readAt := map[string]corpus.Time{}
	for _, j := range r.jobs {
		if room, held := r.repos[key(j.repo.Name)]; held {
			readAt[j.repo.Name] = room.FetchedAt
		} else if cached, _ := r.cache.Room(ctx, j.repo.Name); cached != nil && len(cached.Threads) == 0 {
			readAt[j.repo.Name] = cached.FetchedAt
		}
	}
	slices.SortStableFunc(r.jobs, func(a, b job) int { return cmp.Compare(readAt[a.repo.Name], readAt[b.repo.Name]) })
}
