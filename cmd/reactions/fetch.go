package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/cmd/reactions/internal/config"
	"github.com/reactions/reactions/fetch"
	"github.com/reactions/reactions/internal/base/timetext"
)

func (a *app) fetchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "fetch [owner/repo | owner | URL]...",
		Short: "Make or refresh a corpus from GitHub",
		Long: `Read issues, pull requests, discussions and releases, with every comment and reaction.
Run it again to bring the corpus up to date, or to carry on after an interruption.

By default it takes every open thread and its duplicates, all that were opened or
closed in the last 365 days, older ones that are popular or active, and the newest
100 releases. The flags, or [fetch] in reactions.toml, choose others, and the corpus
remembers the choice.
With no names it refreshes the corpus's repositories and those in reactions.toml.

The token comes from GH_TOKEN, GITHUB_TOKEN or 'gh auth token'.
Exit code 3 means that the corpus was saved, but some of it could not be read.`,
		Example: `  reactions fetch cli/cli
  reactions fetch                      # refresh corpus.json
  reactions fetch --top 12 microsoft/vscode kubernetes/kubernetes
  reactions fetch --all --since 2026-01-01 --label bug my-org
  GH_HOST=git.example.com reactions fetch team/service`,
	}
	opts := fetchOptions{frame: addFrameFlags(command)}
	flags := command.Flags()
	flags.StringVar(&opts.Out, "out", defaultCorpus, "corpus `file` to make or refresh, gzipped if it ends in .gz")
	flags.StringVar(&opts.Cache, "cache", "", "cache `folder` (default: reactions/fetch in your cache folder)")
	flags.StringVar(&opts.ThreadList, "thread-list", "",
		"`file` of thread ids from which a lost corpus is fetched again (default: in the cache)")
	flags.BoolVar(&opts.Prune, "prune", false, "drop from the corpus the repositories that are not named here, or else in the settings")
	flags.BoolVar(&opts.PublicOnly, "public-only", false,
		"neither read, keep nor name a private repository (default: on in a public repository's workflow)")
	flags.StringVar(&opts.APIURL, "api-url", "", "`URL` of the REST API (default: that of GH_HOST, or github.com)")
	flags.BoolVar(&opts.Full, "full", false, "read every reaction again, even where nothing seems to have changed")
	flags.BoolVar(&opts.Offline, "offline", false, "rebuild the corpus from the cache alone")
	flags.StringVar(&opts.maxWait, "max-wait", "90m", "longest `duration` to wait for rate limits, in all; 0 never waits")
	command.RunE = func(command *cobra.Command, names []string) error {
		opts.Repos = names
		if !flags.Changed("public-only") {
			opts.PublicOnly = inPublicWorkflow(a.getenv)
		}
		return a.runFetch(command.Context(), opts)
	}
	return command
}

// fetchOptions are the library's options, with the flags that need reading first.
type fetchOptions struct {
	fetch.Options
	frame   *frameFlags
	maxWait string
}

func (a *app) runFetch(ctx context.Context, opts fetchOptions) error {
	if err := a.completeFetchOptions(&opts); err != nil {
		return err
	}
	display := newFetchDisplay(a)
	opts.Progress = display.show
	opts.Note = display.note
	result, err := fetch.Run(ctx, opts.Options)
	display.clear()
	switch {
	case errors.Is(err, fetch.ErrOptions):
		return usageError{err}
	case errors.Is(err, context.Canceled) && display.begun:
		return fmt.Errorf("interrupted; %s is unchanged, and the same command carries on from the last saved page", opts.Out)
	case err != nil:
		return err
	}
	a.summarizeFetch(opts.Options, result)
	a.warnIfTracked(ctx, opts.Out, result.Private)
	return fetchProblems(result.Problems)
}

func (a *app) completeFetchOptions(opts *fetchOptions) error {
	opts.Getenv = a.getenv
	opts.Now = a.now
	settings, err := config.Load(a.configPath)
	if err != nil {
		return err
	}
	opts.DefaultRepos = settings.Repos
	opts.Maintainers = settings.Maintainers
	opts.frame.fillFrom(settings.Fetch)
	if opts.Frame, err = opts.frame.parse(a.now()); err != nil {
		return err
	}
	if opts.MaxWait, err = timetext.ParseDuration(opts.maxWait); err != nil || opts.MaxWait < 0 {
		return usageErrorf("--max-wait %q is not a duration such as 0, 30m or 2h", opts.maxWait)
	}
	return nil
}
