package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/cmd/reactions/internal/config"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/source/simulate"
)

// analysisFlags are shared by every command that analyses a corpus.
type analysisFlags struct {
	corpora                      []string
	method, window, period, asOf string
	orSample                     bool // with no corpus at all, use the simulated sample
}

func addAnalysisFlags(command *cobra.Command) *analysisFlags {
	f := &analysisFlags{}
	flags := command.Flags()
	flags.StringArrayVar(&f.corpora, "corpus", nil, "corpus or capture `file`; repeat to combine several (default "+defaultCorpus+")")
	choiceFlag(command, &f.method, "method", "", "how shapes are judged (default paced)", string(classify.Paced), string(classify.Classic))
	flags.StringVar(&f.window, "window", "",
		"how long after a message reactions are shaped: a `duration` such as 30m, 48h or 7d (default 48h)")
	flags.StringVar(&f.asOf, "as-of", "",
		"ignore what happened after this `time`, such as 2026-01-31 (default: each room's fetch time)")
	return f
}

// addPeriodFlag is not for ask, whose --period means a span of dates.
func (f *analysisFlags) addPeriodFlag(command *cobra.Command) *analysisFlags {
	command.Flags().StringVar(&f.period, "period", "", "how far back \"new\" reaches: a `duration` such as 14d or 30d (default 7d)")
	return f
}

func noArguments(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes no arguments; to read a file, write --corpus %s", command.Name(), args[0])
	}
	return nil
}

// An input is a corpus with the settings to analyse it by.
type input struct {
	corpus   *corpus.Corpus
	config   *config.Config
	analysis classify.Options
}

// loadInput applies flags over the settings file, and reads the corpus.
func (a *app) loadInput(ctx context.Context, f *analysisFlags) (*input, error) {
	settings, err := config.Load(a.configPath)
	if err != nil {
		return nil, err
	}
	in := &input{config: settings, analysis: settings.Analysis()}
	if err := f.apply(&in.analysis); err != nil {
		return nil, err
	}
	if _, err := os.Stat(defaultCorpus); f.orSample && len(f.corpora) == 0 && errors.Is(err, fs.ErrNotExist) {
		a.notef("There is no %s here, so this uses the simulated sample.", defaultCorpus)
		in.corpus = simulate.Sample()
		return in, nil
	}
	if in.corpus, err = a.loadCorpus(ctx, f.paths()); err != nil {
		return nil, err
	}
	a.warnOfSlips(in)
	return in, nil
}

// warnOfSlips names input that is valid but is unlikely to be what was meant.
func (a *app) warnOfSlips(in *input) {
	warnOfUnmatched := func(table string, listed interface{ Unmatched(*corpus.Corpus) []string }) {
		if unmatched := listed.Unmatched(in.corpus); len(unmatched) > 0 {
			a.warnf("the settings' %s lists %s, which nothing in this corpus matches; check the spelling",
				table, words.Line(strings.Join(unmatched, ", "), 200))
		}
	}
	warnOfUnmatched("[ignore]", in.analysis.Ignore)
	warnOfUnmatched("[areas]", in.analysis.Areas)
	warnOfUnmatched("[[same]]", classify.Ignore{Threads: slices.Concat(in.analysis.Same...)})
	warnOfUnmatched("[[apart]]", classify.Ignore{Threads: slices.Concat(in.analysis.Apart...)})
	if in.analysis.AsOf != 0 || in.corpus.Simulated {
		return
	}
	// A day allows for a clock or a time zone that is a little off.
	tomorrow := corpus.TimeOf(a.now().AddDate(0, 0, 1))
	if i := slices.IndexFunc(in.corpus.Rooms, func(room corpus.Room) bool { return room.FetchedAt > tomorrow }); i >= 0 {
		room := &in.corpus.Rooms[i]
		a.warnf(`the data of %s runs to %s, which is in the future and moves "this week" there; mend its dates, or give --as-of`,
			words.Line(room.Title(), 80), timetext.Format(room.FetchedAt))
	}
}

func (f *analysisFlags) paths() []string {
	if len(f.corpora) == 0 {
		return []string{defaultCorpus}
	}
	return f.corpora
}

func (f *analysisFlags) apply(opts *classify.Options) (err error) {
	if f.method != "" {
		opts.Method = classify.Method(f.method)
	}
	for _, flag := range []struct {
		name, text string
		value      *time.Duration
	}{{"window", f.window, &opts.Window}, {"period", f.period, &opts.Period}} {
		if flag.text == "" {
			continue
		}
		*flag.value, err = timetext.ParseDuration(flag.text)
		if err == nil && *flag.value == 0 {
			err = errors.New("the " + flag.name + " must be at least 1 second")
		}
		if err = cmp.Or(err, opts.Validate()); err != nil {
			return usageErrorf("--%s: %w", flag.name, err)
		}
	}
	if f.asOf != "" {
		asOf, err := timetext.ParseFlag(f.asOf)
		if err != nil {
			return usageErrorf("--as-of: %w", err)
		}
		opts.AsOf = corpus.TimeOf(asOf)
	}
	return nil
}

// analyze returns all the findings, private rooms and names included, for the data's owner.
func (a *app) analyze(ctx context.Context, in *input) (*classify.Findings, error) {
	return a.analyzeTopics(ctx, in, classify.AllTopics)
}

func (a *app) analyzeTopics(ctx context.Context, in *input, topics classify.Topics) (*classify.Findings, error) {
	findings, err := classify.AnalyzeTopics(in.corpus, in.analysis, topics)
	if err != nil {
		return nil, err
	}
	a.warnRepairs(findings.Repairs[len(in.corpus.Repairs):])
	a.noteBots(findings)
	return findings, ctx.Err()
}

func (a *app) noteBots(findings *classify.Findings) {
	if found := report.BotsFound(findings); found != "" {
		a.notef("%s", found)
	}
}
