package markdown

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/reactions/reactions/internal/base/words"
)

// Omission stands for a part of a message that a quotation leaves out.
const Omission = "[…]"

// OwnWords returns what a message's author wrote, as one line without markup. An [Omission] stands for
// whatever they quoted or struck out, and for code blocks, tables and HTML. It is "" if nothing else is left.
func OwnWords(text string) string {
	const longest = 4 << 10
	cut := len(text) > longest
	text = words.Printable(strings.ToValidUTF8(text[:min(len(text), longest)], ""))
	if tooIntricate(text) {
		return ""
	}
	var out strings.Builder
	source := []byte(text)
	omit := func() {
		if !strings.HasSuffix(strings.TrimSpace(out.String()), Omission) {
			out.WriteString(" " + Omission + " ")
		}
	}
	_ = ast.Walk(quotes().Parser().Parse(gmtext.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if node.Type() == ast.TypeBlock {
			out.WriteByte(' ')
		}
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node.(type) {
		case *ast.Blockquote, *ast.CodeBlock, *ast.FencedCodeBlock, *ast.HTMLBlock, *ast.Image, *extast.Table, *extast.Strikethrough:
			omit()
			return ast.WalkSkipChildren, nil
		}
		out.WriteString(leafWords(source, node))
		return ast.WalkContinue, nil
	})
	if cut {
		omit()
	}
	if line := words.Line(out.String(), 0); line != Omission {
		return line
	}
	return ""
}

func leafWords(source []byte, node ast.Node) string {
	switch n := node.(type) {
	case *ast.Text:
		text := string(n.Value(source))
		if !n.IsRaw() {
			text = html.UnescapeString(string(util.UnescapePunctuations([]byte(text))))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			text += " "
		}
		return text
	case *ast.AutoLink:
		return string(n.Label(source))
	case *ast.RawHTML:
		tag, _ := rawHTML(source, n)
		return html.UnescapeString(tag)
	case *ast.ListItem:
		return "• "
	case *extast.TaskCheckBox:
		box, _ := checkBox(source, n)
		return box
	}
	return ""
}
