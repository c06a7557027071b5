package markdown

import "testing"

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
