package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/cmd/reactions/internal/config"
	"github.com/reactions/reactions/internal/web/preview"
	"github.com/reactions/reactions/site"
)

type serveOptions struct {
	*siteFlags
	port uint16
}

func (a *app) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "Preview the site on this machine, rebuilding it on change",
		Long: `Serve the site on the loopback address, and rebuild it when the corpus, the
settings or your own pages change. Nothing is left on disk.`,
		Example: `  reactions serve
  reactions serve --corpus slack.db --include-private --port 4000`,
		Args: noArguments,
	}
	opts := &serveOptions{siteFlags: addSiteFlags(command)}
	opts.addLensFlag(command)
	opts.analysis.orSample = true
	command.Flags().Uint16Var(&opts.port, "port", 8080, "`number` of the port; 0 picks a free one")
	command.RunE = func(command *cobra.Command, _ []string) error { return a.runServe(command.Context(), opts) }
	return command
}

func (a *app) runServe(ctx context.Context, opts *serveOptions) error {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(opts.port)))
	if err != nil {
		return fmt.Errorf("%w; choose another --port", err)
	}
	trial := &trialCollector{app: a, site: listener.Addr()}
	defer trial.stop()
	return preview.Serve(ctx, listener, preview.Options{
		Build: func(ctx context.Context) (map[string][]byte, error) {
			published, settings, err := a.preparePages(ctx, opts.siteFlags)
			if err != nil {
				return nil, err
			}
			if err := trial.attach(ctx, settings.Feedback); err != nil {
				return nil, err
			}
			return site.Files(ctx, published, settings)
		},
		Inputs: func() []string { return a.siteInputs(opts.siteFlags) },
		Ready:  func() { fmt.Fprintf(a.stdout, "Serving at http://%s/ until Ctrl-C.\n", listener.Addr()) },
		Rebuilt: func(err error) {
			if err != nil {
				a.warnf("still serving the last good site: %v", err)
			} else {
				a.notef("Rebuilt; reload the page.")
			}
		},
	})
}

func (a *app) siteInputs(flags *siteFlags) []string {
	inputs := []string{cmp.Or(a.configPath, config.DefaultPath)}
	for _, path := range flags.analysis.paths() {
		inputs = append(inputs, path, path+"-wal") // a live capture writes to its log first
	}
	if settings, err := config.Load(a.configPath); err == nil && settings.Pages != "" {
		inputs = append(inputs, settings.Pages)
	}
	return inputs
}
