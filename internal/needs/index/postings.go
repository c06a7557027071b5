package index

import (
	"math"
	"strings"
)

// digits need no escape in a script, and are "?" to "~" with "!" for the backslash.
const (
	digits     = "?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[!]^_`abcdefghijklmnopqrstuvwxyz{|}~"
	base       = 32
	mostWeight = 63
)

// postings lists the threads that have a term. For each comes the step from the last one's number,
// in base 32 with the lowest digit first and 32 added to all but the last, and then one digit for its weight.
type postings string

type postingsWriter struct {
	text []byte
	last int
}

// add takes a weight from 0 to 1.
func (w *postingsWriter) add(thread int, weight float64) {
	step := thread - w.last
	for ; step >= base; step /= base {
		w.text = append(w.text, digits[base+step%base])
	}
	w.text = append(w.text, digits[step], digits[max(int(math.Round(weight*mostWeight)), 1)])
	w.last = thread
}

type posting struct{ thread, weight int }

func (p postings) read() (all []posting) {
	thread, scale := 0, 1
	for i := 0; i < len(p); i++ {
		digit := strings.IndexByte(digits, p[i])
		thread += digit % base * scale
		if scale *= base; digit < base {
			i++
			all, scale = append(all, posting{thread, strings.IndexByte(digits, p[i])}), 1
		}
	}
	return all
}
