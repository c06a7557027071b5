package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/cmd/reactions/internal/config"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/site"
)

// siteFlags are shared by the commands that publish.
type siteFlags struct {
	analysis *analysisFlags
	publish  *publish.Options
	baseURL  string
	lens     bool
	part     *report.Part
	team     string // the name of the team whose part it is
}

func addSiteFlags(command *cobra.Command) *siteFlags {
	f := &siteFlags{analysis: addAnalysisFlags(command).addPeriodFlag(command), publish: addPublishFlags(command), part: addPartFlags(command)}
	command.Flags().StringVar(&f.baseURL, "base-url", "", "the `address` at which the site is published, for links from outside it")
	return f
}

// addLensFlag is for the commands that make pages.
func (f *siteFlags) addLensFlag(command *cobra.Command) {
	command.Flags().BoolVar(&f.lens, "lens", false,
		"add what the community endorsed, and each room's sentiment, as read from emoji by convention")
}

// prepareSite returns what may be published, and the site's settings.
func (a *app) prepareSite(ctx context.Context, f *siteFlags) (*publish.Report, site.Options, error) {
	if err := config.CheckBaseURL(f.baseURL); err != nil {
		return nil, site.Options{}, usageErrorf("--base-url: %w", err)
	}
	in, err := a.loadInput(ctx, f.analysis)
	if err != nil {
		return nil, site.Options{}, err
	}
	var emojiLens *lens.Lens
	if f.lens {
		if emojiLens, err = in.config.EmojiLens(); err != nil {
			return nil, site.Options{}, err
		}
	}
	settings := in.config
	if f.team != "" {
		if *f.part, err = config.TeamNamed(settings.Parts(), f.team); err != nil {
			return nil, site.Options{}, fmt.Errorf("--team: %w", err)
		}
	}
	privacy := *f.publish
	privacy.Wanted = func(room *corpus.Room) bool { return f.part.KeepsRoom(&classify.Room{Room: room}) }
	published, err := a.prepare(ctx, in, privacy)
	if err != nil {
		return nil, site.Options{}, err
	}
	var teams []report.Part
	for _, team := range settings.Parts() {
		if team, ok := a.publishedTeam(team, published, in.corpus); ok {
			teams = append(teams, team)
			if team.Team == f.part.Team {
				*f.part = team
			}
		}
	}
	return published, site.Options{
		Teams: teams, Title: settings.Title, BaseURL: cmp.Or(f.baseURL, settings.BaseURL), Accent: settings.Accent,
		StaleAfter: settings.StaleAfter.Duration, PagesDir: settings.Pages, Lens: emojiLens, Feedback: settings.Feedback.Widget(),
		Notify: func(message string) { a.notef("%s", message) },
	}, nil
}

// preparePages is prepareSite for the commands that make pages.
func (a *app) preparePages(ctx context.Context, f *siteFlags) (*publish.Report, site.Options, error) {
	published, settings, err := a.prepareSite(ctx, f)
	if err != nil || len(published.Rooms) == 0 {
		settings.Teams = nil
		return published, settings, err
	}
	for _, part := range append(slices.Clone(settings.Teams), *f.part) {
		if err := a.checkPublishedPart(published, part); err != nil {
			return nil, settings, err
		}
	}
	published.Findings, settings.Part = f.part.Of(published.Findings), *f.part
	if !f.part.IsWhole() { // the page of a team with no thread here would tell of a quiet week
		settings.Teams = lists.Filter(settings.Teams, func(team report.Part) bool { return team.Of(published.Findings).Totals.Threads > 0 })
	}
	return published, settings, nil
}

type buildOptions struct {
	*siteFlags
	out string
}

func (a *app) buildCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "build",
		Short: "Write the site",
		Long: `Write the site: standalone HTML that works from a folder or any static host.
With no corpus, it uses the simulated sample.

The folder must be new, empty, or made by an earlier build. Pages of that build
that are no longer needed are removed; other files are never touched.`,
		Example: `  reactions build
  reactions build --corpus github.json --corpus slack.db --include-private --out site`,
		Args: noArguments,
	}
	opts := &buildOptions{siteFlags: addSiteFlags(command)}
	opts.addLensFlag(command)
	opts.analysis.orSample = true
	command.Flags().StringVar(&opts.out, "out", "public", "`folder` to write the site into")
	command.RunE = func(command *cobra.Command, _ []string) error { return a.runBuild(command.Context(), opts) }
	return command
}

func (a *app) runBuild(ctx context.Context, opts *buildOptions) error {
	published, settings, err := a.preparePages(ctx, opts.siteFlags)
	if err != nil {
		return err
	}
	if settings.Feedback != nil && settings.Feedback.Collector == "" {
		return errors.New("[feedback] in the settings has no url; give the collector's address, or try it out with `reactions serve`")
	}
	switch {
	case published.NothingPublic():
		a.warnf("no room is public any more, so the site now says only that")
	case len(published.Rooms) == 0 && len(published.LeftOut()) > 0:
		return fmt.Errorf("every room is private, so %s was left as it is; name one with --include-room, "+
			"or all with --include-private", opts.out)
	}
	files, err := site.Build(ctx, published, opts.out, settings)
	if err != nil {
		return err
	}
	if published.Simulated {
		a.notef("%s", words.SimulatedNotice)
	}
	front, err := filepath.Abs(filepath.Join(opts.out, "index.html"))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "Wrote %s about %s in %s. Open %s\n", words.Count(files, "file"),
		words.Count(published.Totals.Reactions, "reaction"), words.Count(published.Totals.Rooms, "room"), front)
	return err
}
