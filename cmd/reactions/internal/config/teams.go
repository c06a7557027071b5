package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

type team struct {
	Name   string   `toml:"name"`
	Labels []string `toml:"labels"`
	Rooms  []string `toml:"rooms"`
}

// Parts returns each team's part, in the order of the file.
func (c *Config) Parts() []report.Part {
	return lists.Map(c.Teams, func(t team) report.Part {
		return report.Part{Team: strings.TrimSpace(t.Name), Labels: t.Labels, Rooms: t.Rooms}
	})
}

// TeamNamed finds a team among the parts.
func TeamNamed(parts []report.Part, name string) (report.Part, error) {
	if i := slices.IndexFunc(parts, func(p report.Part) bool { return p.Slug() == report.Part{Team: name}.Slug() }); i >= 0 {
		return parts[i], nil
	}
	if len(parts) == 0 {
		return report.Part{}, fmt.Errorf("the settings have no [[team]]; add one with name = %q, and its labels or rooms", name)
	}
	names := lists.Map(parts, func(p report.Part) string { return p.Team })
	return report.Part{}, fmt.Errorf("no [[team]] in the settings is called %q; they have %s", name, words.List(names))
}

func (c *Config) validateTeams() error {
	const longestName = 60
	taken := map[string]bool{}
	for _, p := range c.Parts() {
		switch {
		case p.Slug() == "" || len(p.Team) > longestName || p.Team != words.Line(p.Team, 0):
			return errors.New(`[[team]] needs a short name on one line, like name = "storage"`)
		case taken[p.Slug()]:
			return fmt.Errorf("two teams would have the page %s; give one another name", p.Page())
		case p.IsWhole() || slices.ContainsFunc(slices.Concat(p.Labels, p.Rooms), func(s string) bool { return strings.TrimSpace(s) == "" }):
			return fmt.Errorf(`[[team]] %q needs labels or rooms, none of them empty, like labels = ["area/storage*"]`, p.Team)
		}
		taken[p.Slug()] = true
	}
	return nil
}
