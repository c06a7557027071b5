package report

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/reactions/reactions/internal/base/words"
)

// This file makes other people's text and links safe to post: they mention no one, and leave no back-reference.

// Links this short keep a digest far below the 65,536
// characters that GitHub takes in an issue.
const longestLink = 400

var threadPath = regexp.MustCompile(`/(issues|pull|discussions)/\d`)

// QuietURL returns an address that GitHub does not turn into a back-reference,
// or "" if there is none. Only github.com has a host that redirects to it.
func QuietURL(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return ""
	}
	if host := strings.ToLower(u.Hostname()); host == "github.com" || host == "www.github.com" {
		u.Host = "redirect.github.com"
	} else if threadPath.MatchString(u.Path) {
		return ""
	}
	quiet := strings.NewReplacer("<", "%3C", ">", "%3E", " ", "%20", "@", "%40", `\`, "%5C").Replace(u.String())
	if len(quiet) > longestLink {
		return ""
	}
	return quiet
}

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;")

// Inert keeps other people's text plain, and on one line.
func Inert(text string) string { return markdownEscaper.Replace(Unlinked(words.Line(text, 0))) }

// autoLinked matches what starts a mention, a reference or a bare link.
var autoLinked = regexp.MustCompile(`(?i)[@#]|\bgh-|\bwww|//`)

// Unlinked breaks, with an invisible word joiner, what GitHub or a chat would act on.
func Unlinked(text string) string {
	return autoLinked.ReplaceAllStringFunc(text, func(match string) string { return match[:1] + "\u2060" + match[1:] })
}
