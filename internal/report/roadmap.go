package report

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

var roadmapTable = NewTable("roadmap", "where each request stands: wanted, planned, in progress, shipped or declined",
	(*classify.Findings).Roadmap, roadmapFields())

func roadmapFields() table.Fields[*classify.RoadmapItem] {
	type row = *classify.RoadmapItem
	return slices.Concat(ThreadFields[row](), table.Fields[row]{
		table.Text("stage", "in_progress, planned, wanted, shipped or declined", func(r row) string { return StageID(r.Stage) }),
		table.Count("votes", "People who voted for it; for one that shipped, up to its closing", func(r row) int { return r.Votes }),
		table.Number("momentum", "Its votes, each halving in weight as it ages", func(r row) float64 { return r.Momentum }),
	}, PlaceFields[row]("milestone", "labels", "closed_at"), table.Fields[row]{
		table.List("pulls", "The ids of the open pull requests that refer to it", func(r row) []string { return placeIDs(r.Pulls) }),
		table.Text("closed_by", "author or bot, for a declined request that no maintainer closed",
			func(r row) string { return string(r.Closer) }).OrNull(),
	}, replyFields("reason", "what a maintainer said in declining it", func(r row) classify.Place { return r.Reason }))
}

// StageID names a stage of the roadmap in its table and in the page's address.
func StageID(stage classify.Outcome) string {
	if stage == classify.Open {
		return "wanted"
	}
	return string(stage)
}

// replyFields declare the start of a reply and its link, which are empty where there is no such reply.
func replyFields[T any](name, what string, reply func(T) classify.Place) table.Fields[T] {
	exists := func(record T) bool { return reply(record).Message != nil }
	return table.Fields[T]{
		table.Text(name, "The start of "+what, func(record T) string { return Excerpt(reply(record).Message) }).When(exists),
		table.Text(name+"_url", "Where that is", func(record T) string { return reply(record).URL() }).When(exists),
	}
}

// Excerpt returns the start of a message's own words as one line of Markdown, without what it quotes or its blocks of code.
func Excerpt(m *corpus.Message) string {
	var own []string
	inCode := false
	for line := range strings.Lines(m.Text) {
		line = strings.TrimSpace(line)
		if fence := strings.HasPrefix(line, "```") && strings.Count(line, "```") == 1; fence {
			if inCode = !inCode; inCode {
				own = append(own, "…")
			}
		} else if !inCode && !strings.HasPrefix(line, ">") {
			own = append(own, line)
		}
	}
	return words.Line(strings.Join(own, " "), 320)
}

// RoadmapHeadline counts what is under way. There must be an item.
func RoadmapHeadline(count func(classify.Outcome) int) string {
	var parts []string
	for _, stage := range []struct {
		outcome classify.Outcome
		words   string
	}{{classify.InProgress, "in progress"}, {classify.Planned, "planned"}, {classify.Open, "wanted with no milestone"}} {
		if n := count(stage.outcome); n > 0 && len(parts) == 0 {
			parts = append(parts, words.Count(n, "request")+words.Agree(n, " is ", " are ")+stage.words)
		} else if n > 0 {
			parts = append(parts, words.Number(n)+words.Agree(n, " is ", " are ")+stage.words)
		}
	}
	if len(parts) == 0 {
		return "No open request has a vote or a plan"
	}
	return words.List(parts)
}
