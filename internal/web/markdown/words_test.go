package markdown

import (
	"testing"

	"github.com/reactions/reactions/internal/base/words"
)

func TestOwnWords(t *testing.T) {
	for text, want := range map[string]string{
		"**Use** `a &amp; b`\nand [this](https://example.org) &amp; Vec<T>\\!": "Use a &amp; b and this & Vec<T>!",
		"> I quit\n\nPlease stay.":                 "[…] Please stay.",
		"We ~~will~~ cannot:\n```\ncode\n```\n> x": "We […] cannot: […]",
		"- one\n- two":                             "• one • two",
		"> only a quotation":                       "",
		"<!-- a form -->":                          "",
	} {
		if got := OwnWords(text); got != want {
			t.Errorf("OwnWords(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzOwnWordsAreOnePrintableLine(f *testing.F) {
	f.Add("**a** `b` <i>c</i> &#x1b; &#x202e;\n> d\n\n- [x] <https://e.example>\n\n|f|\n|-|")
	f.Fuzz(func(t *testing.T, text string) {
		if got := OwnWords(text); got != words.Line(words.Printable(got), 0) || got == Omission {
			t.Errorf("OwnWords(%q) = %q", text, got)
		}
	})
}
