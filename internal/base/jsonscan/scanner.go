// Package jsonscan pulls values from a JSON stream without reflection or
// allocation, and knows the line and column of each.
//
// Only the corpus reader uses it, since a corpus is large and every command reads
// one. Package jsontext takes 1.6 times the instructions for the same tokens, and
// can share a list among cores only by reading it twice.
package jsonscan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"unicode/utf8"
)

// Limits on input, far above what real data needs.
const (
	maxDepth = 200
	maxToken = 16 << 20 // bytes in one string or number
)

var errTooLong = fmt.Errorf("a value is longer than %d MB", maxToken>>20)

// A Kind is the type of a JSON value.
type Kind byte

// The kinds of value. None is the end of the input, or follows an error.
const (
	None Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "true or false", "a number", "text", "a list", "an object"}[k]
}

// An Error is a fault at a place in the input.
type Error struct {
	Line, Column int // from 1; a column is a character
	Err          error
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %v", e.Line, e.Column, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// A Scanner reads one JSON text, which must be valid UTF-8. After the first
// error every method returns a zero value, so callers check Err once.
type Scanner struct {
	r            io.Reader
	buf          []byte
	pos          int // the next byte of buf
	start        int // where the latest token begins; fill keeps buf from here on
	line, column int // of buf[0], from 0
	depth        int
	first        bool // the open container has had no member yet
	unescaped    []byte
	key          []byte
	readErr      error
	err          error
}

// New returns a Scanner that reads from r.
func New(r io.Reader) *Scanner { return &Scanner{r: r, buf: make([]byte, 0, 512<<10)} }

// Reset makes s read a new text from r, and keeps its buffers.
func (s *Scanner) Reset(r io.Reader) {
	*s = Scanner{r: r, buf: s.buf[:0], unescaped: s.unescaped[:0], key: s.key[:0]}
}

// Err returns the first error, which is an *Error. Input that ends too early
// wraps io.ErrUnexpectedEOF.
func (s *Scanner) Err() error { return s.err }

// Position returns the line and column of the latest token.
func (s *Scanner) Position() (line, column int) {
	line, column = advance(s.line, s.column, s.buf[:s.start])
	return line + 1, column + 1
}

func advance(line, column int, text []byte) (int, int) {
	if lines := bytes.Count(text, []byte{'\n'}); lines > 0 {
		line, column, text = line+lines, 0, text[bytes.LastIndexByte(text, '\n')+1:]
	}
	// A whole file can be one line, so its characters are counted eight bytes at
	// a time: all the bytes but those that start with the bits 10.
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64(text)
		column += 8 - bits.OnesCount64(word&^(word<<1)&0x8080808080808080)
	}
	for _, c := range text {
		if utf8.RuneStart(c) {
			column++
		}
	}
	return line, column
}

// Fail stops the scan with an error at the latest token.
func (s *Scanner) Fail(err error) {
	if s.err == nil {
		line, column := s.Position()
		s.Abandon(&Error{line, column, err})
	}
}

// Abandon stops the scan with the error of a batch, in place of any of its own.
func (s *Scanner) Abandon(err error) { s.err, s.pos = err, len(s.buf) }

// fill reads more input, and reports whether there was any.
func (s *Scanner) fill() bool {
	if s.err != nil || s.readErr != nil {
		return false
	}
	s.line, s.column = advance(s.line, s.column, s.buf[:s.start])
	kept := s.buf[s.start:]
	if len(kept) > maxToken+len(`""`) {
		s.buf, s.start = kept, 0
		s.Fail(errTooLong)
		return false
	}
	if len(kept) > cap(s.buf)/2 {
		s.buf = make([]byte, 0, 2*cap(s.buf))
	}
	s.buf = append(s.buf[:0], kept...)
	s.pos, s.start = s.pos-s.start, 0
	before := len(s.buf)
	for len(s.buf) < cap(s.buf) && s.readErr == nil {
		var n int
		n, s.readErr = s.r.Read(s.buf[len(s.buf):cap(s.buf)])
		s.buf = s.buf[:len(s.buf)+n]
	}
	return len(s.buf) > before
}

