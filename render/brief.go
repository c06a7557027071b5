package render

import (
	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/brief"
)

type briefView struct {
	brief.Brief
	OriginalLink *link
	PullLinks    []pullLink
	MorePulls    int
	LatestWord   *quoteView
	Replies      []quoteView // the endorsed ones, and then the objection
}

type pullLink struct {
	link
	State string
}

type quoteView struct {
	brief.Quote
	Heading, Author string
	Objects         bool
}

func (b *builder) newBriefView(content brief.Brief) briefView {
	view := briefView{Brief: content, MorePulls: max(len(content.Pulls)-listedPulls, 0)}
	linkTo := func(p classify.Place) link {
		title := words.Line(report.NumberedTitle(p.Thread), 70)
		if p.Room.ID != content.Room.ID {
			title = report.RoomTitle(p.Room) + " " + title
		}
		return link{b.threadHref(p), title}
	}
	if content.Original != nil {
		view.OriginalLink = new(linkTo(*content.Original))
	}
	for _, pull := range lists.Head(content.Pulls, listedPulls) {
		view.PullLinks = append(view.PullLinks, pullLink{linkTo(pull), words.Line(pull.Thread.State, 20)})
	}
	quoted := func(q brief.Quote, heading string) quoteView {
		return quoteView{Quote: q, Heading: heading, Author: authorName(q.Message)}
	}
	if content.Maintainer != nil {
		view.LatestWord = new(quoted(*content.Maintainer, "Latest word from a maintainer"))
	}
	for _, q := range content.Endorsed {
		view.Replies = append(view.Replies, quoted(q, "Endorsed reply"))
	}
	if content.Objection != nil {
		objection := quoted(*content.Objection, "Strongest objection")
		objection.Objects = true
		view.Replies = append(view.Replies, objection)
	}
	return view
}
