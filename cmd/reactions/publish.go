package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/publish"
)

func addPublishFlags(command *cobra.Command) *publish.Options {
	opts := &publish.Options{}
	flags := command.Flags()
	flags.StringArrayVar(&opts.IncludeRooms, "include-room", nil, "include the private `room` with this name or id; repeat for several")
	flags.BoolVar(&opts.IncludePrivate, "include-private", false,
		"include every private repository and chat room, members-only ones too (never direct messages)")
	flags.BoolVar(&opts.Names, "names", false, "show who reacted, in place of pseudonyms")
	return opts
}

// prepare returns the findings that may be published, and says what it withheld.
func (a *app) prepare(ctx context.Context, in *input, opts publish.Options) (*publish.Report, error) {
	opts.IncludeRooms = slices.Concat(in.config.IncludeRooms, opts.IncludeRooms)
	published, err := publish.Prepare(in.corpus, in.analysis, opts)
	if err != nil {
		return nil, err
	}
	a.warnRepairs(published.Repairs[len(in.corpus.Repairs):])
	a.noteBots(published.Findings)
	for _, name := range published.Unmatched {
		a.warnf("no room that can be published is called %q; `reactions classify --table rooms` lists the rooms", name)
	}
	for _, note := range published.LeftOut() {
		a.notef("%s", note)
	}
	if published.PrivateLeftOut > 0 {
		a.notef("--include-room NAME adds one private room, and --include-private adds them all.")
	}
	if rooms := published.MembersOnly(); len(rooms) > 0 {
		a.warnf("this publishes %s, which only invited people can read at the source: %s",
			words.Count(len(rooms), "members-only room"), strings.Join(rooms, ", "))
	}
	if published.Totals.Messages == 0 && len(published.LeftOut()) == 0 {
		a.warnf("%s", published.WhyEmpty())
	}
	return published, ctx.Err()
}