func (s *Scanner) failAtEnd() {
	s.start = len(s.buf)
	if errors.Is(s.readErr, io.EOF) {
		s.Fail(io.ErrUnexpectedEOF)
	} else {
		s.Fail(s.readErr)
	}
}

// peek skips white space and returns the next byte, or 0 at the end.
func (s *Scanner) peek() byte {
	if s.pos < len(s.buf) && s.buf[s.pos] > ' ' {
		s.start = s.pos
		return s.buf[s.pos]
	}
	return s.peekPastSpace()
}

func (s *Scanner) peekPastSpace() byte {
	for {
		for s.pos < len(s.buf) {
			if c := s.buf[s.pos]; c > ' ' || (c != ' ' && c != '\n' && c != '\r' && c != '\t') {
				s.start = s.pos
				return c
			}
			s.pos++
		}
		if s.start = s.pos; !s.fill() {
			return 0
		}
	}
}

func (s *Scanner) unexpected(want string) {
	if s.pos >= len(s.buf) {
		s.failAtEnd()
		return
	}
	found, _ := utf8.DecodeRune(s.buf[s.pos:])
	s.start = s.pos
	s.Fail(fmt.Errorf("found %q where %s should be", found, want))
}

// AtEnd reports whether only white space is left.
func (s *Scanner) AtEnd() bool {
	s.peek()
	return s.pos >= len(s.buf) && errors.Is(s.readErr, io.EOF)
}

// End fails unless only white space is left.
func (s *Scanner) End() {
	if !s.AtEnd() {
		s.unexpected("the end of the file")
	}
}

// Kind returns the kind of the next value without consuming it.
func (s *Scanner) Kind() Kind {
	switch c := s.peek(); {
	case c == '"':
		return String
	case c == '{':
		return Object
	case c == '[':
		return Array
	case c == 'n':
		return Null
	case c == 't', c == 'f':
		return Bool
	case c == '-', c >= '0' && c <= '9':
		return Number
	}
	s.unexpected("a value")
	return None
}

// Enter consumes the opening bracket of the next value, an Array or an Object.
func (s *Scanner) Enter() {
	if s.depth++; s.depth > maxDepth {
		s.Fail(fmt.Errorf("values are nested more than %d deep", maxDepth))
		return
	}
	s.pos++
	s.first = true
}

// NextElement reports whether the open array has another element.
func (s *Scanner) NextElement() bool { return s.next(']', `"," or "]"`) }

// NextKey moves to the open object's next value, and reports whether there is one.
func (s *Scanner) NextKey() bool {
	if !s.next('}', `"," or "}"`) {
		return false
	}
	if s.peek() != '"' {
		s.unexpected("a quoted name")
		return false
	}
	s.key = append(s.key[:0], s.quoted()...)
	if s.peek() != ':' {
		s.unexpected(`":"`)
		return false
	}
	s.pos++
	return true
}

// Key returns the latest name that NextKey read. The next call overwrites it.
func (s *Scanner) Key() []byte { return s.key }

func (s *Scanner) next(closer byte, want string) bool {
	c, first := s.peek(), s.first
	s.first = false
	switch {
	case s.err != nil:
		return false
	case c == closer:
		s.pos++
		s.depth--
		return false
	case first:
		return true
	case c == ',':
		s.pos++
		return true
	}
	s.unexpected(want)
	return false
}

// Skip consumes the next value, checking its syntax.
func (s *Scanner) Skip() {
	switch s.Kind() {
	case Object:
		for s.Enter(); s.NextKey(); {
			s.Skip()
		}
	case Array:
		for s.Enter(); s.NextElement(); {
			s.Skip()
		}
	case None:
	default:
		s.Scalar()
	}
}

// NextIs reports whether the next token starts with c.
func (s *Scanner) NextIs(c byte) bool { return s.peek() == c && s.pos < len(s.buf) }
