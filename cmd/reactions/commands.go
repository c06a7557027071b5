package main

import "github.com/spf13/cobra"

// A commandGroup is one heading of the help.
type commandGroup struct {
	title    string
	commands []*cobra.Command
}

func (a *app) commandGroups() []commandGroup {
	return []commandGroup{
		{"Collect reactions:", []*cobra.Command{a.fetchCommand(), a.captureCommand(), a.importCommand(), a.simulateCommand()}},
		{"Publish them:", []*cobra.Command{
			a.buildCommand(), a.serveCommand(), a.initCommand(), a.digestCommand(), a.shippedCommand(), a.mirrorCommand(),
		}},
		{"Look into them:", []*cobra.Command{a.classifyCommand(), a.askCommand(), a.mcpCommand(), a.exportCommand(), a.indexCommand()}},
		{"Hear from readers:", []*cobra.Command{a.feedbackCommand(), a.sentinelCommand()}},
	}
}
