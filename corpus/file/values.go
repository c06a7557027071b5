package file

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/emoji"
	"github.com/reactions/reactions/internal/base/jsonscan"
	"github.com/reactions/reactions/internal/base/timetext"
)

// This file reads single values. Null is the zero value everywhere.

// enter opens the next value if it is of the wanted kind, and skips a null.
func (d *decoder) enter(want jsonscan.Kind) bool {
	switch kind := d.Kind(); kind {
	case want:
		d.Enter()
		return true
	case jsonscan.Null:
		d.Skip()
	default:
		d.mismatch(kind, want.String())
	}
	return false
}

func (d *decoder) mismatch(found jsonscan.Kind, want string) {
	d.Fail(fmt.Errorf("found %v after %.40q where %s should be", found, d.Key(), want))
}

// each calls read for every element of a list.
func (d *decoder) each(read func()) {
	if d.enter(jsonscan.Array) {
		for d.NextElement() {
			read()
		}
	}
}

// bytes reads text. Numbers count as text, since some tools write ids as numbers.
func (d *decoder) bytes() []byte {
	switch kind := d.Kind(); kind {
	case jsonscan.String, jsonscan.Number:
		return d.Scalar()
	case jsonscan.Null:
		d.Skip()
	default:
		d.mismatch(kind, "text")
	}
	return nil
}

func (d *decoder) text() string { return string(d.bytes()) }

// word reads text that many records share.
func (d *decoder) word() string { return d.name().String() }

func (d *decoder) words() (list []string) {
	d.each(func() {
		if word := d.word(); word != "" {
			list = append(list, word)
		}
	})
	return list
}

func (d *decoder) name() corpus.Name { return corpus.NameOf(string(d.bytes())) }

func (d *decoder) fold(spelling []byte) corpus.Name {
	name, ok := d.emoji[string(spelling)]
	if !ok {
		name = corpus.NameOf(emoji.Fold(string(spelling)))
		d.emoji[string(spelling)] = name
	}
	return name
}

func (d *decoder) flag() bool {
	if d.Kind() == jsonscan.Bool {
		return string(d.Scalar()) == "true"
	}
	text := strings.ToLower(d.text())
	value, err := strconv.ParseBool(text)
	if err != nil && text != "" {
		d.Fail(fmt.Errorf("%q is %.40q, where true or false should be", d.Key(), text))
	}
	return value
}

func (d *decoder) count() int {
	text := d.text()
	if text == "" {
		return 0
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || n < 0 || n > math.MaxInt32 || n != math.Trunc(n) {
		d.Fail(fmt.Errorf("%.40q is %.40q, where a whole number should be", d.Key(), text))
		return 0
	}
	return int(n)
}

func (d *decoder) time() corpus.Time {
	text := d.bytes()
	if len(text) == 0 {
		return 0
	}
	var usual time.Time
	if usual.UnmarshalText(text) == nil && string(text[:4]) != "0000" {
		return corpus.TimeOf(usual)
	}
	t, zoned, err := timetext.Parse(string(text))
	if err != nil {
		d.Fail(finalError(err.Error()))
	} else if !zoned {
		d.repair("times with no zone read as UTC")
	}
	return corpus.TimeOf(t)
}

// repair counts a repair at the current place.
func (d *decoder) repair(what string) {
	where := ""
	if !d.repaired[what] {
		d.repaired[what] = true
		line, column := d.Position()
		where = fmt.Sprintf("%s:%d:%d", d.fileName, line, column)
	}
	d.repairs.Add(what, 1, where)
}
