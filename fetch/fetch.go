// Package fetch makes a corpus from GitHub, and brings one up to date.
//
// It reads issues, pull requests, discussions and releases with all their
// messages and reactions.
//
// A fetch that is cut short carries on where it stopped, and what
// could not be read is marked incomplete. docs/fetch-internals.md gives the query
// plan, its costs and the cache's format.
//
// Errors and notes name an option by its flag in the command, as in "--max-wait".
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/cache"
	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/source/github/api"
)

// ErrOptions matches, by [errors.Is], an error that is the fault of the options.
var ErrOptions = errors.New("bad options")

type optionsError struct{ error }

func (optionsError) Is(target error) bool { return target == ErrOptions }

func optionsErrorf(format string, args ...any) error {
	return optionsError{fmt.Errorf(format, args...)}
}

// Options say what to fetch. Only Out is required.
type Options struct {
	Out string // the corpus file to make or refresh
	// Repos are repositories or owners, as names or URLs. With none, the
	// repositories already in the corpus are fetched, and DefaultRepos too.
	Repos        []string
	DefaultRepos []string
	// Frame chooses the threads, by its Mode, Top, MinReactions, Limit, Since and
	// Labels. With no Mode, each repository keeps the frame that it has, and a
	// new one gets [corpus.FrameRecent] with no limit.
	Frame   corpus.Frame
	Full    bool          // read every reaction again, even where nothing seems changed
	Offline bool          // take the repositories from the cache, and make no request
	Cache   string        // the cache folder; by default, one in the user's
	APIURL  string        // the root of the REST API; by default, that of GH_HOST or github.com
	MaxWait time.Duration // the most to wait for rate limits, in all; 0 never waits

	// ThreadList is a file in which to keep the ids of the corpus's threads, and
	// nothing that anyone wrote or did. A corpus that is lost is fetched again
	// from it. By default it is in the cache.
	ThreadList string
	// Prune drops from the corpus the server's repositories that are not named.
	Prune bool
	// PublicOnly is for a run whose log and files anyone can read. No private
	// repository is read or named, and any that was stored is removed.
	PublicOnly bool
	// Maintainers are logins that count as maintainers' whatever their role.
	Maintainers []string

	Progress func(Progress)    // called after each request, and each second of a wait
	Note     func(text string) // called with what the user should know, as it happens

	Getenv    func(string) string // finds the host and token; by default os.Getenv
	Transport http.RoundTripper   // by default http.DefaultTransport
	Now       func() time.Time    // by default time.Now

	sleep func(context.Context, time.Duration) error
}

// Progress is how far a fetch has got.
type Progress struct {
	Repo        string // owner/repo; "" while the names are looked up
	Done, Total int    // threads; Total is 0 while they are being chosen
	// Limit names the rate limit that is being waited out, for Wait more.
	// Wait is 0 in the report that ends a wait.
	Limit string
	Wait  time.Duration
}

// A Result describes a fetch that wrote the corpus.
type Result struct {
	Repos []Summary // of those that were read, by name
	// Problems lists what could not be read. If there are any, the fetch is
	// incomplete, and the threads concerned are marked so.
	Problems []string
	Private  []string // the private rooms that the file now holds, fetched or not

	Requests   int // to either API, with retries
	Points     int // of GraphQL's hourly quota
	PointsLeft int // negative if the server has not said
}

// Run fetches into the file o.Out. It replaces a simulated corpus, and keeps
// the other rooms of a real one. After an error the pages that were read are in
// the cache for the next run, and the file is as it was, unless a repository was
// found to be no longer public.
func Run(ctx context.Context, o Options) (*Result, error) {
	o.fillDefaults()
	if err := o.check(); err != nil {
		return nil, err
	}
	server, err := api.Locate(o.APIURL, o.Getenv)
	if err != nil {
		return nil, optionsError{err}
	}
	r := &run{Options: o, server: server}
	if r.named, err = r.parseNames(); err != nil {
		return nil, err
	}
	if o.Cache == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("no folder for the cache: %w; name one with --cache", err)
		}
		o.Cache = filepath.Join(userCache, "reactions", "fetch")
	}
	// The corpus is read under the cache's lock, so that two runs take turns at both.
	r.cache, err = cache.Open(ctx, o.Cache, server.CacheName(), func() {
		o.Note("waiting for another fetch to finish with the cache in " + o.Cache)
	})
	if err != nil {
		return nil, err
	}
	defer r.cache.Close()
	return r.run(ctx)
}

func (o *Options) fillDefaults() {
	o.Transport = cmp.Or(o.Transport, http.DefaultTransport)
	if o.Progress == nil {
		o.Progress = func(Progress) {}
	}
	if o.Note == nil {
		o.Note = func(string) {}
	}
	if o.Getenv == nil {
		o.Getenv = os.Getenv
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.sleep == nil {
		o.sleep = ctxio.Sleep
	}
}

func (o *Options) check() error {
	switch f := o.Frame; {
	case o.Out == "":
		return optionsErrorf("no file to write; name one with --out")
	case o.Offline && o.Full:
		return optionsErrorf("--full reads everything from GitHub, so it cannot go with --offline")
	case o.Prune && len(o.Repos)+len(o.DefaultRepos) == 0:
		return optionsErrorf("--prune keeps only the repositories that are named, and none is")
	case o.ThreadList != "" && filepath.Clean(o.ThreadList) == filepath.Clean(o.Out):
		return optionsErrorf("--thread-list and --out name the same file")
	case f.Mode != "" && !isFetchable(f):
		return optionsErrorf("cannot fetch with the frame %q, top %d and limit %d", f.Mode, f.Top, f.Limit)
	}
	return nil
}
