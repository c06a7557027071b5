package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/llm"
	"github.com/reactions/reactions/internal/query/sentinel"
	"github.com/reactions/reactions/internal/report/publish"
)

type sentinelOptions struct {
	analysis                   *analysisFlags
	back, cache, format        string
	budget                     int
	sendPrivate, retry, dryRun bool
}

func (a *app) sentinelCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "sentinel",
		Short: "Have a model read new messages for wishes, friction and engagement",
		Long: `Have a model read new messages for wishes, friction and engagement, and sum
its labels up by room, week and theme. Nothing is kept by person, or published.

Set LLM_BASE_URL, LLM_MODEL and, if the service needs one, LLM_API_KEY.`,
		Example: `  reactions sentinel --dry-run
  reactions sentinel --corpus corpus.json --corpus feedback.db --send-private --budget 500000`,
		Args: noArguments,
	}
	o := sentinelOptions{analysis: addAnalysisFlags(command)}
	flags := command.Flags()
	flags.StringVar(&o.back, "back", "37d", "how far back to read: a `duration`; an alert needs the default or more")
	flags.IntVar(&o.budget, "budget", 200_000, "the most `tokens` to send, at 4 bytes each; 0 reports from the cache alone")
	flags.StringVar(&o.cache, "cache", "", "`file` of the model's labels (default: in your cache folder)")
	flags.BoolVar(&o.sendPrivate, "send-private", false, "also send private rooms and readers' feedback (never direct messages)")
	flags.BoolVar(&o.retry, "retry", false, "ask again even where three replies did not fit the schema")
	flags.BoolVar(&o.dryRun, "dry-run", false, "say how much would be sent, and stop")
	choiceFlag(command, &o.format, "format", "text", "output format", "text", "json")
	command.RunE = func(command *cobra.Command, _ []string) error { return a.runSentinel(command.Context(), o) }
	return command
}

func (a *app) runSentinel(ctx context.Context, o sentinelOptions) error {
	model := &llm.Client{
		BaseURL: a.env("LLM_BASE_URL"), Key: a.env("LLM_API_KEY"), Model: a.env("LLM_MODEL"), Timeout: 2 * time.Minute, Retries: 3,
	}
	back, err := timetext.ParseDuration(o.back)
	switch {
	case err != nil:
		return usageErrorf("--back: %w", err)
	case o.budget < 0:
		return usageErrorf("--budget is a number of tokens, 0 or more")
	case !o.dryRun && (model.BaseURL == "" || model.Model == ""):
		return errors.New("the sentinel needs a model; set LLM_BASE_URL, LLM_MODEL and, if the service needs one, LLM_API_KEY")
	}
	cache, err := readSentinelCache(o.cache)
	if err != nil {
		return err
	}
	in, err := a.loadInput(ctx, o.analysis)
	if err != nil {
		return err
	}
	published, err := publish.Prepare(in.corpus, in.analysis, publish.Options{IncludePrivate: o.sendPrivate})
	if err != nil {
		return err
	}
	plan := sentinel.NewPlan(published, cache,
		sentinel.Options{Model: model.Model, Back: back, Budget: o.budget, Retry: o.retry})
	for _, note := range published.LeftOut() {
		a.notef("%s", note)
	}
	if published.PrivateLeftOut > 0 {
		a.notef("--send-private adds the private rooms.")
	}
	a.announce(plan, model, o)
	if o.dryRun {
		return nil
	}
	labelled, failure := plan.Send(ctx, model)
	report := plan.Report()
	switch {
	case failure != nil && (report.Valid == 0 || ctx.Err() != nil):
		return failure
	case report.Replies > 0 && report.Valid == 0:
		return errors.New("none of the cached replies is valid; run it with a --budget and --retry, to ask again")
	}
	if err := a.printSentinel(report, o.format); err != nil || failure == nil {
		return err
	}
	return incompleteError{fmt.Errorf("%s got no labels: %w; run it again to send only those",
		words.Count(plan.ToSend-labelled, "message"), failure)}
}

func readSentinelCache(path string) (*sentinel.Cache, error) {
	if path == "" {
		dir, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("%w; give --cache", err)
		}
		path = filepath.Join(dir, "reactions", "sentinel.jsonl")
	}
	return sentinel.ReadCache(path)
}

// announce says what will leave this machine, before it does.
func (a *app) announce(plan *sentinel.Plan, model *llm.Client, o sentinelOptions) {
	verb, destination := "Sending", "the model"
	if o.dryRun {
		verb = "This would send"
	}
	if service, err := url.Parse(model.BaseURL); err == nil && service.Host != "" {
		destination = model.Model + " at " + service.Host
	}
	switch {
	case plan.Messages() == 0:
		a.notef("There is no message with text to read in the last %s; --back reaches further.", o.back)
	case plan.ToSend == 0:
		a.notef("Sending nothing. Already read: %s.", words.Number(plan.Cached))
	default:
		a.notef("%s %s, about %s, to %s. Already read: %s.",
			verb, words.Count(plan.ToSend, "message"), words.Count(plan.Tokens, "token"), destination, words.Number(plan.Cached))
	}
	if plan.OverBudget > 0 {
		a.notef("The budget leaves %s for another run, or a larger --budget.", words.Count(plan.OverBudget, "older message"))
	}
}

func (a *app) printSentinel(report *sentinel.Report, format string) error {
	if format == "json" {
		return a.printRecord(report)
	}
	return report.WriteText(a.stdout)
}
