// Package emoji gives each emoji one name, however a platform spells it.
package emoji

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	kyokomi "github.com/kyokomi/emoji/v2"
)

// pinned names win over the other aliases of their glyph: GitHub's eight keep
// their REST names, and the classifier knows the rest by these names.
var pinned = map[string]string{
	"+1": "👍", "-1": "👎", "laugh": "😄", "confused": "😕",
	"heart": "❤️", "hooray": "🎉", "rocket": "🚀", "eyes": "👀",
	"white_check_mark": "✅", "heavy_check_mark": "✔️",
	"x": "❌", "no_entry": "⛔", "no_entry_sign": "🚫",
}

// spellings are platform names that the emoji library lacks.
var spellings = map[string]string{
	"like": "+1", "thumbs_up": "+1", "thumbs_down": "-1", "thumbsup_all": "+1", "plus1": "+1",
}

var toneSuffix = regexp.MustCompile(`(::?skin-tone-\d)+$|_(medium_)?(light|medium|dark)_skin_tone$|[-_]tone[1-5]$`)

type tables struct {
	nameOfAlias map[string]string
	nameOfGlyph map[string]string // keyed by the bare glyph
	glyphOfName map[string]string
}

var load = sync.OnceValue(func() tables {
	codes := kyokomi.CodeMap()
	t := tables{
		nameOfAlias: make(map[string]string, len(codes)),
		nameOfGlyph: make(map[string]string, len(codes)),
		glyphOfName: make(map[string]string, len(codes)),
	}
	glyphOfAlias := make(map[string]string, len(codes))
	for code, glyph := range codes {
		if strings.ContainsFunc(glyph, isTone) {
			continue
		}
		// Aliases that differ only in case or hyphens may name different glyphs.
		alias := strings.Trim(code, ":")
		if key := aliasKey(alias); key == alias || codes[":"+key+":"] == "" {
			glyphOfAlias[key] = max(glyphOfAlias[key], glyph)
		}
	}
	for alias, glyph := range glyphOfAlias {
		if old, ok := t.nameOfGlyph[bare(glyph)]; !ok || cmp.Or(len(alias)-len(old), cmp.Compare(alias, old)) < 0 {
			t.nameOfGlyph[bare(glyph)] = alias
		}
	}
	for name, glyph := range pinned {
		t.nameOfGlyph[bare(glyph)], glyphOfAlias[name] = name, glyph
	}
	for alias, glyph := range glyphOfAlias {
		name := t.nameOfGlyph[bare(glyph)]
		t.nameOfAlias[alias] = name
		// The longest form carries the selector that asks for colour.
		if len(glyph) > len(t.glyphOfName[name]) {
			t.glyphOfName[name] = glyph
		}
	}
	for alias, name := range spellings {
		t.nameOfAlias[alias] = name
	}
	return t
})

// Fold returns the one name of an emoji given as a glyph, a short code or an
// API constant, without its skin tone. A custom emoji keeps its own name.
func Fold(spelling string) string {
	if _, ok := pinned[spelling]; ok {
		return spelling
	}
	t := load()
	name := trimColons(strings.TrimSpace(spelling))
	if folded, ok := t.nameOfGlyph[bare(name)]; ok {
		return folded
	}
	key := strings.ToLower(name)
	if folded, ok := t.nameOfAlias[aliasKey(toneSuffix.ReplaceAllString(key, ""))]; ok {
		return folded
	}
	return name
}

// Glyph returns the picture for a folded name, or "" for a custom emoji.
func Glyph(name string) string {
	if glyph, ok := pinned[name]; ok {
		return glyph
	}
	return load().glyphOfName[name]
}

// Label returns the glyph for a folded name, or ":name:" for a custom emoji.
func Label(name string) string {
	if glyph := Glyph(name); glyph != "" {
		return glyph
	}
	return ":" + name + ":"
}

func trimColons(s string) string {
	return cmp.Or(strings.Trim(s, ": \t\r\n"), s)
}

func aliasKey(alias string) string {
	if alias == "" {
		return ""
	}
	alias = strings.ToLower(alias)
	return alias[:1] + strings.ReplaceAll(alias[1:], "-", "_") // "-1" keeps its sign
}

func isTone(r rune) bool { return r >= 0x1F3FB && r <= 0x1F3FF }

// bare strips skin tones and presentation selectors.
func bare(glyph string) string {
	return strings.Map(func(r rune) rune {
		if isTone(r) || r == 0xFE0F || r == 0xFE0E {
			return -1
		}
		return r
	}, glyph)
}
