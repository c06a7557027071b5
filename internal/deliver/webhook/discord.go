package webhook

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/reactions/reactions/internal/base/httpretry"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/digest"
)

// Discord is a channel's webhook. Without wait, it would say yes to a message that it then loses.
var Discord = Service{
	Name: "Discord", compose: composeDiscord, query: url.Values{"wait": {"true"}}, userAgent: httpretry.DiscordUserAgent(),
}

const (
	discordEmbedLength = 4096
	discordLength      = 6000 // of all embeds together
)

var (
	discordMark = regexp.MustCompile("[\\\\*_~`|<>\\[\\]]")
	discordLink = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E")
)

func discordMarkup(s span) string {
	text := discordMark.ReplaceAllString(report.Unlinked(s.text), `\$0`)
	switch {
	case s.url != "" && text == s.text:
		return "[" + text + "](" + discordLink.Replace(s.url) + ")"
	case s.url != "":
		// Escapes are not to be relied on within a link's text.
		return text + " [(link)](" + discordLink.Replace(s.url) + ")"
	case s.bold:
		return "**" + text + "**"
	}
	return text
}

func composeDiscord(d digest.Digest) (message object, fits bool) {
	texts := blocks(d, discordEmbedLength, discordMarkup)
	var embeds []object
	for _, text := range texts {
		embeds = append(embeds, object{"description": text})
	}
	message = object{"embeds": embeds, "allowed_mentions": object{"parse": []string{}}}
	return message, within(texts, discordEmbedLength, discordLength)
}
