package report

import (
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

// AccountsTable shows the data's owner who was taken for a bot or a maintainer.
var AccountsTable = func() DataTable {
	type row = classify.Account
	t := NewTable("accounts", "each room's bots and maintainers, and how they are known; never published", (*classify.Findings).Accounts,
		table.Fields[row]{
			ChannelField(func(a row) *classify.Room { return a.Room }),
			table.Text("user", "The account", func(a row) string { return a.User.String() }),
			table.Text("standing", "bot or maintainer", func(a row) string { return string(a.Standing) }),
			table.Text("known_by", "settings, source or behaviour: the first of these that says so",
				func(a row) string { return string(a.KnownBy) }),
			table.Text("why", "The evidence, in words", row.Why),
		})
	t.OwnerOnly = true
	return t
}()

// BotsFound names, for the data's owner, the bots that are known only by what they did. It is "" if there are none.
func BotsFound(f *classify.Findings) string {
	const named = 10
	var bots []string
	for _, a := range f.Accounts() {
		if a.Standing == classify.Bot && a.KnownBy == classify.ByBehaviour {
			bots = append(bots, words.Line(a.User.String(), 60))
		}
	}
	slices.Sort(bots)
	bots = slices.Compact(bots)
	n := len(bots)
	if n == 0 {
		return ""
	}
	if n > named {
		bots = append(bots[:named], words.Count(n-named, "other"))
	}
	return words.List(bots) + words.Agree(n, " acts like a bot, and is counted as one.", " act like bots, and are counted as bots.") +
		" `reactions classify --table accounts` says why, and `people` in the settings overrules it."
}
