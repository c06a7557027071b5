package main

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/deliver/github"
	"github.com/reactions/reactions/internal/deliver/webhook"
	"github.com/reactions/reactions/internal/report/digest"
)

type digestOptions struct {
	*siteFlags
	to, repo, apiURL string
	db               string
	dryRun           bool
	given            func(flag string) bool
}

// A delivery is a digest that is ready to go.
type delivery struct {
	digest.Digest
	private bool // it draws on a private room
	asOf    time.Time
}

// A destination is one value of --to.
type destination struct {
	name    string
	flags   []string // that only some destinations take
	send    sender
	inPlace bool // one report is kept up to date there, so it also holds the standing top ten
}

// A sender delivers a news, or with --dry-run prints what it would send.
type sender func(a *app, ctx context.Context, opts *digestOptions, d delivery) error

var destinations = []destination{
	{"issue", []string{"repo", "api-url"}, toGitHub(github.Issue), true},
	{"discussion", []string{"repo", "api-url"}, toGitHub(github.Discussion), true},
	{"slack", nil, toWebhook(webhook.Slack), false},
	{"discord", nil, toWebhook(webhook.Discord), false},
	{"teams", nil, toWebhook(webhook.Teams), false},
	{"email", []string{"db"}, (*app).sendEmail, false},
}

func (a *app) digestCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "digest",
		Short: "Print the week's findings, or send them to the team",
		Long: `Print what is new this week as Markdown, or with --to send it where the team is.
It mentions no one, and leaves no back-reference on any thread.

An issue or a discussion is opened once, and then kept up to date in place. The
token comes from GH_TOKEN, GITHUB_TOKEN or 'gh auth token'. A chat gets a new
message each time, at the webhook in ` + webhookVariable + `. An e-mail goes
once to each reader who has subscribed, by the server in ` + smtpVariable + `.`,
		Example: `  reactions digest
  reactions digest --to issue --repo owner/repo
  reactions digest --to slack --label area/storage --dry-run`,
		Args: noArguments,
	}
	flags := command.Flags()
	opts := &digestOptions{siteFlags: addSiteFlags(command), given: flags.Changed}
	names := destinationNames(destinations)
	choiceFlag(command, &opts.to, "to", "", "send it to one of: "+strings.Join(names, ", "), names...)
	flags.StringVar(&opts.repo, "repo", "", "the `owner/repo` that gets the issue or discussion (default $GITHUB_REPOSITORY)")
	flags.StringVar(&opts.apiURL, "api-url", "", "`URL` of GitHub's REST API (default: that of GH_HOST, or github.com)")
	flags.StringVar(&opts.db, "db", defaultFeedbackDB, "the collector's database `file`, which lists who gets the e-mail")
	flags.StringVar(&opts.team, "team", "", "only the threads of the [[team]] in the settings with this `name`")
	flags.BoolVar(&opts.dryRun, "dry-run", false, "print what would be sent, and send nothing")
	command.RunE = func(command *cobra.Command, _ []string) error { return a.runDigest(command.Context(), opts) }
	return command
}

func (a *app) runDigest(ctx context.Context, opts *digestOptions) error {
	to, err := opts.destination()
	if err != nil {
		return err
	}
	published, settings, err := a.prepareSite(ctx, opts.siteFlags)
	if err != nil {
		return err
	}
	// A report that is kept in place must not go on showing a room that has turned private.
	if opts.to != "" && published.Totals.Messages == 0 && (!to.inPlace || !published.NothingPublic()) {
		return errors.New("there is nothing to report on, so nothing was sent. " + published.WhyEmpty())
	}
	if to.inPlace {
		err = a.checkPublishedPart(published, *opts.part)
	} else {
		err = checkPart(published.Findings, *opts.part)
	}
	if err != nil {
		return err
	}
	news := digest.New(published, digest.Options{
		Title: settings.Title, BaseURL: settings.BaseURL, Part: *opts.part, Standing: to.inPlace,
	})
	// Totals and notes may count rooms that --room leaves out, so any private room counts.
	private := slices.ContainsFunc(published.Rooms, func(room *classify.Room) bool { return room.Private })
	return to.send(a, ctx, opts, delivery{news, private, published.AsOf.UTC()})
}

// destination returns the one that --to names, once the other flags agree with it.
func (opts *digestOptions) destination() (destination, error) {
	to := destination{send: (*app).printDigest}
	if i := slices.IndexFunc(destinations, func(d destination) bool { return d.name == opts.to }); i >= 0 {
		to = destinations[i]
	}
	for _, other := range destinations {
		for _, flag := range other.flags {
			if opts.given(flag) && !slices.Contains(to.flags, flag) {
				takers := lists.Filter(destinations, func(d destination) bool { return slices.Contains(d.flags, flag) })
				return to, usageErrorf("--%s goes with --to %s", flag, strings.Join(destinationNames(takers), " or "))
			}
		}
	}
	if opts.given("team") && (opts.team == "" || !opts.part.IsWhole()) {
		return to, usageErrorf("--team needs a name, and goes without --label and --room")
	}
	return to, nil
}

func destinationNames(all []destination) []string {
	return lists.Map(all, func(d destination) string { return d.name })
}

func (a *app) printDigest(_ context.Context, _ *digestOptions, d delivery) error {
	_, err := io.WriteString(a.stdout, d.Markdown())
	return err
}
