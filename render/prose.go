package render

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/web/markdown"
	"github.com/reactions/reactions/templates"
)

func (b *builder) planProse(p *plan) {
	p.inFooter("method.html", "Method")
	p.header = append(p.header, b.ownPageLinks()...)
	p.draw(b.methodPage)
	p.draw(b.ownPages)
}

func (b *builder) methodPage() error {
	text, err := fs.ReadFile(templates.Files(), "method.md")
	if err != nil {
		return err
	}
	body := markdown.Page(string(text), func(name string) string { return name })
	return b.writePage(page{Path: "method.html", Title: "Method", Template: "prose", Data: body})
}

func isMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

// ownFile names one of the user's files on the site. The prefix keeps it from
// replacing one of ours, and a plain name stays free of a hash.
func ownFile(name string) string {
	extension := strings.ToLower(path.Ext(name))
	stem := name[:len(name)-len(extension)]
	if extension == ".md" {
		extension = ".html"
	}
	if slug(stem) != stem || name != strings.ToLower(name) {
		stem = slug(stem) + "-" + report.ShortHash(name)
	}
	return "page-" + stem + extension
}

func ownPageTitle(p OwnPage) (title string, hasHeading bool) {
	title = words.Line(markdown.Title(string(p.Content)), 60)
	return cmp.Or(title, strings.TrimSuffix(path.Base(p.Name), path.Ext(p.Name))), title != ""
}

func (b *builder) ownPageLinks() (links []link) {
	for _, p := range b.opts.Pages {
		if isMarkdown(p.Name) {
			title, _ := ownPageTitle(p)
			links = append(links, link{ownFile(p.Name), title})
		}
	}
	return links
}

func (b *builder) ownPages() error {
	own := map[string]bool{}
	for _, p := range b.opts.Pages {
		own[p.Name] = true
	}
	return each(b.opts.Pages, func(p OwnPage) error {
		if !isMarkdown(p.Name) {
			return b.emit(ownFile(p.Name), p.Content)
		}
		text := string(p.Content)
		title, hasHeading := ownPageTitle(p)
		if !hasHeading {
			text = "# " + title + "\n\n" + text
		}
		body := markdown.Page(text, func(name string) string {
			switch target := path.Join(path.Dir(p.Name), name); {
			case name == "":
			case own[target]:
				return ownFile(target)
			case path.Ext(name) == ".html": // one of the site's own, which are all in the top folder
				return path.Base(name)
			}
			return name
		})
		return b.writePage(page{Path: ownFile(p.Name), Title: title, Template: "prose", Data: body})
	})
}
