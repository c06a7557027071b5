package assistant

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

type tableName struct {
	Table string `json:"table" jsonschema:"The table's name"`
}

func publicNames() []string {
	return lists.Map(report.PublicTables(), func(t report.DataTable) string { return t.Name })
}

func (n tableName) find() (report.DataTable, error) {
	i := slices.Index(publicNames(), n.Table)
	if i < 0 {
		return report.DataTable{}, fmt.Errorf("there is no table %.60q; the tables are %s", n.Table, words.List(publicNames()))
	}
	return report.PublicTables()[i], nil
}

func listTables(arguments map[string]*jsonschema.Schema) {
	arguments["table"].Enum = lists.Map(publicNames(), func(name string) any { return name })
}

type readArgs struct {
	tableName
	selection
}

func readTableTool() tool[readArgs, pageOfRows] {
	tables := lists.Map(report.PublicTables(), func(t report.DataTable) string { return t.Name + ": " + t.About })
	return tool[readArgs, pageOfRows]{
		name: "read_table", title: "Read a table",
		about: "Rows of one table of findings, filtered, sorted and paged, each with a link to its evidence. The first page explains the " +
			"columns. For planning, see wanted, areas, area_trends, roadmap and shipped; for who is waiting, queue; for what is new, lists. " +
			"The tables are:\n" + strings.Join(tables, "\n"),
		refine: func(arguments map[string]*jsonschema.Schema) {
			listTables(arguments)
			describeSelection(arguments)
		},
		answer: func(c *call, args readArgs) (pageOfRows, error) {
			t, err := args.find()
			if err != nil {
				return pageOfRows{}, err
			}
			return c.read(t, args.selection)
		},
	}
}

type description struct {
	header
	About  string             `json:"about" jsonschema:"What its rows are"`
	Schema *jsonschema.Schema `json:"schema" jsonschema:"The JSON Schema of one row"`
}

func describeTableTool() tool[tableName, description] {
	return tool[tableName, description]{
		name: "describe_table", title: "Describe a table", refine: listTables,
		about: "The name, type and meaning of each column of one table, as JSON Schema. Use it to write read_table's where, sort and columns.",
		answer: func(c *call, name tableName) (description, error) {
			t, err := name.find()
			return description{c.header, t.About, rowSchema(columnsOf(t))}, err
		},
	}
}
