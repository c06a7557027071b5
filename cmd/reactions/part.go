package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/publish"
)

func addPartFlags(command *cobra.Command) *report.Part {
	part := &report.Part{}
	command.Flags().StringArrayVar(&part.Labels, "label", nil,
		"only threads with this `label`, in which * stands for anything; repeat for any of several")
	command.Flags().StringArrayVar(&part.Rooms, "room", nil, "only this `room`, by its id or name, or a pattern with *; repeat for several")
	return part
}

// checkPart stops a slip from passing for a quiet week.
func checkPart(f *classify.Findings, part report.Part) error {
	if slices.ContainsFunc(slices.Concat(part.Labels, part.Rooms), func(name string) bool { return strings.TrimSpace(name) == "" }) {
		return usageErrorf("--label and --room need a name")
	}
	err := part.Check(f)
	if err != nil && part.Team != "" {
		return fmt.Errorf("[[team]] %q in the settings: %w", part.Team, err)
	}
	return err
}

// publishedTeam takes from a team the patterns that match only what is left out, so that nothing names them. It reports
// whether anything of the team is published. A slip stays in, for [checkPart] to find.
func (a *app) publishedTeam(team report.Part, published *publish.Report, c *corpus.Corpus) (report.Part, bool) {
	all := &classify.Findings{Rooms: lists.Map(c.Rooms, func(room corpus.Room) *classify.Room { return &classify.Room{Room: &room} })}
	if err := checkPart(published.Findings, team); err == nil {
		return team, true
	} else if team.Check(all) != nil {
		if !published.Withdrew() {
			return team, true
		}
		a.warnf("%v", err)
	}
	return team.Trim(published.Findings)
}

// checkPublishedPart lets a pattern pass that may have matched what has since turned
// private. To fail would leave the earlier site or report up, with that in it.
func (a *app) checkPublishedPart(published *publish.Report, part report.Part) error {
	err := checkPart(published.Findings, part)
	if _, misuse := errors.AsType[usageError](err); err != nil && !misuse && published.Withdrew() {
		a.warnf("%v", err)
		return nil
	}
	return err
}
