package site

import (
	"context"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report/digest"
	"github.com/reactions/reactions/internal/report/publish"
)

// Privacy loosens what may be published. Direct conversations never are.
type Privacy struct {
	IncludePrivate bool     // keep private repositories and chat rooms
	IncludeRooms   []string // keep the private rooms with these ids or names
	Names          bool     // show who reacted, in place of pseudonyms
}

// A Publication is the findings of a corpus, made fit to publish.
type Publication struct{ report *publish.Report }

// Prepare analyses a normalized corpus as the command does for a site: private
// rooms are left out, and those who reacted get pseudonyms. It leaves c unchanged.
func Prepare(c *corpus.Corpus, analysis classify.Options, privacy Privacy) (*Publication, error) {
	prepared, err := publish.Prepare(c, analysis, publish.Options{
		IncludePrivate: privacy.IncludePrivate, IncludeRooms: privacy.IncludeRooms, Names: privacy.Names,
	})
	if err != nil {
		return nil, err
	}
	return &Publication{prepared}, nil
}

// LeftOut returns a sentence for each kind of room that was withheld.
func (p *Publication) LeftOut() []string { return p.report.LeftOut() }

// Write writes the site into dir as [Build] does, and returns how many files it has.
func (p *Publication) Write(ctx context.Context, dir string, opts Options) (files int, err error) {
	return Build(ctx, p.report, dir, opts)
}

// Digest returns the period's findings as Markdown. Posted to GitHub or a chat,
// it mentions no one and leaves no back-reference on any thread.
func (p *Publication) Digest(opts Options) string {
	return digest.New(p.report, digest.Options{Title: opts.Title, BaseURL: opts.BaseURL}).Markdown()
}
