package phrase_test

import (
	"strings"
	"testing"

	"github.com/reactions/reactions/classify/phrase"
)

func TestReferencesAreThoseThatGitHubWouldLink(t *testing.T) {
	for text, want := range map[string]string{
		"Fixes #12, (#13) and o/r#14.":                                 "#12 #13 o/r#14",
		"See https://github.com/o/r.js/pull/7#issuecomment-9":          "o/r.js#7",
		"[#5](https://github.com/other/repo/issues/6)":                 "other/repo#6",
		"colour #123abc, &#39;, #0, C#7 and https://example.org/a/12":  "",
		"#3  0x00007f in main\n`#4`\n> #5\n```\n#6\n```\n<!--\n#7 -->": "",
		"```x``` #8\n<!-- Fixes #1 -->\n#9":                            "#8 #9",
	} {
		var got []string
		for _, r := range phrase.AppendReferences(nil, text) {
			got = append(got, r.Room+"#"+r.Number)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q names %v, want %s", text, got, want)
		}
	}
}

func TestOnlyARemarkThatTellsOfAChangeConfirmsShipping(t *testing.T) {
	for text, want := range map[string]bool{
		"Fixed by #12.": true, "This is in v2.1.": true, "You can now set it per project.": true, "Done!": true,
		"Closing.": false, "This won't be fixed.": false, "Not implemented, and no longer relevant.": false,
		"Reopen it if this is still not fixed.": false, "We decided against it in 2024.": false, "Duplicate of #3, which is fixed.": false,
	} {
		if phrase.RemarkConfirmsShipping(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func FuzzReferencesAreInTheText(f *testing.F) {
	f.Add("Fixes #12, o/r#14 and https://github.com/o/r/pull/7\n```\n#6\n```\n<!-- #7 -->")
	f.Fuzz(func(t *testing.T, text string) {
		for _, r := range phrase.AppendReferences(nil, text) {
			isNumber := r.Number != "" && strings.Trim(r.Number, "0123456789") == ""
			if !isNumber || !strings.Contains(text, r.Number) || !strings.Contains(text, r.Room) || !strings.Contains(text, r.Before) {
				t.Errorf("%q does not name %+v", text, r)
			}
		}
		if found := phrase.AppendReferences(nil, "> "+strings.ReplaceAll(text, "\n", "\n> ")); len(found) > 0 {
			t.Errorf("%q names %v from inside a quote", text, found)
		}
	})
}
