package emoji

import (
	"fmt"
	"testing"
)

func TestFold(t *testing.T) {
	for want, spellings := range map[string][]string{
		"+1":               {"👍", "👍🏽", "👍️", "thumbsup", ":+1:", "+1::skin-tone-3", "like", "THUMBS_UP", "+1_medium_light_skin_tone"},
		"-1":               {"👎", "thumbsdown", "THUMBS_DOWN", ":-1::skin-tone-2:"},
		"laugh":            {"😄", "LAUGH", "smile"},
		"hooray":           {"🎉", "tada", "HOORAY"},
		"heart":            {"❤", "❤️", "HEART", "red_heart"},
		"white_check_mark": {"✅", "check_mark_button"},
		"heavy_check_mark": {"✔", "✔️"},
		"x":                {"❌", "cross_mark"},
		"no_entry_sign":    {"🚫", "prohibited"},
		"fire":             {"🔥"},
		"us":               {"flag-us", "🇺🇸"},
		"Party-Parrot":     {"Party-Parrot", ":Party-Parrot:"},
	} {
		for _, spelling := range spellings {
			if got := Fold(spelling); got != want {
				t.Errorf("Fold(%q) = %q, want %q", spelling, got, want)
			}
		}
	}
}

func TestEveryNameAndItsGlyphFoldToThatName(t *testing.T) {
	for name := range load().glyphOfName {
		if Fold(name) != name || Fold(Glyph(name)) != name {
			t.Errorf("%s folds to %s, and its glyph to %s", name, Fold(name), Fold(Glyph(name)))
		}
	}
}

func TestCustomEmojiHaveNoGlyph(t *testing.T) {
	if got := Label("shipit2"); got != ":shipit2:" {
		t.Errorf("Label = %q", got)
	}
}

func ExampleFold() {
	fmt.Println(Fold("👍🏽"), Fold(":tada:"), Label(Fold("THUMBS_DOWN")))
	// Output: +1 hooray 👎
}
