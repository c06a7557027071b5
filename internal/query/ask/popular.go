package ask

import (
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/report/table"
)

func (c *call) popular() error {
	l, err := c.Lens()
	if err != nil {
		return err
	}
	reactions := c.Args.number("min_reactions")
	reactors := c.Args.number("min_reactors")
	sentiment := c.Args["sentiment"]
	found := l.Popular(c.rooms, lens.Scope(c.Args["scope"]), func(s *lens.Summary) bool {
		return s.Reactions >= reactions && s.Reactors >= reactors && c.keeps(s.Place) &&
			(sentiment == "any" || sentiment == s.Tone() || (sentiment == "endorsed" && s.Endorsed))
	})
	drew := "drew at least " + words.Count(max(reactions, 1), "reaction")
	if reactors > 1 {
		drew += " from at least " + words.Count(reactors, "person")
	}
	switch endorsed := words.Agree(len(found), "is", "are") + " endorsed"; {
	case sentiment == "endorsed" && max(reactions, reactors) <= 1:
		drew = endorsed
	case sentiment == "endorsed":
		drew = endorsed + " and " + drew
	case sentiment != "any":
		drew += ", with a " + sentiment + " sentiment"
	}
	c.sayf("%s%s %s%s.", words.Count(len(found), "message"), c.where(), drew, c.posted())
	if c.Args["scope"] == string(lens.Community) {
		c.sayf("Reactions by bots and by a message's own author are left out.")
	}
	c.sayf("%s", lens.Notice)
	text := table.Text("text", "The start of the message", func(s *lens.Summary) string { return words.Line(s.Message.Text, 300) })
	figures := lists.Filter(lens.SummaryFields(), func(f table.Field[*lens.Summary]) bool { return f.Name != "position" })
	const headings = "reactions,people,sentiment,endorsed,most used,message,evidence"
	list(c, found, placeFields(text).With(figures...), headings, func(s *lens.Summary) []any {
		used := lists.Map(lists.Head(s.Emoji, 3), func(e corpus.Count) string {
			return report.EmojiLabel(e.Emoji) + " " + words.Number(e.N)
		})
		endorsed := ""
		if s.Endorsed {
			endorsed = "yes"
		}
		return []any{s.Reactions, s.Reactors, words.Decimal(s.Sentiment, 2), endorsed, strings.Join(used, " "), title(s.Place), evidence(s.Place)}
	})
	return nil
}
