package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/source/capture"
	"github.com/reactions/reactions/internal/source/capture/teams"
)

type teamsOptions struct {
	serviceOptions
	recorder                          capture.Options
	polling                           capture.Polling
	graph                             teams.Options
	every, window, after, keepRemoved string
}

func (a *app) captureTeamsCommand(db *string) *cobra.Command {
	var o teamsOptions
	command := &cobra.Command{
		Use:   "teams --channel TEAM/CHANNEL...",
		Short: "Poll Microsoft Teams channels, their history included, or list them",
		Long: `Poll Microsoft Teams channels once a day until stopped, or read them now with --once.
Teams keeps the time of each reaction, so history is read too. With no channel named,
it lists those that the app can see.

It reads TEAMS_TENANT_ID, TEAMS_CLIENT_ID and TEAMS_CLIENT_SECRET, or else a ready
TEAMS_TOKEN, from the environment or a .env file.
docs/teams.md has the set-up, and Microsoft's rule on how often an app may poll.
Tell people before you record them; docs/capture.md has a notice to adapt.`,
		Example: `  reactions capture teams
  reactions capture teams --db teams.db --channel Design/General
  reactions capture teams --db teams.db --channel Design/General --once`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			o.recorder.Path = *db
			if err := o.parse(a.now()); err != nil {
				return err
			}
			return a.runTeams(command.Context(), &o)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringSliceVar(&o.recorder.Channels, "channel", nil, "`TEAM/CHANNEL` in names or ids, or a channel's link; repeat it for more")
	flags.BoolVar(&o.polling.Once, "once", false, "read every thread, and exit")
	flags.StringVar(&o.every, "every", "1d", "the `duration` from one poll to the next; Microsoft's terms allow no less than a day")
	flags.StringVar(&o.window, "window", "2d", "with --every under 5m, read first the threads active within this `duration`")
	flags.StringVar(&o.after, "after", "", "store only threads begun since this `time`, such as 2026-01-31 or 30d")
	addRetentionFlags(command, &o.recorder, &o.keepRemoved)
	o.addFlags(command)
	flags.StringVar(&o.graph.APIURL, "api-url", "", "`URL` of Graph (default: Microsoft's own)")
	flags.StringVar(&o.graph.LoginURL, "login-url", "", "`URL` at which to sign in (default: Microsoft's own)")
	return command
}

func (o *teamsOptions) parse(now time.Time) (err error) {
	for i, channel := range o.recorder.Channels {
		if o.recorder.Channels[i] = strings.TrimSpace(channel); o.recorder.Channels[i] == "" {
			return usageErrorf("--channel is empty; write it like Design/General")
		}
	}
	if o.polling.Every, err = parseSpan("--every", o.every, "1d"); err != nil {
		return err
	}
	if o.polling.Window, err = parseSpan("--window", o.window, "2d"); err != nil {
		return err
	}
	if o.recorder.KeepRemoved, err = parseKeepRemoved(o.keepRemoved); err != nil {
		return err
	}
	if o.polling.After, err = parseAfter(o.after, now); err != nil {
		return err
	}
	return cmp.Or(checkChatURL("--api-url", o.graph.APIURL), checkChatURL("--login-url", o.graph.LoginURL))
}

func parseSpan(flag, text, example string) (time.Duration, error) {
	span, err := timetext.ParseDuration(text)
	if err != nil || span <= 0 || isBareNumber(text) {
		return 0, usageErrorf("%s: %q will not do; write a duration with its unit, like %s", flag, text, example)
	}
	return span, nil
}

func (a *app) runTeams(ctx context.Context, o *teamsOptions) error {
	tokens := &chatTokens{getenv: a.getenv, path: o.envFile, doc: "docs/teams.md"}
	if o.graph.Token = tokens.secret(tokens.find("TEAMS_TOKEN")); o.graph.Token == "" {
		if o.graph.Tenant = tokens.find("TEAMS_TENANT_ID"); o.graph.Tenant == "" {
			tokens.missing("TEAMS_TENANT_ID (or a ready TEAMS_TOKEN)")
		}
		o.graph.ClientID = tokens.need("TEAMS_CLIENT_ID")
		o.graph.ClientSecret = tokens.need("TEAMS_CLIENT_SECRET")
	}
	if tokens.err != nil {
		return tokens.err
	}
	o.graph.Log = a.serviceLog(o.serviceOptions, tokens)
	o.recorder.Log = o.graph.Log
	o.recorder.Now = a.now
	service := teams.New(o.graph)
	var wholeTeams []string
	for _, name := range o.recorder.Channels {
		if team, channel := teams.Split(name); channel == "" {
			wholeTeams = append(wholeTeams, team)
		}
	}
	if len(o.recorder.Channels) == 0 || len(wholeTeams) > 0 {
		return tokens.hide(a.listTeamsChannels(ctx, o, service, wholeTeams))
	}
	if !o.polling.Once && o.polling.Every < 24*time.Hour {
		o.graph.Log.Warn("Microsoft's terms for Teams allow an app to poll only once a day; see docs/teams.md", "every", o.polling.Every)
	}
	o.polling.Poller = service
	summaries, err := capture.Poll(ctx, o.recorder, o.polling)
	if !o.polling.Once {
		return tokens.hide(err)
	}
	return tokens.hide(a.reportReading(summaries, err, capture.Scope{}))
}

// listTeamsChannels fails where a team was named, since whoever did that expected a recording.
func (a *app) listTeamsChannels(ctx context.Context, o *teamsOptions, service *teams.Service, names []string) error {
	channels, err := service.Channels(ctx, names, func(call func() error) error { return o.recorder.Retry(ctx, call) })
	if err != nil {
		return err
	}
	if len(channels) == 0 {
		return errors.New("the app can see no channel; check its tenant and its permissions")
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "CHANNEL\tOPEN TO\tID")
	for _, c := range channels {
		audience := "the team"
		if c.MembersOnly {
			audience = "its members"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", words.Line(c.Team+"/"+c.Name, 320), audience, words.Line(c.TeamID+"/"+c.ID, 320))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	advice := fmt.Sprintf("name the channels to record, as in --channel %q", channels[0].Team+"/"+channels[0].Name)
	if len(names) > 0 {
		return usageErrorf("a team is not recorded whole; %s", advice)
	}
	a.notef("Nothing was recorded; %s.", advice)
	return nil
}
