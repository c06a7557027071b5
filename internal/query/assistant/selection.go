package assistant

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/rows"
	"github.com/reactions/reactions/internal/report"
)

const (
	defaultRows = 20
	mostRows    = 200
	pageBytes   = 40_000 // assistants cut or refuse much longer answers
)

// A selection is the arguments that choose and page rows.
type selection struct {
	Room    []string `json:"room,omitempty" jsonschema:"Only these repositories or chat rooms, by id or name; * stands for anything"`
	Label   []string `json:"label,omitempty" jsonschema:"Only threads or areas with any of these labels; * stands for anything"`
	Team    string   `json:"team,omitempty" jsonschema:"Only the labels and rooms of this team; overview lists the teams"`
	Where   []string `json:"where,omitempty"`
	Sort    string   `json:"sort,omitempty" jsonschema:"A column to sort by, after a minus sign for the largest or latest first: -votes"`
	Columns []string `json:"columns,omitempty" jsonschema:"Only these columns, and the link"`
	Limit   int      `json:"limit,omitempty"`
	Offset  int      `json:"offset,omitempty" jsonschema:"The rows to skip: next_offset of the page before"`
}

func describeSelection(arguments map[string]*jsonschema.Schema) {
	arguments["where"].Description = "Conditions, all of which must hold. " + rows.ConditionHelp
	arguments["limit"].Description = fmt.Sprintf("The most rows on a page: %d unless given, and at most %d", defaultRows, mostRows)
	arguments["limit"].Minimum, arguments["offset"].Minimum = new(0.0), new(0.0)
}

type pageOfRows struct {
	header
	Columns    []string        `json:"columns,omitempty" jsonschema:"What each column means; on the first page only"`
	Total      int             `json:"total" jsonschema:"The rows that match, on all pages"`
	NextOffset int             `json:"next_offset,omitempty" jsonschema:"If there are more rows, ask again with this offset"`
	Rows       json.RawMessage `json:"rows"`
}

func (c *call) read(t report.DataTable, s selection) (pageOfRows, error) {
	query, err := c.query(s)
	if err != nil {
		return pageOfRows{}, err
	}
	found, err := rows.Select(c.Findings, t, query)
	if err != nil {
		return pageOfRows{}, err
	}
	c.note(found.Notes...)
	page := pageOfRows{Total: len(found.Rows)}
	if s.Offset > 0 && s.Offset >= page.Total {
		c.note("The offset is past the last row.")
	}
	shown := lists.Head(found.Rows[min(s.Offset, page.Total):], min(cmp.Or(s.Limit, defaultRows), mostRows))
	for page.Rows = c.write(found.Fields, shown); len(page.Rows) > pageBytes && len(shown) > 1; {
		shown = shown[:max(1, len(shown)*pageBytes/len(page.Rows))]
		page.Rows = c.write(found.Fields, shown)
	}
	if next := s.Offset + len(shown); next < page.Total {
		page.NextOffset = next
	}
	if s.Offset == 0 && len(shown) > 0 {
		for _, field := range found.Fields {
			page.Columns = append(page.Columns, field.Name+": "+meaningOf(field.Column))
		}
	}
	page.header = c.header
	return page, nil
}

// query keeps what is both the team's and in the given rooms and labels.
func (c *call) query(s selection) (rows.Query, error) {
	team, err := c.team(s.Team)
	if err != nil {
		return rows.Query{}, err
	}
	given := report.Part{Labels: s.Label, Rooms: s.Room}
	if err := cmp.Or(given.Check(c.Findings), c.checkTeam(team)); err != nil {
		return rows.Query{}, err
	}
	query := rows.Query{Where: s.Where, Sort: s.Sort, Columns: s.Columns}
	query.Room = func(room *classify.Room) bool { return team.KeepsRoom(room) && given.KeepsRoom(room) }
	if len(team.Labels)+len(given.Labels) > 0 {
		query.Labels = func(labels []string) bool { return team.KeepsLabels(labels) && given.KeepsLabels(labels) }
	}
	return query, nil
}

func (c *call) team(name string) (report.Part, error) {
	if name == "" {
		return report.Part{}, nil
	}
	slug := report.Part{Team: name}.Slug()
	if i := slices.IndexFunc(c.Teams, func(p report.Part) bool { return p.Slug() == slug }); i >= 0 {
		return c.Teams[i], nil
	}
	if len(c.Teams) == 0 {
		return report.Part{}, fmt.Errorf("there is no team %.60q, since the settings name none; use label or room", name)
	}
	names := lists.Map(c.Teams, func(p report.Part) string { return p.Team })
	return report.Part{}, fmt.Errorf("there is no team %.60q; the teams are %s", name, words.List(names))
}

// checkTeam does not repeat the pattern at fault, which may name a private room.
func (c *call) checkTeam(team report.Part) error {
	if team.Check(c.Findings) == nil {
		return nil
	}
	return fmt.Errorf("the team %q has a label or a room that nothing here matches; `reactions build` names it", team.Team)
}
