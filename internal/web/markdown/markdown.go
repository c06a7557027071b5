// Package markdown renders Markdown as HTML that is safe to publish: raw HTML
// stays text, only web links are links, and nothing loads from the network.
package markdown

import (
	"bytes"
	"html/template"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
)

// A quoted message is cut at maxQuoted bytes. Parsing time grows with the
// square of some marks, so a message with more than maxMarks is shown plain.
const (
	maxQuoted = 16 << 10
	maxMarks  = 1500
)

var quotes = sync.OnceValue(func() goldmark.Markdown {
	return newConverter(safeRenderer{}, goldmark.WithRendererOptions(html.WithHardWraps()))
})

func newConverter(safe safeRenderer, option goldmark.Option) goldmark.Markdown {
	const beforeTheDefaults = 100
	return goldmark.New(option,
		goldmark.WithExtensions(
			// The Content-Security-Policy forbids style attributes.
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.Strikethrough, extension.Linkify, extension.TaskList),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(safe, beforeTheDefaults))))
}

// Quote renders someone else's message. Its headings become paragraphs, and its
// images become links.
func Quote(text string) template.HTML {
	if len(text) > maxQuoted {
		text = text[:maxQuoted] + "…"
	}
	text = words.Printable(text)
	if tooIntricate(text) {
		return template.HTML("<pre>" + template.HTMLEscapeString(text) + "</pre>")
	}
	return convert(quotes(), text)
}

func tooIntricate(text string) bool {
	marks := 0
	for _, mark := range []string{"[", ">", "<", "*", "~", "|", "- ", "+ ", ". "} {
		marks += strings.Count(text, mark)
	}
	return marks > maxMarks
}

// Page renders one of the site's own pages. It may also link to e-mail addresses, and link
// to or show the files beside it; resolve gives their addresses on the site.
func Page(text string, resolve func(name string) string) template.HTML {
	converter := newConverter(safeRenderer{resolve}, goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	return convert(converter, words.Printable(text))
}

// Title returns the plain text of a page's first top-level heading, or "".
func Title(text string) string {
	source := []byte(text)
	for node := quotes().Parser().Parse(gmtext.NewReader(source)).FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok && heading.Level == 1 {
			return plainText(source, heading)
		}
	}
	return ""
}

// A File is a path that a link or an image names.
type File struct {
	Path string
	Line int // from 1
}

// Files returns the paths that a page's links and images name, in order. Web and e-mail addresses are not among them.
func Files(text string) (files []File) {
	line, counted := 1, 0
	_ = ast.Walk(quotes().Parser().Parse(gmtext.NewReader([]byte(text))), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		var address []byte
		switch n := node.(type) {
		case *ast.Link:
			address = n.Destination
		case *ast.Image:
			address = n.Destination
		}
		if u, err := url.Parse(destination(address)); entering && err == nil && u.Scheme == "" && u.Host == "" && u.Path != "" {
			start := max(node.Pos(), counted)
			line, counted = line+strings.Count(text[counted:start], "\n"), start
			files = append(files, File{u.Path, line})
		}
		return ast.WalkContinue, nil
	})
	return slices.Compact(files)
}

func plainText(source []byte, node ast.Node) (text string) {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		text += plainText(source, child)
	}
	return text
}

func convert(converter goldmark.Markdown, text string) template.HTML {
	var out bytes.Buffer
	_ = converter.Convert([]byte(text), &out) // only the writer can fail
	return template.HTML(out.String())
}

// WebURL returns address if it is an http or https URL, and "" otherwise.
func WebURL(address string) string { return weburl.Clean(address) }
