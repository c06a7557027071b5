package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/cmd/reactions/internal/config"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/query/assistant"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/render"
)

func (a *app) mcpCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the findings to an assistant",
		Long: `Serve the tables, search and each thread's brief over the Model Context Protocol,
on standard input and output. An assistant starts this command itself, in a folder
of its own choosing, so give it whole paths.

It only reads, and it sees what a site would: private rooms need --include-room or
--include-private. It reads the corpus and the settings again when they change.`,
		Example: `  reactions mcp --corpus /srv/widget/corpus.json --config /srv/widget/reactions.toml`,
		Args:    noArguments,
	}
	flags := &siteFlags{analysis: addAnalysisFlags(command).addPeriodFlag(command), publish: addPublishFlags(command), part: &report.Part{}}
	command.Flags().StringVar(&flags.baseURL, "base-url", "", "the `address` of the site that is built with the same corpus and flags")
	command.RunE = func(command *cobra.Command, _ []string) error { return a.runMCP(command.Context(), flags) }
	return command
}

func (a *app) runMCP(ctx context.Context, flags *siteFlags) error {
	source := &watchedData{app: a, flags: flags}
	if err := source.refresh(ctx); err != nil {
		return err
	}
	a.notef("Waiting for an assistant on standard input.")
	server := assistant.NewServer(assistant.Options{Current: source.current, Now: a.now, Version: version()})
	err := server.Run(ctx, &mcp.IOTransport{Reader: a.stdin, Writer: leftOpen{a.stdout}})
	if err != nil && ctx.Err() == nil { // a signal is how many assistants stop a server
		return fmt.Errorf("the connection to the assistant broke off: %w; to ask by hand, use `reactions ask`", err)
	}
	return nil
}

type leftOpen struct{ io.Writer }

func (leftOpen) Close() error { return nil }

// watchedData is what may be published, as the files now have it.
type watchedData struct {
	*app
	flags *siteFlags
	files []fs.FileInfo // as they were just before data was read; nil for one that was missing
	data  *assistant.Data
}

// current never falls back on earlier data, in which a room may since have turned private.
// The cause of a failure stays on this machine, since it may quote the files.
func (w *watchedData) current(ctx context.Context) (*assistant.Data, error) {
	if err := w.refresh(ctx); err != nil {
		w.notef("reactions: %v", err)
		return nil, errors.New("the corpus or the settings have changed and cannot be read; " +
			"the server's log says why, and it tries again at the next call")
	}
	return w.data, nil
}

func (w *watchedData) refresh(ctx context.Context) error {
	paths := []string{cmp.Or(w.configPath, config.DefaultPath)}
	for _, path := range w.flags.analysis.paths() {
		paths = append(paths, path, path+"-wal") // a recorder writes to its database's log first
	}
	files := lists.Map(paths, func(path string) fs.FileInfo {
		info, _ := os.Stat(path) // reading it will say what is wrong
		return info
	})
	if w.data != nil && slices.EqualFunc(files, w.files, unchanged) {
		return nil
	}
	w.data = nil
	published, settings, err := w.prepareSite(ctx, w.flags)
	if err != nil {
		return err
	}
	w.files, w.data = files, &assistant.Data{
		Report: published, Title: settings.Title, Teams: settings.Teams, NoSettings: files[0] == nil, StaleAfter: settings.StaleAfter,
	}
	if baseURL := w.siteAddress(settings.BaseURL); baseURL != "" {
		paths := sync.OnceValue(func() func(classify.Place) string { return render.PagePaths(published, settings.Teams) })
		w.data.Page = func(p classify.Place) string {
			if path := paths()(p); path != "" {
				return weburl.Under(baseURL, url.PathEscape(path))
			}
			return ""
		}
	}
	return nil
}

// siteAddress distrusts the settings' address under a flag that changes the findings, since that site may have other pages.
func (w *watchedData) siteAddress(address string) string {
	a, p := w.flags.analysis, w.flags.publish
	if a.method+a.window+a.period+a.asOf != "" || p.IncludePrivate || p.Names || len(p.IncludeRooms) > 0 {
		return w.flags.baseURL
	}
	return address
}

func unchanged(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
