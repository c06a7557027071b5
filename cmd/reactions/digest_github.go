package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/deliver/github"
	"github.com/reactions/reactions/internal/source/github/api"
	"github.com/reactions/reactions/internal/source/reponame"
)

// maxPostingWait outlasts an hourly quota that the fetch before it has spent.
const maxPostingWait = 65 * time.Minute

var postingActions = map[github.Action]string{
	github.Opened: "Opened", github.Updated: "Updated", github.Unchanged: "Nothing has changed in",
}

func toGitHub(kind github.Kind) sender {
	return func(a *app, ctx context.Context, opts *digestOptions, d delivery) error {
		report := github.Report{Digest: d.Digest, Part: *opts.part, Private: d.private}
		if !opts.dryRun {
			return a.postReport(ctx, opts, kind, report)
		}
		a.notef("Nothing was sent. This is the body of the %s “%s”.", kind, report.Title())
		if d.private {
			a.notef("It draws on private rooms, so only a private repository may get it.")
		}
		_, err := fmt.Fprint(a.stdout, report.Body())
		return err
	}
}

func (a *app) postReport(ctx context.Context, opts *digestOptions, kind github.Kind, report github.Report) error {
	server, err := api.Locate(opts.apiURL, a.getenv)
	if err != nil {
		return usageError{err}
	}
	repo, err := a.reportRepo(opts, server)
	if err != nil {
		return err
	}
	token, err := server.FindToken(ctx, a.getenv)
	if err != nil {
		return err
	}
	client := api.New(api.Config{
		Server: server, Token: token, Transport: http.DefaultTransport, MaxWait: maxPostingWait,
		Now: a.now, Sleep: ctxio.Sleep, OnWait: a.announceWaits(),
	})
	outcome, err := github.Post(ctx, client, repo, kind, report)
	if limit, ok := errors.AsType[*api.LimitError](err); ok {
		return fmt.Errorf("GitHub's %s lifts in %s; run the command again then", limit.Limit, words.Duration(limit.Wait.Seconds()))
	}
	if errors.Is(err, github.ErrWouldLeak) {
		return fmt.Errorf("%w; name a private one with --repo, or leave the private rooms out", err)
	}
	if err != nil {
		return err
	}
	if outcome.Warning != "" {
		a.warnf("%s", outcome.Warning)
	}
	_, err = fmt.Fprintln(a.stdout, postingActions[outcome.Action], words.Line(outcome.URL, 0))
	return err
}

// reportRepo never guesses from the corpus, whose repositories may be other people's.
func (a *app) reportRepo(opts *digestOptions, server api.Server) (string, error) {
	text := opts.repo
	if !opts.given("repo") {
		text = a.getenv("GITHUB_REPOSITORY")
	}
	host, repo, _ := reponame.Parse(text)
	switch {
	case text == "":
		return "", usageErrorf("--to %s needs --repo owner/repo, the repository that gets the report", opts.to)
	case !reponame.IsRepo(repo):
		return "", usageErrorf("--repo %q is not a repository; write owner/repo", text)
	case cmp.Or(host, server.Host) != server.Host:
		return "", usageErrorf("--repo is on %s, but the server is %s; set GH_HOST or --api-url", host, server.Host)
	}
	return repo, nil
}

// announceWaits says once why each wait for a rate limit begins.
func (a *app) announceWaits() func(limit string, left time.Duration) {
	waiting := false
	return func(limit string, left time.Duration) {
		if left > 0 && !waiting {
			a.notef("Waiting %s for GitHub's %s.", words.Duration(left.Seconds()), limit)
		}
		waiting = left > 0
	}
}
