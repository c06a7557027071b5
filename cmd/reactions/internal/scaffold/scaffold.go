// Package scaffold writes the files that start a published dashboard.
package scaffold

import (
	"bytes"
	"context"
	"embed"
	"os"
	"slices"
	"text/template"

	"github.com/reactions/reactions/cmd/reactions/internal/config"
	"github.com/reactions/reactions/internal/base/atomicfile"
)

//go:embed reactions.toml workflow.yml
var templates embed.FS

var chats = []string{"slack", "discord", "teams"}

// Destinations are where a workflow can deliver the digest.
var Destinations = append([]string{"issue", "discussion"}, chats...)

// Nowhere is the destination that ends the delivery of the workflow that is there.
const Nowhere = "none"

// Options say what to write. Where Source or To is "", the workflow that is there keeps its own.
type Options struct {
	Repos  []string // are added to those in the settings
	Source string   // where the workflow gets the tool
	To     string   // one of [Destinations], or [Nowhere]
	Force  bool     // replace the workflow, and go on where there seems to be a Pages site

	SearchLink bool // link to the site's search from the issue chooser
}

// ToChat reports whether the digest goes to a webhook.
func (o Options) ToChat() bool { return slices.Contains(chats, o.To) }

// A Plan is what [Write] does, and what the templates read. In its options, To is "" for no delivery.
type Plan struct {
	Options
	Settings *config.Config // as they were found, or the defaults
	Teams    []Team         // each gets its digest by a webhook of its own
	IsUpdate bool           // a workflow was there already
	Done     []string       // a sentence on each file
	Warnings []string

	pages string // where GitHub Pages would serve the site; only looked up for SearchLink
	files []file
}

type file struct {
	path    string
	content []byte
}

// steps each add one kind of file to the plan. None writes.
var steps = []func(*Plan) error{(*Plan).addSettings, (*Plan).addWorkflow, (*Plan).addSearchLink}

// Write writes the settings and the workflow in the working folder, or nothing if something is in the way.
func Write(ctx context.Context, opts Options) (*Plan, error) {
	p := &Plan{Options: opts, IsUpdate: exists(WorkflowPath)}
	if err := p.lookForSite(ctx); err != nil {
		return nil, err
	}
	if opts.SearchLink {
		p.pages = pagesAddress(ctx)
	}
	for _, step := range steps {
		if err := step(p); err != nil {
			return nil, err
		}
	}
	for _, f := range p.files {
		if err := atomicfile.WriteBytes(ctx, f.path, 0o644, f.content); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// add plans a file, and says what that does.
func (p *Plan) add(path string, content []byte, done string) {
	p.files = append(p.files, file{path, content})
	p.Done = append(p.Done, done)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (p *Plan) render(name string) ([]byte, error) {
	// Actions has taken the usual delimiters.
	parsed, err := template.New(name).Delims("{%", "%}").ParseFS(templates, name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = parsed.Execute(&text, p)
	return text.Bytes(), err
}
