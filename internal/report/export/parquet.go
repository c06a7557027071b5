package export

import (
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report/table"
)

const (
	rowsPerGroup = 120_000 // bounds memory, and is about what query engines read at a time
	rowsPerBatch = 256     // the writer has a cost for each column of each call
)

func parquetType(t table.Type) parquet.Node {
	switch t {
	case table.TypeTime:
		return parquet.Timestamp(parquet.Microsecond)
	case table.TypeCount:
		return parquet.Int(64)
	case table.TypeNumber, table.TypeShare, table.TypeProbability, table.TypeSeconds:
		return parquet.Leaf(parquet.DoubleType)
	case table.TypeBoolean:
		return parquet.Leaf(parquet.BooleanType)
	}
	return parquet.Encoded(parquet.String(), &parquet.RLEDictionary)
}

// An orderedGroup keeps its columns in order, where a Group sorts them by name.
type orderedGroup struct {
	parquet.Group
	order []string
}

func (g orderedGroup) Fields() []parquet.Field {
	fields := g.Group.Fields()
	slices.SortFunc(fields, func(a, b parquet.Field) int { return slices.Index(g.order, a.Name()) - slices.Index(g.order, b.Name()) })
	return fields
}

// WriteParquet writes one of this package's tables, with its times as UTC
// timestamps and its missing values as nulls.
func WriteParquet(w io.Writer, t table.Table) error {
	group := parquet.Group{}
	for _, c := range t.Columns {
		group[c.Name] = parquet.Optional(parquetType(c.Type))
	}
	out := parquet.NewWriter(w, parquet.NewSchema("row", orderedGroup{group, t.Names()}),
		parquet.Compression(&parquet.Zstd), parquet.MaxRowsPerRowGroup(rowsPerGroup))
	batch := make([]parquet.Row, 0, rowsPerBatch)
	for cells := range t.Rows {
		batch = batch[:len(batch)+1]
		row := &batch[len(batch)-1]
		*row = (*row)[:0]
		for i, cell := range cells {
			value, defined := parquetValue(cell), 1
			if value.IsNull() {
				defined = 0
			}
			*row = append(*row, value.Level(0, defined, i))
		}
		if len(batch) == rowsPerBatch {
			if _, err := out.WriteRows(batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	if _, err := out.WriteRows(batch); err != nil {
		return err
	}
	return out.Close()
}

func parquetValue(cell any) parquet.Value {
	switch v := cell.(type) {
	case nil:
		return parquet.NullValue()
	case bool:
		return parquet.BooleanValue(v)
	case int:
		return parquet.Int64Value(int64(v))
	case corpus.Time:
		return parquet.Int64Value(v.UTC().UnixMicro())
	}
	return parquet.ValueOf(cell)
}
