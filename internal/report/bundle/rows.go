package bundle

import (
	"slices"
	"strconv"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report/export"
	"github.com/reactions/reactions/internal/report/table"
)

// These columns name people, or may.
var namingColumns = []string{"author_name", "text"}

func (w *writer) rows() error {
	// Authors are numbered apart from reactors, so that nothing joins what a person wrote to how they reacted.
	authors := map[string]string{corpus.Ghost.String(): corpus.Ghost.String()}
	for _, name := range []string{export.Messages, export.Reactions} {
		t := export.Table(w.Findings, name, w.Reactor)
		if !w.Names {
			t = withoutNames(t, authors)
		}
		if _, err := w.writeCSV("rows/"+name+".csv", t); err != nil {
			return err
		}
	}
	return nil
}

func withoutNames(t table.Table, authors map[string]string) table.Table {
	author := slices.Index(t.Names(), "author")
	var kept []int
	var columns []table.Column
	for i, column := range t.Columns {
		if !slices.Contains(namingColumns, column.Name) {
			kept = append(kept, i)
			columns = append(columns, column)
		}
	}
	return table.Table{Columns: columns, Rows: func(yield func([]any) bool) {
		cells := make([]any, len(kept))
		for row := range t.Rows {
			login, _ := row[author].(string)
			if authors[login] == "" {
				authors[login] = "author " + strconv.Itoa(len(authors))
			}
			row[author] = authors[login]
			for i, from := range kept {
				cells[i] = row[from]
			}
			if !yield(cells) {
				return
			}
		}
	}}
}
