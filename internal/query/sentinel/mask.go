package sentinel

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/reactions/reactions/corpus"
)

const (
	someone = "@someone"
	// A letter or digit of a script in which a name ends at a space. In the others, the sentence runs straight on.
	spaced = `(?:[^\P{L}\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}]|[\p{N}\p{Mn}_])`
	handle = spaced + `+(?:[.'-]+` + spaced + `+)*`
	// A chat's mention is a display name, such as "@Ada Lovelace".
	fullName = `\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}` + spaced + `*(?:-` + spaced + `+)*){1,2}`
	unspaced = `\p{Han}{1,4}|\p{Hiragana}{1,4}|[\p{Katakana}ー・]+|\p{Hangul}+|\p{Thai}+`
)

var (
	// atSign matches what stands before an @, what follows it, and a package's name after that.
	atSign = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`((?:` + spaced + `[.+%-]*)*)[@＠](` + fullName + `|` + handle + `|` + unspaced + `)(/[a-z])?`)
	})
	version = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:v?\d+(?:\.(?:\d+|x)\b.*)?|latest|next|beta|alpha|canary|main|master)$`)
	})
)

// A mask takes mentions and e-mail addresses out of one room's messages.
type mask struct {
	logins map[string]bool
	names  *strings.Replacer // only a list can say where a name of several words, or in Chinese, ends
}

func newMask(threads []corpus.Thread) mask {
	logins, names := map[string]bool{}, map[string]bool{}
	for i := range threads {
		for j := range threads[i].Messages {
			m := &threads[i].Messages[j]
			logins[strings.ToLower(m.User.String())] = true
			if strings.ContainsFunc(m.UserName, func(r rune) bool { return r == ' ' || r >= '⺀' }) {
				names[m.UserName] = true
			}
		}
	}
	var pairs []string
	for _, name := range slices.SortedFunc(maps.Keys(names), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }) {
		pairs = append(pairs, "@"+name, someone)
	}
	return mask{logins, strings.NewReplacer(pairs...)}
}

// apply keeps a version, as in react@18.2.0, and a package, as in @types/node.
func (m mask) apply(text string) string {
	if !strings.ContainsAny(text, "@＠") {
		return text
	}
	return atSign().ReplaceAllStringFunc(m.names.Replace(text), func(match string) string {
		parts := atSign().FindStringSubmatch(match)
		before, name, slash := parts[1], parts[2], parts[3]
		switch {
		case m.logins[strings.ToLower(name)]:
		case before != "" && version().MatchString(name), before == "" && slash != "":
			return match
		}
		if before != "" && !strings.Contains(name, ".") {
			return before + someone + slash // no address, but a mention with no space before it
		}
		return someone + slash
	})
}
