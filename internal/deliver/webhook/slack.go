package webhook

import (
	"strings"

	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/digest"
)

// Slack is an incoming webhook of a Slack app.
var Slack = Service{Name: "Slack", compose: composeSlack}

const (
	slackBlockLength = 3000
	slackLength      = 12000 // far within its 50 blocks, and already more than a channel wants
)

// Escaping "<" disarms <!channel> and <@person>.
var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func slackMarkup(s span) string {
	text := slackEscaper.Replace(report.Unlinked(s.text))
	switch {
	case s.url != "":
		return "<" + slackEscaper.Replace(strings.ReplaceAll(s.url, "|", "%7C")) + "|" + text + ">"
	case s.bold:
		return "*" + text + "*"
	}
	return text
}

func composeSlack(d digest.Digest) (message object, fits bool) {
	texts := blocks(d, slackBlockLength, slackMarkup)
	var all []object
	for _, text := range texts {
		// Without verbatim, Slack turns bare names into mentions.
		all = append(all, object{"type": "section", "text": object{"type": "mrkdwn", "text": text, "verbatim": true}})
	}
	notification := slackMarkup(plain(d.Title + ": " + d.Headline + ". " + d.Notice))
	message = object{"text": notification, "blocks": all, "unfurl_links": false, "unfurl_media": false}
	return message, within(texts, slackBlockLength, slackLength)
}
