package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/reactions/reactions/corpus"
)

// Options supply what some files do not say. Package chat, which makes them
// public, describes each. Messages name them by the flags of `reactions import`.
type Options struct {
	ExportedAt  corpus.Time
	Zone        *time.Location
	DateOrder   string
	Encoding    string
	Room        string
	RoomName    string
	Complete    bool
	Direct      bool
	MembersOnly bool
	Columns     map[string]string
}

// The orders of a date like 01/02/2026. With neither, a table's own dates settle it.
const (
	DayFirst   = "dmy"
	MonthFirst = "mdy"
)

const readAsItIs = "give it to other commands with --corpus, which can be repeated"

// Check reports an option that has a value it cannot have.
func (o *Options) Check() error {
	if o.DateOrder != "" && o.DateOrder != DayFirst && o.DateOrder != MonthFirst {
		return fmt.Errorf("the value of --date-order is %q; write %s or %s", o.DateOrder, DayFirst, MonthFirst)
	}
	if o.encoding() == nil {
		return fmt.Errorf("the value of --encoding, %q, is not a known encoding; write one like utf-16le, shift_jis or windows-1251",
			o.Encoding)
	}
	for _, name := range slices.Sorted(maps.Keys(o.Columns)) {
		if c, known := columnCalled(name); !known || c > colDirect {
			return fmt.Errorf("--column: there is no column %q to give; choose from %s", name, givenColumns())
		} else if plainName(o.Columns[name]) == "" {
			return fmt.Errorf(`--column %s needs the name in the table's header, as in --column '%[1]s=Reaction At'`, name)
		}
	}
	return nil
}

// encoding takes the web's names, and the registry's for DOS code pages. It is nil for any other.
func (o *Options) encoding() encoding.Encoding {
	if o.Encoding == "" {
		return encoding.Nop
	}
	web, _ := htmlindex.Get(o.Encoding)
	registered, _ := ianaindex.IANA.Encoding(o.Encoding)
	return cmp.Or(web, registered)
}

func (o *Options) defaultRoom() string { return cmp.Or(o.Room, "unnamed") }
