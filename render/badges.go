package render

import (
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

type badge struct {
	Path, Text, Markdown string
	svg                  []byte
}

// Image returns the badge as a data URL, so that the page shows it without a request.
func (b badge) Image() template.URL {
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(b.svg))
}

func (b *builder) siteBadges() []badge {
	latest := 0
	if len(b.Weeks) > 0 {
		latest = b.Weeks[len(b.Weeks)-1].Reactions
	}
	divided := 0
	for _, list := range b.lists {
		if list.Question == report.Disagree {
			divided += lists.Count(list.Stories, func(s report.Story) bool { return !s.Past })
		}
	}
	weekly, asks, splits := words.Number(latest), words.Number(len(b.Asks(classify.ReasonNoReply))), words.Number(divided)
	// What is unknown is not zero.
	switch {
	case b.Totals.Messages == 0:
		weekly, asks, splits = "no data", "no data", "no data"
	case b.Totals.Timed == 0 && b.Totals.Reactions > 0:
		weekly = "no times"
	case slices.ContainsFunc(b.rooms, lacksPartOfThisWeek):
		weekly += " or more"
	}
	return []badge{
		b.newBadge("reactions", "reactions this week", weekly),
		b.newBadge("unanswered", "unanswered asks", asks),
		b.newBadge("splits", "splits", splits),
	}
}

func lacksPartOfThisWeek(r *classify.Room) bool {
	weeks := r.WeekCoverage()
	return r.WeeksBehind == 0 && len(weeks) > 0 && weeks[len(weeks)-1].Partial
}

func (b *builder) newBadge(name, label, value string) badge {
	if b.Simulated {
		value += " (simulated)"
	}
	const letter, padding = 6.5, 6
	left, right := letter*float64(len(label))+2*padding, letter*float64(len(value))+2*padding
	path, text := "badges/"+name+".svg", label+": "+value
	return badge{
		Path: path, Text: text,
		Markdown: fmt.Sprintf("[![%s](%s)](%s)", label, weburl.Under(b.opts.BaseURL, path), weburl.Under(b.opts.BaseURL, "index.html")),
		svg: fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="20" role="img" aria-label="%[2]s">`+
			`<title>%[2]s</title><rect width="%[1]g" height="20" rx="3" fill="#0b6b74"/>`+
			`<path d="M3 0H%[3]gV20H3a3 3 0 0 1-3-3V3a3 3 0 0 1 3-3" fill="#444"/>`+
			`<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" text-anchor="middle">`+
			`<text x="%[4]g" y="14">%[5]s</text><text x="%[6]g" y="14">%[7]s</text></g></svg>`+"\n",
			left+right, text, left, left/2, label, left+right/2, value),
	}
}

func (b *builder) badges() error {
	return each(b.siteBadges(), func(badge badge) error { return b.emit(badge.Path, badge.svg) })
}
