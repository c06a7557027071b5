package render

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

// A menu offers this many values, the most used. Search and the address reach the others.
const menuOptions = 200

// A menu filters each listing on a page by the column that has it as its Filter.
type menu struct {
	Name  string // in the address
	Label string
	None  string // offers the rows with no value, under these words

	uses map[link]int
}

func newMenu(name, label, none string) *menu { return &menu{name, label, none, map[link]int{}} }

// MarshalText gives the script the menu's name.
func (m *menu) MarshalText() ([]byte, error) { return []byte(m.Name), nil }

func (m *menu) count(in cell) {
	if m == nil {
		return
	}
	for _, item := range in.Items() {
		m.uses[link{item, item}]++
	}
	if value, _ := in.Value.(string); value != "" {
		m.uses[link{value, in.String()}]++
	}
}

// Unlisted returns how many values the menu has no room for.
func (m *menu) Unlisted() int { return max(len(m.uses)-menuOptions, 0) }

// Options returns the values, as Href, in the order of their words.
func (m *menu) Options() []link {
	byText := func(a, b link) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Text), strings.ToLower(b.Text)), cmp.Compare(a.Href, b.Href))
	}
	all := slices.SortedFunc(maps.Keys(m.uses), func(a, b link) int { return cmp.Or(cmp.Compare(m.uses[b], m.uses[a]), byText(a, b)) })
	return slices.SortedFunc(slices.Values(lists.Head(all, menuOptions)), byText)
}

// threadMenus are the menus that the listings of one page share.
type threadMenus struct {
	Team, Room, Label, Type, Milestone, Assignee *menu
	Periods                                      []period

	teamsOf func(classify.Place) []string // nil on a site with no teams
}

func (b *builder) newThreadMenus() threadMenus {
	m := threadMenus{
		Team:      newMenu("team", "Team", "No team"),
		Room:      newMenu("room", words.Capitalized(report.RoomNoun(b.Findings)), ""),
		Label:     newMenu("label", "Label", "No label"),
		Type:      newMenu("type", "Type", "No type"),
		Milestone: newMenu("milestone", "Milestone", "No milestone"),
		Assignee:  newMenu("assignee", "Assignee", "Nobody"),
		Periods:   b.periods(),
	}
	if len(b.teams) > 0 {
		m.teamsOf = b.teamsOf
	}
	// Other pages link here with any room, even one that has no row.
	for _, room := range b.rooms {
		m.Room.uses[link{words.Line(room.ID, 0), report.RoomTitle(room)}] = 0
	}
	return m
}
