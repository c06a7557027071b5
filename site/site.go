// Package site assembles a site from findings, and writes it to a folder.
package site

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/reactions/reactions"
	"github.com/reactions/reactions/internal/base/outfolder"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/web/feedback/widget"
	"github.com/reactions/reactions/internal/web/wasm"
	"github.com/reactions/reactions/render"
)

// Options describe a site apart from its findings. All are optional.
type Options struct {
	Title      string           // "" names the site after its rooms
	BaseURL    string           // where it is published
	Accent     string           // a hexadecimal colour
	StaleAfter time.Duration    // the data's age at which readers see a banner
	PagesDir   string           // a folder of the user's own Markdown pages
	Part       report.Part      // that the findings were narrowed to
	Teams      []report.Part    // each gets a page and a feed
	Lens       *lens.Lens       // adds endorsements and sentiment; nil leaves them out
	Feedback   *widget.Settings // asks readers what they thought; nil leaves out all of its code

	Notify func(message string) // receives progress and warnings
}

// Build writes the site into dir, and returns how many files it has. Other
// programs reach it through [Prepare].
//
// The folder must be new, or one that Build made, or hold only what a host
// needs, such as CNAME and .git. Build removes the files of an earlier site
// that are no longer part of it, and touches no others. If it fails,
// the earlier site stays whole.
func Build(ctx context.Context, published *publish.Report, dir string, opts Options) (files int, err error) {
	return outfolder.Write(dir, "site", func(stage outfolder.Stage) error { return assemble(ctx, published, opts, stage.Stream) })
}

// Files returns the site in memory, by path.
func Files(ctx context.Context, published *publish.Report, opts Options) (map[string][]byte, error) {
	var mu sync.Mutex
	files := map[string][]byte{}
	err := assemble(ctx, published, opts, func(path string, write func(io.Writer) error) error {
		var content bytes.Buffer
		err := write(&content)
		mu.Lock()
		defer mu.Unlock()
		files[path] = content.Bytes()
		return err
	})
	return files, err
}

func assemble(ctx context.Context, published *publish.Report, opts Options, out render.Output) error {
	notify := opts.Notify
	if notify == nil {
		notify = func(string) {}
	}
	go report.Find(published.Findings) // it keeps its result, and meanwhile the browser code is bundled
	pages, err := readOwnPages(opts.PagesDir)
	if err != nil {
		return err
	}
	bundles, err := bundle()
	if err != nil {
		return err
	}
	module, err := wasm.Module(ctx, reactions.PlaygroundSources(), func() { notify("Compiling the playground, which is needed only once…") })
	if errors.Is(err, wasm.ErrNoGo) {
		notify("warning: the playground will not work: " + err.Error())
	} else if err != nil {
		return err
	}
	var emitted sync.Map
	err = render.Site(ctx, published, render.SiteOptions{
		Title: opts.Title, BaseURL: opts.BaseURL, Accent: opts.Accent, StaleAfter: opts.StaleAfter,
		Pages: pages, Part: opts.Part, Teams: opts.Teams, Lens: opts.Lens, Feedback: opts.Feedback, Bundles: bundles, Playground: module,
	}, func(path string, write func(io.Writer) error) error {
		emitted.Store(path, true)
		return out(path, write)
	})
	if err == nil {
		warnOfDeadLinks(opts.PagesDir, pages, &emitted, notify)
	}
	return err
}
