package bundle

import "github.com/reactions/reactions/internal/report/table"

// An entry is one column of one file.
type entry struct {
	file string
	table.Column
}

func (w *writer) writeDictionary() error {
	return w.stage("dictionary.csv", table.Of(w.dictionary, []string{"file", "column", "type", "meaning"}, func(e entry) []any {
		return []any{e.file, e.Name, string(e.Type), e.Meaning}
	}).WriteCSV)
}
