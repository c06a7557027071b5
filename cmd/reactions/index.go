package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/llm"
	"github.com/reactions/reactions/internal/query/search"
	"github.com/reactions/reactions/internal/report/publish"
)

const (
	indexTimeout  = 2 * time.Minute
	indexRetries  = 4
	progressEvery = 5 * time.Second
)

type storeFlags struct{ url, collection string }

func addStoreFlags(command *cobra.Command) *storeFlags {
	f := &storeFlags{}
	command.Flags().StringVar(&f.url, "qdrant", "", "`URL` of a Qdrant server, such as http://localhost:6334 (default $QDRANT_URL)")
	command.Flags().StringVar(&f.collection, "collection", search.DefaultCollection, "`name` of the Qdrant collection")
	return f
}

func (a *app) qdrantURL(f *storeFlags) string { return cmp.Or(f.url, a.env("QDRANT_URL")) }

func (a *app) storeOpener(f *storeFlags, timeout time.Duration, retries int) func() (*search.Store, error) {
	return func() (*search.Store, error) {
		embedder := &llm.Client{BaseURL: a.env("EMBED_BASE_URL"), Key: a.env("EMBED_API_KEY"), Timeout: timeout, Retries: retries}
		embedder.Model = cmp.Or(a.env("EMBED_MODEL"), "text-embedding-3-small")
		// LLM_API_KEY goes to LLM_BASE_URL, and nowhere else.
		if embedder.BaseURL == "" || embedder.BaseURL == a.env("LLM_BASE_URL") {
			embedder.BaseURL = a.env("LLM_BASE_URL")
			embedder.Key = cmp.Or(embedder.Key, a.env("LLM_API_KEY"))
		}
		if embedder.BaseURL == "" {
			return nil, errors.New("no embedder is set; " +
				"set EMBED_BASE_URL or LLM_BASE_URL to an OpenAI-compatible service, and EMBED_MODEL to its model")
		}
		return search.OpenStore(search.StoreOptions{
			URL: a.qdrantURL(f), Key: a.env("QDRANT_API_KEY"), Collection: f.collection, Embedder: embedder, Timeout: timeout,
		})
	}
}

func (a *app) indexCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "index --qdrant URL",
		Short: "Put the graph's relationships into Qdrant",
		Long: `Embed each edge of the graph, written as a sentence, into Qdrant, so that ask can
search by meaning. Only new sentences are embedded, and stale ones are deleted.
This is optional: without it, ask searches by words, offline.

The embedder is any OpenAI-compatible service:
  EMBED_BASE_URL, EMBED_API_KEY   default: LLM_BASE_URL and LLM_API_KEY
  EMBED_MODEL                     default: text-embedding-3-small
  QDRANT_API_KEY                  if the Qdrant server needs one`,
		Example: `  reactions index --qdrant http://localhost:6334
  reactions ask --qdrant http://localhost:6334 "where did tempers flare?"`,
		Args: cobra.NoArgs,
	}
	opts := indexOptions{analysis: addAnalysisFlags(command), privacy: addPublishFlags(command), store: addStoreFlags(command)}
	command.RunE = func(command *cobra.Command, _ []string) error { return a.runIndex(command.Context(), opts) }
	return command
}

type indexOptions struct {
	analysis *analysisFlags
	privacy  *publish.Options
	store    *storeFlags
}

func (a *app) runIndex(ctx context.Context, opts indexOptions) error {
	if a.qdrantURL(opts.store) == "" {
		return usageErrorf("give --qdrant URL, or set QDRANT_URL")
	}
	store, err := a.storeOpener(opts.store, indexTimeout, indexRetries)()
	if err != nil {
		return usageError{err}
	}
	defer store.Close()
	in, err := a.loadInput(ctx, opts.analysis)
	if err != nil {
		return err
	}
	report, err := a.prepare(ctx, in, *opts.privacy)
	if err != nil {
		return err
	}
	return a.syncStore(ctx, store, report)
}

func (a *app) syncStore(ctx context.Context, store *search.Store, report *publish.Report) error {
	// Going on would delete every point, most likely for a forgotten flag.
	if len(report.Rooms) == 0 && !report.NothingPublic() {
		return errors.New("there is no room to index, so the collection is unchanged")
	}
	reported := a.now()
	changes, err := store.Sync(ctx, report, func(done, total int) {
		if a.now().Sub(reported) >= progressEvery {
			reported = a.now()
			a.notef("Embedded %s of %s.", words.Number(done), words.Count(total, "sentence"))
		}
	})
	if err != nil {
		if changes.Added > 0 {
			a.notef("Stored %s before stopping; the next run carries on from there.", words.Count(changes.Added, "sentence"))
		}
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "Collection %q holds %s: %s added, %s unchanged, %s deleted.\n", store.Collection,
		words.Count(changes.Added+changes.Kept, "sentence"),
		words.Number(changes.Added), words.Number(changes.Kept), words.Number(changes.Deleted))
	if err != nil {
		return err
	}
	if a.env("QDRANT_URL") != store.URL {
		a.notef("To search it, give ask the same --qdrant, or set QDRANT_URL.")
	}
	return nil
}
