package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have no zone database

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/source/capture/store"
	"github.com/reactions/reactions/internal/source/importer"
)

type importOptions struct {
	importer.Options
	paths, columns        []string
	out, exportedAt, zone string
}

func (a *app) importCommand() *cobra.Command {
	var opts importOptions
	command := &cobra.Command{
		Use:   "import PATH...",
		Short: "Merge chat exports into a corpus",
		Long: `Merge chat exports into a corpus. A path is a file, a folder, a zip archive or a
gzipped file, and its format is recognised from its content:

` + importer.FormatList + `

Importing again counts nothing twice. Imported rooms are private.`,
		Example: `  reactions import teams-messages.json --room-name Planning --out chat.json
  reactions import slack-export.zip discord/ --out chat.json
  reactions import feedback.csv --timezone Europe/Berlin --date-order dmy --out feedback.json
  reactions import votes.csv --column msg_id=URL --column 'ts=Reaction At' --out votes.json`,
		Args: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("name a file, folder or archive to import")
			}
			return nil
		},
		RunE: func(command *cobra.Command, paths []string) error {
			opts.paths = paths
			return a.runImport(command.Context(), opts)
		},
	}
	flags := command.Flags()
	flags.StringVar(&opts.out, "out", defaultCorpus, "corpus `file` to make or add to")
	flags.StringVar(&opts.exportedAt, "exported-at", "", "the `time` when the files were made (default: what they say, or their newest event)")
	flags.StringVar(&opts.zone, "timezone", "", "the `zone` of times that have none, such as Europe/Berlin (default UTC)")
	choiceFlag(command, &opts.DateOrder, "date-order", "", "how to read 01/02/2026, where a table's dates leave it open",
		importer.DayFirst, importer.MonthFirst)
	flags.StringVar(&opts.Encoding, "encoding", "", "the `name` of the files' encoding, such as windows-1252 or shift_jis (default UTF-8)")
	flags.StringArrayVar(&opts.columns, "column", nil, "a table's own name for a column, as `NAME=HEADER`; repeat it for more")
	flags.StringVar(&opts.Room, "room", "", "the room's `id`, for files that name none")
	flags.StringVar(&opts.RoomName, "room-name", "", "the `name` to show for the files' one room")
	flags.BoolVar(&opts.Complete, "complete", false,
		"the files hold all of their rooms, so reactions in rows and messages that they lack were removed")
	flags.BoolVar(&opts.Direct, "direct", false, "mark the rooms as direct conversations, which are never published")
	flags.BoolVar(&opts.MembersOnly, "members-only", false, "mark the rooms as open only to people who were invited")
	return command
}

func (o *importOptions) parse() (err error) {
	if o.exportedAt != "" {
		exportedAt, err := timetext.ParseFlag(o.exportedAt)
		if err != nil {
			return usageErrorf("--exported-at: %w", err)
		}
		o.ExportedAt = corpus.TimeOf(exportedAt)
	}
	if o.zone != "" {
		if o.Zone, err = time.LoadLocation(o.zone); err != nil {
			return usageErrorf("--timezone: %q is not a known zone; write one like Europe/Berlin or UTC", o.zone)
		}
	}
	o.Columns = map[string]string{}
	for _, pair := range o.columns {
		name, header, _ := strings.Cut(pair, "=")
		o.Columns[name] = header
	}
	switch err := o.Check(); {
	case err != nil:
		return usageError{err}
	case o.out == "" || o.out == "-":
		return usageErrorf("--out needs the name of a file")
	case store.IsDatabase(o.out):
		return usageErrorf("--out names a capture database; name another file, and give other commands both with --corpus")
	}
	return nil
}

func (a *app) runImport(ctx context.Context, opts importOptions) error {
	if err := opts.parse(); err != nil {
		return err
	}
	c := &corpus.Corpus{}
	if info, err := os.Stat(opts.out); err == nil && info.Size() > 0 && !info.IsDir() {
		if c, err = file.Read(ctx, opts.out); err != nil {
			return fmt.Errorf("cannot add to the --out file: %w", err)
		}
		a.warnRepairs(c.Repairs)
	}
	c, report, err := importer.Import(ctx, c, opts.paths, opts.Options)
	if err != nil {
		return err
	}
	if err := file.Write(ctx, opts.out, c); err != nil {
		return err
	}
	a.warnRepairs(report.Warnings)
	_, err = io.WriteString(a.stdout, report.Summary(opts.out))
	return err
}
