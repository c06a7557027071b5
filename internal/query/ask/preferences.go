package ask

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/graph"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/report/table"
)

func (c *call) preferences() error {
	person, err := c.findPerson(c.Args["person"])
	if err != nil {
		return err
	}
	l, err := c.Lens()
	if err != nil {
		return err
	}
	c.Args["person"] = person.String()
	found := lists.Filter(l.Preferences(c.rooms, person), func(p lens.Preference) bool { return c.keeps(p.Place) })
	name := graph.NewDirectory(c.Findings.Rooms).Name(person)
	c.sayf("%s reacted approvingly to %s%s%s.", name, words.Count(len(found), "message"), c.where(), c.posted())
	c.sayf("That is what a convention says of the emoji. A reaction is weak evidence of a preference, and none of a feeling.")
	list(c, found, placeFields(
		table.Text("emoji", "The reaction's emoji", func(p lens.Preference) string { return p.Reaction.Emoji.String() }),
		table.Text("intent", "What a convention says of it", func(p lens.Preference) string { return p.Intent }),
		table.Share("confidence", "The lens's fixed weight for a reaction", func(lens.Preference) float64 { return lens.PreferenceConfidence }),
	), "posted,emoji,intent,message,evidence", func(p lens.Preference) []any {
		return []any{report.Date(p.Message.At), report.EmojiLabel(p.Reaction.Emoji), p.Intent, title(p.Place), evidence(p.Place)}
	})
	return nil
}

// findPerson prefers an account's own name to a display name, and never guesses between two.
func (c *call) findPerson(given string) (corpus.Name, error) {
	// People put an @ before a login, and a Matrix id has one of its own.
	name := strings.TrimPrefix(given, "@")
	if name == "" {
		return corpus.Name{}, misuseOf("person", "preferences needs one person: give a login")
	}
	if corpus.NameOf(name) == corpus.Ghost {
		return corpus.Name{}, misusef("ghost stands for every deleted account, not for one person")
	}
	accounts := map[corpus.Name]bool{}
	for _, room := range c.Findings.Rooms {
		for p := range room.Places {
			accounts[p.Message.User] = true
			for _, r := range p.Message.Reactions {
				accounts[r.User] = true
			}
		}
	}
	if accounts[corpus.NameOf(name)] {
		return corpus.NameOf(name), nil
	}
	var matches []string
	directory := graph.NewDirectory(c.Findings.Rooms)
	for account := range accounts {
		login := strings.TrimPrefix(account.String(), "@")
		if account != corpus.Ghost && (strings.EqualFold(login, name) || strings.EqualFold(directory[account], name)) {
			matches = append(matches, account.String())
		}
	}
	switch slices.Sort(matches); len(matches) {
	case 0:
		return corpus.Name{}, misusef("nobody called %.60q posted or reacted in this corpus; give a login or a chat account's id", given)
	case 1:
		return corpus.NameOf(matches[0]), nil
	}
	return corpus.Name{}, misusef("%.60q may be %s; give one of those", given, words.List(matches))
}
