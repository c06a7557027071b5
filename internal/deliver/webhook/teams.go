package webhook

import (
	"strings"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/digest"
)

// Teams is a workflow that posts the Adaptive Cards which its webhook receives.
var Teams = Service{
	Name: "Teams", compose: composeTeams,
	Caveat: "Teams accepts a message before its workflow runs. If none appears, look at the workflow's run history.",
}

const teamsBytes = 24000 // Teams takes 28 KB, with what it adds itself

// A text run is not Markdown, and a mention needs an entity, of which the card has none.
// The tags are broken all the same, in case a workflow passes the text on.
var teamsTags = strings.NewReplacer("<", "<\u2060", "{{", "{\u2060{")

func teamsRun(s span) object {
	run := object{"type": "TextRun", "text": teamsTags.Replace(report.Unlinked(s.text)) + " "}
	if s.bold {
		run["weight"] = "Bolder"
	}
	if s.url != "" {
		run["selectAction"] = object{"type": "Action.OpenUrl", "url": s.url}
	}
	return run
}

func composeTeams(d digest.Digest) (message object, fits bool) {
	var body []object
	for _, p := range layOut(d) {
		spacing := "Medium"
		for _, l := range p {
			body = append(body, object{"type": "RichTextBlock", "spacing": spacing, "inlines": lists.Map(l, teamsRun)})
			spacing = "Small"
		}
	}
	card := object{"type": "AdaptiveCard", "version": "1.4", "msteams": object{"width": "Full"}, "body": body}
	message = object{"type": "message", "attachments": []object{{"contentType": "application/vnd.microsoft.card.adaptive", "content": card}}}
	return message, len(message.encode()) <= teamsBytes
}
