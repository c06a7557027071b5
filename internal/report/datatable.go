package report

import (
	"iter"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report/table"
)

// A DataTable declares one table of the findings. Pages, downloads, the bundle and its
// dictionary, `classify --table` and the tools all read its columns from here.
type DataTable struct {
	Name, About string
	// Fields take one of its records, which for a kind's table is an item's Evidence.
	Fields  table.Fields[any]
	Records func(*classify.Findings) iter.Seq[any]
	// OwnerOnly keeps it out of sites, bundles and whatever else leaves the machine.
	OwnerOnly bool
}

// NewTable declares a table with a row for each record.
func NewTable[T any](name, about string, records func(*classify.Findings) []T, fields table.Fields[T]) DataTable {
	return NewStream(name, about, func(f *classify.Findings) iter.Seq[T] { return slices.Values(records(f)) }, fields)
}

// NewStream is like [NewTable] for records that are made on demand.
func NewStream[T any](name, about string, records func(*classify.Findings) iter.Seq[T], fields table.Fields[T]) DataTable {
	return DataTable{
		Name: name, About: about, Fields: table.Lift(fields, func(record any) T { return record.(T) }),
		Records: func(f *classify.Findings) iter.Seq[any] {
			return func(yield func(any) bool) { records(f)(func(record T) bool { return yield(record) }) }
		},
	}
}

// Tables lists each kind's table, and then the others.
var Tables = withKindsTables(
	ListsTable, ActivityTable, backtestTable, ResponsesTable, asksTable, arrivalsTable, opposedTable, twinsTable, dialectsTable,
	differencesTable,
	roomsTable, weeksTable, timelineTable, changesTable, clockTable, paceTable, gapsTable, AccountsTable,
	areasTable, areaTrendsTable, roadmapTable, shippedTable, followUpsTable, deliveredTable, SimilarTable,
)

func withKindsTables(others ...DataTable) []DataTable {
	own := lists.Map(Kinds, func(k *Kind) DataTable { return k.Table })
	return append(slices.CompactFunc(own, func(a, b DataTable) bool { return a.Name == b.Name }), others...)
}

// PublicTables returns the tables that may leave the machine.
func PublicTables() []DataTable {
	return lists.Filter(Tables, func(t DataTable) bool { return !t.OwnerOnly })
}

// TableNames returns the names that [Table] knows.
func TableNames() []string { return lists.Map(Tables, func(t DataTable) string { return t.Name }) }

// Table returns one table of the findings, and whether the name is known.
func Table(f *classify.Findings, name string) (table.Table, bool) {
	i := slices.Index(TableNames(), name)
	if i < 0 {
		return table.Table{}, false
	}
	return Tables[i].Of(f), true
}

// Of fills the table. With simulated data, a last column says so on every row.
func (d DataTable) Of(f *classify.Findings) table.Table {
	if f.Simulated {
		return d.Fields.With(SimulatedField[any](true)).Stream(d.Records(f))
	}
	return d.Fields.Stream(d.Records(f))
}

// A part is one row of a table that has several for each whole.
type part[Whole, Part any] struct {
	whole Whole
	part  Part
}

// partsOf returns the records of such a table.
func partsOf[Whole, Part any](
	wholes func(*classify.Findings) []Whole, parts func(Whole) []Part,
) func(*classify.Findings) iter.Seq[part[Whole, Part]] {
	return func(f *classify.Findings) iter.Seq[part[Whole, Part]] {
		return func(yield func(part[Whole, Part]) bool) {
			for _, whole := range wholes(f) {
				for _, p := range parts(whole) {
					if !yield(part[Whole, Part]{whole, p}) {
						return
					}
				}
			}
		}
	}
}
