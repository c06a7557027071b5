package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

type classifyOptions struct {
	*analysisFlags
	format, table string
	parts         report.TextOptions
	only          *report.Part
	omitOwn       bool
}

func (a *app) classifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "classify",
		Short: "Print the findings",
		Long: `Print the findings: what people want, what is heating up, where they disagree and
who is waiting; then shapes, and on request twins and dialects. The output is for
the data's owner, and includes private rooms.

--table prints one table whole. The tables are:
` + listTables(),
		Example: `  reactions classify --twins --dialects
  reactions classify --method classic --format json
  reactions classify --table queue --format csv`,
		Args: noArguments,
	}
	opts := &classifyOptions{analysisFlags: addAnalysisFlags(command).addPeriodFlag(command), only: addPartFlags(command)}
	choiceFlag(command, &opts.format, "format", "text", "output format", "text", "json", "csv")
	choiceFlag(command, &opts.table, "table", "", "print this table alone (default with CSV: messages)", report.TableNames()...)
	command.Flags().BoolVar(&opts.parts.Twins, "twins", false, "show pairs of messages with one count and two shapes")
	command.Flags().BoolVar(&opts.parts.Dialects, "dialects", false, "show and compare each room's use of emoji")
	command.Flags().BoolVar(&opts.omitOwn, "omit-own", false, "leave out authors' reactions to their own messages, as a site does")
	command.RunE = func(command *cobra.Command, _ []string) error { return a.runClassify(command.Context(), opts) }
	return command
}

func (a *app) runClassify(ctx context.Context, opts *classifyOptions) error {
	tableName, err := opts.chooseTable()
	if err != nil {
		return err
	}
	in, err := a.loadInput(ctx, opts.analysisFlags)
	if err != nil {
		return err
	}
	in.analysis.OmitOwnReactions = opts.omitOwn
	findings, err := a.analyzeTopics(ctx, in, opts.topics(tableName))
	if err == nil {
		err = checkPart(findings, *opts.only)
	}
	if err != nil {
		return err
	}
	findings = opts.only.Of(findings)
	out := ctxio.Writer(ctx, a.stdout)
	switch {
	case tableName != "":
		return a.printTable(out, findings, tableName, opts.format)
	case opts.format == "json":
		command := append([]string{"classify", "--format", "json"}, opts.only.Flags()...)
		if opts.omitOwn {
			command = append(command, "--omit-own")
		}
		provenance, err := in.provenance(ctx, opts.analysisFlags, findings, command...)
		if err != nil {
			return err
		}
		return report.WriteJSON(out, findings, provenance)
	}
	return report.WriteText(out, findings, opts.parts)
}

// topics returns what it takes to print the table, or with "" the report.
func (o *classifyOptions) topics(tableName string) classify.Topics {
	switch {
	case tableName != "":
		return report.TableTopics(tableName)
	case o.format == "json":
		return classify.AllTopics
	}
	return o.parts.Topics()
}

// chooseTable returns "" where the whole report is wanted.
func (o *classifyOptions) chooseTable() (string, error) {
	switch {
	case o.table != "" && o.parts != (report.TextOptions{}):
		return "", usageErrorf("--table prints one table alone; leave out --twins and --dialects")
	case o.table != "" || o.format != "csv":
		return o.table, nil
	case o.parts.Twins && o.parts.Dialects:
		return "", usageErrorf("a CSV file holds one table; give --twins or --dialects, not both")
	case o.parts.Twins:
		return "twins", nil
	case o.parts.Dialects:
		return "dialects", nil
	}
	return "messages", nil
}

func (a *app) printTable(out io.Writer, findings *classify.Findings, name, format string) error {
	if findings.Simulated {
		a.notef("%s", words.SimulatedNotice)
	}
	if note := report.SpanNote(findings); note != "" && slices.Contains([]string{"responses", "weeks", "timeline", "changes"}, name) {
		a.notef("%s", note)
	}
	t, _ := report.Table(findings, name) // the flag has checked the name
	switch format {
	case "csv":
		return t.WriteCSV(out)
	case "json":
		return t.WriteJSON(out)
	}
	return t.WriteText(out)
}

func listTables() string {
	return strings.Join(lists.Map(report.Tables, func(t report.DataTable) string { return fmt.Sprintf("  %-12s %s", t.Name, t.About) }), "\n")
}
