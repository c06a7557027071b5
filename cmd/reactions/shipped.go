package main

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/publish"
)

type shippedOptions struct {
	analysis                *analysisFlags
	publish                 *publish.Options
	part                    *report.Part
	quarter, since, release string
}

func (a *app) shippedCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "shipped",
		Short: `Draft a "you asked, we shipped" post`,
		Long: `Print a draft in Markdown that lists the requests with votes that shipped in a
quarter, since a date, or in a release. It mentions no one, and leaves no
back-reference on any thread. Read it before you post it.`,
		Example: `  reactions shipped
  reactions shipped --quarter 2026-Q3
  reactions shipped --release v2.1.0 --room owner/repo`,
		Args: noArguments,
	}
	opts := &shippedOptions{analysis: addAnalysisFlags(command), publish: addPublishFlags(command), part: addPartFlags(command)}
	flags := command.Flags()
	flags.StringVar(&opts.quarter, "quarter", "", "what closed in this `quarter`, such as 2026-Q3 (default: the one that is running)")
	flags.StringVar(&opts.since, "since", "", "what closed from this `time` on, such as 2026-01-31; --as-of gives an end")
	flags.StringVar(&opts.release, "release", "", "what closed between the release with this `tag` or title and the one before")
	command.RunE = func(command *cobra.Command, _ []string) error { return a.runShipped(command.Context(), opts) }
	return command
}

func (a *app) runShipped(ctx context.Context, opts *shippedOptions) error {
	choose, err := opts.chooser()
	if err != nil {
		return err
	}
	in, err := a.loadInput(ctx, opts.analysis)
	if err != nil {
		return err
	}
	published, err := a.prepare(ctx, in, *opts.publish)
	if err != nil {
		return err
	}
	if err := checkPart(published.Findings, *opts.part); err != nil {
		return err
	}
	draft, err := choose(published.Findings)
	if err != nil {
		return err
	}
	draft = draft.Within(*opts.part)
	if n := len(draft.Unconfirmed); n > 0 {
		a.notef("Left out: %s closed as completed, which the data does not show to have shipped. "+
			"`reactions classify --table shipped` has them.", words.Count(n, "request"))
	}
	if len(draft.Shipments) == 0 {
		return fmt.Errorf("the data shows no request with a vote that shipped %s; choose another --quarter, --since or --release", draft.During)
	}
	if draft.InPart() {
		a.warnf("the data holds only a choice of that time's threads, so more may have shipped; `reactions fetch --all` reads them all")
	}
	_, err = io.WriteString(a.stdout, draft.Markdown())
	return err
}

var quarterName = regexp.MustCompile(`^(\d{4})-?[Qq]([1-4])$`)

// chooser checks the flags before any corpus is read.
func (opts *shippedOptions) chooser() (func(*classify.Findings) (report.Draft, error), error) {
	if lists.Count([]string{opts.quarter, opts.since, opts.release}, func(flag string) bool { return flag != "" }) > 1 {
		return nil, usageErrorf("give only one of --quarter, --since and --release")
	}
	switch {
	case opts.release != "":
		return opts.releaseDraft, nil
	case opts.since != "":
		since, err := timetext.ParseFlag(opts.since)
		if err != nil {
			return nil, usageErrorf("--since: %w", err)
		}
		return func(f *classify.Findings) (report.Draft, error) {
			return report.SinceDraft(f, corpus.TimeOf(since)), nil
		}, nil
	case opts.quarter != "":
		parts := quarterName.FindStringSubmatch(opts.quarter)
		if parts == nil {
			return nil, usageErrorf("--quarter: %.40q is no quarter; write one like 2026-Q3", opts.quarter)
		}
		year, _ := strconv.Atoi(parts[1])
		quarter := classify.Quarter(4*year + int(parts[2][0]-'1'))
		return func(f *classify.Findings) (report.Draft, error) { return report.QuarterDraft(f, quarter), nil }, nil
	}
	return func(f *classify.Findings) (report.Draft, error) {
		return report.QuarterDraft(f, classify.QuarterOf(f.AsOf-1)), nil
	}, nil
}

func (opts *shippedOptions) releaseDraft(f *classify.Findings) (report.Draft, error) {
	var named []*corpus.Thread
	var tags []string
	for _, room := range lists.Filter(f.Rooms, opts.part.KeepsRoom) {
		for i := range room.Threads {
			if t := &room.Threads[i]; t.Kind == corpus.Release && !t.Draft {
				tag := strings.TrimPrefix(t.ID, room.ID+"@")
				tags = append(tags, words.Line(tag, 40))
				if slices.ContainsFunc([]string{t.ID, tag, t.Title}, func(name string) bool { return strings.EqualFold(name, opts.release) }) {
					named = append(named, t)
				}
			}
		}
	}
	switch {
	case len(tags) == 0:
		return report.Draft{}, fmt.Errorf("--release %.60q: the data holds no release; use --quarter or --since", opts.release)
	case len(named) == 0:
		return report.Draft{}, fmt.Errorf("--release: none is called %.60q; try one like %s", opts.release, tags[len(tags)-1])
	case len(named) > 1:
		return report.Draft{}, fmt.Errorf("--release: %d are called %.60q; add --room, or write the whole id, like %s",
			len(named), opts.release, words.Line(named[0].ID, 100))
	}
	return report.ReleaseDraft(f, named[0]), nil
}
