package main

import (
	"github.com/spf13/cobra"

	"github.com/reactions/reactions/render"
)

func (a *app) digestCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "digest",
		Short: "Print the week's findings as Markdown",
		Long: `Print the week's findings as Markdown for an issue, a job summary or a chat.
Posting it mentions no one, and leaves no back-reference on any thread.`,
		Example: `  reactions digest
  reactions digest | gh issue create --title "This week's reactions" --body-file -`,
		Args: noArguments,
	}
	flags := addSiteFlags(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		report, opts, err := a.prepareSite(command.Context(), flags)
		if err != nil {
			return err
		}
		return render.Digest(a.stdout, report, render.DigestOptions{Title: opts.Title, BaseURL: opts.BaseURL})
	}
	return command
}
