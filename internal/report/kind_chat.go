package report

import (
	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

// These kinds rest on the times of messages, which even an export has.

var liked = &Kind{
	ID: "liked", Title: "Most liked posts", Question: Want, Shown: 3, Ranked: true, Method: "chat",
	About:    "The period’s chat posts that the most people reacted to.",
	NextStep: "See whether they ask for something, or deserve a wider hearing.",
	Table: NewTable("liked", "the period's chat posts that several people reacted to",
		func(f *classify.Findings) []*classify.Post { return f.ChatPosts().Liked },
		postFields("People who reacted, and were not against it", "reactions", "Its reactions from others than its author")),
	headline: counted("post", "drew reactions from several people"),
	items: func(f *classify.Findings) []Item {
		return postItems(f.ChatPosts().Liked, "liked", func(p *classify.Post) string {
			return "It was posted on " + Date(p.Message.At) + ", and has drawn " + words.Count(p.Count, "reaction") + "."
		})
	},
}

var discussed = &Kind{
	ID: "discussed", Title: "Most discussed posts", Question: Heating, Shown: 3, Ranked: true, Method: "chat",
	About:    "The chat threads in which the most people replied in the period.",
	NextStep: "If something was settled there, write it down where it will last.",
	Table: NewTable("discussed", "the chat threads in which several people replied in the period",
		func(f *classify.Findings) []*classify.Post { return f.ChatPosts().Discussed },
		postFields("People who replied in the period", "replies", "Their replies")),
	headline: counted("post", "started a discussion"),
	items: func(f *classify.Findings) []Item {
		return postItems(f.ChatPosts().Discussed, "discussed", func(p *classify.Post) string {
			return words.Count(p.People, "person") + " wrote " + words.Count(p.Count, "reply") + " " + PeriodOf(f).In(p.Room) + "."
		})
	},
}

var firstPosts = &Kind{
	ID: "first_posts", Title: "First posts with no answer", Question: Waiting, Shown: 3, Ranked: true, Method: "chat",
	About:    "Newcomers’ first posts, made in the period, that have no reply in their threads.",
	NextStep: "Say hello, or point them to the right place.",
	Table: NewTable("first_posts", "newcomers' first chat posts, in the period, that have no reply",
		func(f *classify.Findings) []*classify.Post { return f.ChatPosts().Unmet },
		ThreadFields[*classify.Post]("ts").With(
			table.Count("reactions", "Its reactions from others than its author", func(p *classify.Post) int { return p.Count }),
			table.Boolean("confident", "Nobody else spoke in the room soon afterwards", func(p *classify.Post) bool { return !p.Doubted }))),
	Unlisted: "followed by talk in the room that may have answered them",
	headline: counted("first post", "had no answer"),
	items: func(f *classify.Findings) []Item {
		return postItems(f.ChatPosts().Unmet, "first post", func(p *classify.Post) string {
			return "It is its author’s first post, and has had no reply in " + words.Duration(age(p.Place)) + "."
		})
	},
}

func postItems(posts []*classify.Post, label string, reason func(*classify.Post) string) []Item {
	return lists.Map(posts, func(p *classify.Post) Item {
		return Item{
			Place: p.Place, Label: label, People: p.People, Evidence: p, Notable: !p.Doubted, Since: p.Latest, Changed: p.Latest,
			reason: func() string { return reason(p) },
		}
	})
}

func postFields(people, name, meaning string) table.Fields[*classify.Post] {
	return ThreadFields[*classify.Post]("ts").With(
		table.Count("people", people, func(p *classify.Post) int { return p.People }),
		table.Count(name, meaning, func(p *classify.Post) int { return p.Count }))
}
