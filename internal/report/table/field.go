package table

import (
	"iter"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
)

// A Type says what a column's cells hold. Any cell may also be nil, for "no value".
type Type string

// The types, by their names in a data dictionary.
const (
	TypeText        Type = "text"        // a string
	TypeCount       Type = "count"       // an int
	TypeNumber      Type = "number"      // a float64, as are the next three
	TypeShare       Type = "share"       // from 0 to 1
	TypeProbability Type = "probability" // likewise
	TypeSeconds     Type = "seconds"
	TypeTime        Type = "time"    // a corpus.Time, written as RFC 3339 in UTC
	TypeBoolean     Type = "boolean" // a bool
	TypeList        Type = "list"    // a []string
	TypeObject      Type = "object"  // a map from text to numbers
)

// A Column is what every output knows of one column: pages, downloads, Parquet, the dictionary and tools' schemas.
type Column struct {
	Name    string
	Type    Type
	Meaning string // a phrase with a capital and no full stop
}

// A Field is a column, and how to get its cell from a record.
type Field[T any] struct {
	Column
	Value func(T) any
}

func field[T, V any](name string, kind Type, meaning string, value func(T) V) Field[T] {
	return Field[T]{Column{name, kind, meaning}, func(record T) any { return value(record) }}
}

// Text declares a column of strings.
func Text[T any](name, meaning string, value func(T) string) Field[T] {
	return field(name, TypeText, meaning, value)
}

// Count declares a column of whole numbers.
func Count[T any](name, meaning string, value func(T) int) Field[T] {
	return field(name, TypeCount, meaning, value)
}

// Number declares a column of numbers with no unit.
func Number[T any](name, meaning string, value func(T) float64) Field[T] {
	return field(name, TypeNumber, meaning, value)
}

// Share declares a column of parts of a whole.
func Share[T any](name, meaning string, value func(T) float64) Field[T] {
	return field(name, TypeShare, meaning, value)
}

// Probability declares a column of p-values.
func Probability[T any](name, meaning string, value func(T) float64) Field[T] {
	return field(name, TypeProbability, meaning, value)
}

// Seconds declares a column of lengths of time.
func Seconds[T any](name, meaning string, value func(T) float64) Field[T] {
	return field(name, TypeSeconds, meaning, value)
}

// SecondsIfAny is like [Seconds] for a length that may be missing.
func SecondsIfAny[T any](name, meaning string, value func(T) *float64) Field[T] {
	return Seconds(name, meaning, func(record T) float64 { return *value(record) }).When(func(record T) bool { return value(record) != nil })
}

// Time declares a column of instants. The zero time is no value.
func Time[T any](name, meaning string, value func(T) corpus.Time) Field[T] {
	return field(name, TypeTime, meaning, value).When(func(record T) bool { return value(record) != 0 })
}

// Boolean declares a column of true and false.
func Boolean[T any](name, meaning string, value func(T) bool) Field[T] {
	return field(name, TypeBoolean, meaning, value)
}

// List declares a column of lists of strings.
func List[T any](name, meaning string, value func(T) []string) Field[T] {
	return field(name, TypeList, meaning, value)
}

// Object declares a column of numbers by name.
func Object[T any, N int | float64](name, meaning string, value func(T) map[string]N) Field[T] {
	return field(name, TypeObject, meaning, value)
}

// When leaves the cell empty unless known holds for its record.
func (f Field[T]) When(known func(T) bool) Field[T] {
	return Field[T]{f.Column, func(record T) any {
		if !known(record) {
			return nil
		}
		return f.Value(record)
	}}
}

// OrNull makes the empty string no value.
func (f Field[T]) OrNull() Field[T] {
	return Field[T]{f.Column, func(record T) any {
		if cell := f.Value(record); cell != "" {
			return cell
		}
		return nil
	}}
}

// Fields are the columns of a table, in order.
type Fields[T any] []Field[T]

// Lift returns fields for records that hold, or lead to, a T.
func Lift[T, U any](fields Fields[T], inner func(U) T) Fields[U] {
	return lists.Map(fields, func(f Field[T]) Field[U] {
		return Field[U]{f.Column, func(record U) any { return f.Value(inner(record)) }}
	})
}

// With returns the fields, and then more.
func (fs Fields[T]) With(more ...Field[T]) Fields[T] { return slices.Concat(fs, more) }

// Has reports whether a field has the name.
func (fs Fields[T]) Has(name string) bool { return fs.index(name) >= 0 }

func (fs Fields[T]) index(name string) int {
	return slices.IndexFunc(fs, func(f Field[T]) bool { return f.Name == name })
}

// Named returns one field. It panics if there is none, since names are written in the code.
func (fs Fields[T]) Named(name string) Field[T] {
	if !fs.Has(name) {
		panic("no column is called " + name)
	}
	return fs[fs.index(name)]
}

// Only returns the named fields, in the order given.
func (fs Fields[T]) Only(names ...string) Fields[T] { return lists.Map(names, fs.Named) }

// Columns returns the fields without their values.
func (fs Fields[T]) Columns() []Column {
	return lists.Map(fs, func(f Field[T]) Column { return f.Column })
}

// Table returns a table with a row for each record.
func (fs Fields[T]) Table(records []T) Table { return fs.Stream(slices.Values(records)) }

// Stream is like Table for records that are made on demand.
func (fs Fields[T]) Stream(records iter.Seq[T]) Table {
	return Table{fs.Columns(), func(yield func([]any) bool) {
		for record := range records {
			if !yield(lists.Map(fs, func(f Field[T]) any { return f.Value(record) })) {
				return
			}
		}
	}}
}
