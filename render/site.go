// Package render turns findings into a site's pages and feed, and a bundle's figures. It lays out
// what to show, and computes no statistics. It serves the command and package site, which is the way in for other programs.
package render

import (
	"context"
	"fmt"
	"html/template"
	"io"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/web/feedback/widget"
)

// These keep a site of any corpus within what static hosts accept: 20,000
// files of 25 MB. The data page says what they left out.
const (
	maxThreadPages   = 1000
	maxRoomPages     = 500
	maxComparedRooms = report.MaxComparedRooms
)

// SiteOptions describe a site apart from its findings.
type SiteOptions struct {
	Title      string        // "" names the site after its rooms
	BaseURL    string        // where it is published; makes the feed's links absolute
	Accent     string        // a hexadecimal colour, or ""
	StaleAfter time.Duration // the data's age at which readers see a banner
	Pages      []OwnPage
	Part       report.Part      // that the findings were narrowed to
	Teams      []report.Part    // each gets a page and a feed
	Lens       *lens.Lens       // adds endorsements and sentiment; nil leaves them out
	Feedback   *widget.Settings // asks readers what they thought; nil leaves out all of its code

	Bundles    map[string]Bundle // by entry point
	Playground []byte            // the gzipped WebAssembly module; nil if there is none
}

// A Bundle is the style sheet and script of one kind of page.
type Bundle struct{ CSS, JS string }

// An OwnPage is a file from the user's folder of pages: Markdown, or an image.
type OwnPage struct {
	Name    string // relative to the folder, with slashes
	Content []byte
}

// A builder makes one site. Every page is in the top folder, so that the same
// relative link works from all of them and under any path.
type builder struct {
	*publish.Report
	opts SiteOptions
	out  Output

	templates map[string]*template.Template
	bundles   map[string]inlineBundle
	nav, more []link // above each page, and below it
	siteFrame frame  // of the pages that are about every room
	lists     []report.List
	teams     []team
	rooms     []*classify.Room // the busiest first
	roomRank  map[*classify.Room]int

	threads       *threadPages              // nil until the plan is frozen
	playable      map[*corpus.Message]bool  // the playground can load these
	playableYears map[*corpus.Thread]string // and these, by their ids there
	years         yearsData

	// What drawing leaves for the data page, which is drawn after the rest.
	cuts      cutNotes
	downloads []download
}

type link struct{ Href, Text string }

// An Output takes the file that write writes. It may be called from several goroutines at once.
type Output func(path string, write func(io.Writer) error) error

// Site renders every file of the site. The same input gives the same bytes.
func Site(ctx context.Context, published *publish.Report, opts SiteOptions, out Output) error {
	b := newBuilder(published, opts)
	b.out = func(path string, write func(io.Writer) error) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return out(path, write)
	}
	if err := b.loadTemplates(); err != nil {
		return err
	}
	if err := runAll(b.planSite()); err != nil {
		return err
	}
	return b.dataPage()
}

// emit writes a file that is in memory, and keeps no hold of it.
func (b *builder) emit(path string, content []byte) error {
	return b.out(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func newBuilder(published *publish.Report, opts SiteOptions) *builder {
	b := &builder{
		Report: published, opts: opts, lists: report.Find(published.Findings),
		rooms: report.BusiestRooms(published.Rooms), roomRank: map[*classify.Room]int{},
		playable: map[*corpus.Message]bool{}, playableYears: map[*corpus.Thread]string{},
	}
	b.opts.Title = opts.Part.Title(opts.Title, b.Findings)
	b.teams = lists.Map(opts.Teams, func(part report.Part) team { return team{part, part.Find(b.Findings)} })
	for rank, room := range b.rooms {
		b.roomRank[room] = rank
	}
	return b
}

// cutNotes gathers a sentence for each limit that was reached, from any goroutine.
type cutNotes struct {
	mu      sync.Mutex
	byTopic map[string]string
}

// sentences returns the notes in an order that does not depend on which job ended first.
func (c *cutNotes) sentences() []string {
	return lists.Map(slices.Sorted(maps.Keys(c.byTopic)), func(topic string) string { return c.byTopic[topic] })
}

// leaveOut notes, for the data page, that only some of something is on the site.
func (b *builder) leaveOut(shown, all int, what string) {
	if shown >= all {
		return
	}
	b.cuts.mu.Lock()
	defer b.cuts.mu.Unlock()
	if b.cuts.byTopic == nil {
		b.cuts.byTopic = map[string]string{}
	}
	sentence := fmt.Sprintf("%s of %s %s.", words.Number(shown), words.Number(all), what)
	b.cuts.byTopic[what+sentence] = sentence
}

func runAll(jobs []func() error) error {
	return each(jobs, func(job func() error) error { return job() })
}

// each calls do for every item, on all cores.
func each[T any](items []T, do func(T) error) error {
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < len(items) && failed.Err() == nil; i++ {
		group.Go(func() error { return do(items[i]) })
	}
	return group.Wait()
}
