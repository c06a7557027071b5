package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/cmd/reactions/internal/config"
	"github.com/reactions/reactions/cmd/reactions/internal/scaffold"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/source/reponame"
)

func (a *app) initCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "init [OWNER/REPO…]",
		Short: "Write settings, and a workflow that publishes to GitHub Pages",
		Long: `Write ` + config.DefaultPath + ` and ` + scaffold.WorkflowPath + ` in this folder.
The workflow fetches daily, builds the site and deploys it to GitHub Pages.
With --to it also keeps the week's report in an issue or a discussion, or posts
it to a chat each Monday.

A repository has one Pages site, so init stops if this one seems to have its own.
Settings that exist are kept, and gain only the repositories that you name.

The workflow builds reactions from your own copy: this repository if it is one,
and otherwise the repository called "reactions" that has the same owner.`,
		Example: `  reactions init owner/repo --to issue
  reactions init --force --to discussion     # change the workflow, and keep the settings
  reactions init owner/repo owner/other --to slack --source me/my-copy
  reactions init owner/repo --source https://example.org/reactions-linux-amd64.tar.gz`,
	}
	var opts scaffold.Options
	destinations := append(slices.Clone(scaffold.Destinations), scaffold.Nowhere)
	choiceFlag(command, &opts.To, "to", "", "deliver the digest to one of: "+strings.Join(destinations, ", "), destinations...)
	command.Flags().StringVar(&opts.Source, "source", "", "`where` the workflow gets reactions: "+sourceForms)
	command.Flags().BoolVar(&opts.Force, "force", false, "write the workflow even if there is one, or there seems to be a Pages site")
	command.Flags().BoolVar(&opts.SearchLink, "search-link", false, "link to the site's search from the page where people open an issue")
	command.RunE = func(command *cobra.Command, names []string) error { return a.runInit(command.Context(), names, opts) }
	return command
}

const sourceForms = "owner/repo[#REF], the https address of a .git or an archive, or a Go package@version"

func (a *app) runInit(ctx context.Context, names []string, opts scaffold.Options) error {
	if a.configPath != "" {
		return usageErrorf("init always writes %s, where the workflow looks for it; leave --config out", config.DefaultPath)
	}
	for _, text := range names {
		host, name, ok := reponame.Parse(text)
		if !ok || (host != "" && host != "github.com") {
			return usageErrorf("%q is not a repository on github.com; write it as owner/repo", text)
		}
		opts.Repos = append(opts.Repos, name)
	}
	if source, ok := scaffold.ParseSource(opts.Source); ok {
		opts.Source = source
	} else if opts.Source != "" {
		return usageErrorf("--source takes %s, with no password", sourceForms)
	}
	plan, err := scaffold.Write(ctx, opts)
	if errors.Is(err, scaffold.ErrNoRepos) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	_, err = io.WriteString(a.stdout, describePlan(plan))
	for _, warning := range plan.Warnings {
		a.warnf("%s", warning)
	}
	return err
}

func describePlan(plan *scaffold.Plan) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\nTo publish:\n", strings.Join(plan.Done, "\n"))
	for i, step := range stepsToPublish(plan) {
		fmt.Fprintf(&text, "  %d. %s\n", i+1, strings.ReplaceAll(step, "\n", "\n     "))
	}
	if plan.To == "" {
		text.WriteString("To get the week's report in a pinned issue, run \"reactions init --force --to issue\", which keeps your settings.\n" +
			"It can also go to a discussion, slack, discord or teams.\n")
	}
	if !plan.SearchLink {
		text.WriteString("To lead people to the site's search before they open an issue, run \"reactions init --force --search-link\".\n")
	}
	text.WriteString("To look first, run \"reactions fetch\" and then \"reactions serve\".\n")
	return text.String()
}

func stepsToPublish(plan *scaffold.Plan) (steps []string) {
	if plan.Source == scaffold.OwnersCopy {
		steps = append(steps, `Push your copy of reactions to a repository called "reactions" with the same owner as this one.`+
			"\nIf it is elsewhere, set REACTIONS_SOURCE at the top of the workflow.")
	}
	if !plan.IsUpdate {
		steps = append(steps, `On GitHub, open Settings > Pages. If it shows no live site, set the source to "GitHub Actions".`+
			"\nIf it shows one, change nothing there: docs/publishing.md says how to have both.")
	}
	if plan.ToChat() {
		steps = append(steps, "Under Settings > Secrets and variables > Actions, add the webhook's address as "+webhookVariable+".")
	} else if plan.To != "" {
		steps = append(steps, "Under Settings > General > Features, see that "+plan.To+"s are switched on.")
	}
	if len(plan.Teams) > 0 {
		secrets := lists.Map(plan.Teams, scaffold.Team.Secret)
		steps = append(steps, "For each team that wants its own digest on Mondays, add its webhook's address as an Actions secret:\n"+
			strings.Join(secrets, "\n"))
	}
	return append(steps, "Commit "+config.DefaultPath+" and the workflow, and push them.")
}
