package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/reactions/reactions/fetch"
	"github.com/reactions/reactions/internal/base/words"
)

func (a *app) summarizeFetch(opts fetch.Options, result *fetch.Result) {
	for _, s := range result.Repos {
		a.notef("%s: %s, %s, %s%s", s.Repo, words.Count(s.Threads.Total, "thread"), words.Count(s.Messages.Total, "message"),
			words.Count(s.Reactions.Total, "reaction"), describeChanges(s))
	}
	if opts.Offline {
		a.notef("Wrote %s from the cache.", opts.Out)
		return
	}
	cost := words.Count(result.Requests, "request")
	if result.PointsLeft >= 0 {
		cost += fmt.Sprintf(" and %s (%s left this hour)", words.Count(result.Points, "point"), words.Number(result.PointsLeft))
	}
	a.notef("Wrote %s for %s.", opts.Out, cost)
}

func describeChanges(s fetch.Summary) string {
	var changes []string
	add := func(n int, noun, what string) {
		if n > 0 {
			changes = append(changes, words.Count(n, noun)+" "+what)
		}
	}
	if !s.First {
		add(s.Threads.Added, "thread", "added")
		add(s.Threads.Removed, "thread", "gone")
		add(s.Messages.Added, "message", "added")
		add(s.Edited, "message", "edited")
		add(s.Messages.Removed, "message", "deleted")
		add(s.Reactions.Added, "reaction", "added")
		add(s.Reactions.Removed, "reaction", "removed")
	}
	add(s.Incomplete, "thread", "incomplete")
	switch {
	case len(changes) > 0:
		return " (" + strings.Join(changes, ", ") + ")"
	case s.First:
		return ""
	}
	return " (none added, edited or removed)"
}

func fetchProblems(problems []string) error {
	const most = 10
	if len(problems) == 0 {
		return nil
	}
	if len(problems) > most {
		problems = append(problems[:most-1:most-1], "and "+words.Number(len(problems)-most+1)+" more")
	}
	return incompleteError{fmt.Errorf("the corpus was saved, but is incomplete:\n  %s\nRun the same command again to read the rest",
		strings.Join(problems, "\n  "))}
}

// warnIfTracked warns when git would take a file of private rooms. For a file
// in a repository that is tracked, or would be once added, check-ignore exits 1.
func (a *app) warnIfTracked(ctx context.Context, path string, privateRooms []string) {
	if len(privateRooms) == 0 {
		return
	}
	err := exec.CommandContext(ctx, "git", "-C", filepath.Dir(path), "check-ignore", "--quiet", "--", filepath.Base(path)).Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		a.warnf("%s holds private data (%s), and git tracks it or would once it is added; untrack and ignore it, or choose another --out",
			path, words.Line(words.List(privateRooms), 200))
	}
}
