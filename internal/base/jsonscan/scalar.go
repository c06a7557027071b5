package jsonscan

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// Scalar consumes the next value, which must not be an Array or an Object.
// It returns a string's content, and the text of anything else. The bytes are
// valid until the next call on the Scanner.
func (s *Scanner) Scalar() []byte {
	if s.peek() == '"' {
		return s.quoted()
	}
	for (s.pos < len(s.buf) || s.fill()) && inWord(s.buf[s.pos]) {
		s.pos++
	}
	if s.err != nil {
		return nil
	}
	word := s.buf[s.start:s.pos]
	switch {
	case len(word) > maxToken:
		s.Fail(errTooLong)
	case string(word) == "null", string(word) == "false", string(word) == "true", json.Valid(word):
		return word
	case s.pos == len(s.buf):
		s.failAtEnd()
	default:
		s.Fail(fmt.Errorf("%.20q is not a JSON value", word))
	}
	return nil
}

func inWord(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || c == '-' || c == '+' || c == '.' || c == 'E'
}

// endOfPlainText returns the index of the first quote, backslash or control
// character from i on, or len(buf). It tests eight bytes at a time: subtracting
// from a byte sets its top bit only if the byte was smaller.
func endOfPlainText(buf []byte, i int) int {
	const ones, topBits = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(buf); i += 8 {
		word := binary.LittleEndian.Uint64(buf[i:])
		if found := (((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones) | (word - ones*' ')) &^ word & topBits; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(buf) && buf[i] >= ' ' && buf[i] != '"' && buf[i] != '\\' {
		i++
	}
	return i
}

// quoted consumes the string at s.pos.
func (s *Scanner) quoted() []byte {
	escaped := false
	for s.pos++; ; {
		buf, i := s.buf, endOfPlainText(s.buf, s.pos)
		s.pos = i
		switch {
		case i == len(buf), buf[i] == '\\' && i+1 == len(buf):
			if !s.fill() {
				s.failAtEnd()
				return nil
			}
		case buf[i] == '\\':
			escaped = true
			s.pos += 2
		case buf[i] == '"':
			if i-s.start-1 > maxToken { // the buffer can hold a longer one whole
				s.Fail(errTooLong)
				return nil
			}
			s.pos++
			if escaped {
				return s.unescape(buf[s.start+1 : i])
			}
			return buf[s.start+1 : i]
		default:
			s.start = i
			s.Fail(errors.New("text holds a raw line break or control character; a closing quote may be missing"))
			return nil
		}
	}
}

var simpleEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

func (s *Scanner) unescape(text []byte) []byte {
	out := s.unescaped[:0]
	for i := 0; i < len(text); {
		if text[i] != '\\' {
			out = append(out, text[i])
			i++
			continue
		}
		if c := simpleEscapes[text[i+1]]; c != 0 {
			out = append(out, c)
			i += 2
			continue
		}
		r, ok := codeUnit(text[i:])
		if !ok {
			s.start += 1 + i
			s.Fail(errors.New(`text holds a backslash that starts no escape; write it as \\`))
			return nil
		}
		i += 6
		if low, ok := codeUnit(text[i:]); ok && utf16.DecodeRune(r, low) != utf8.RuneError {
			r = utf16.DecodeRune(r, low)
			i += 6
		}
		out = utf8.AppendRune(out, r) // a lone surrogate becomes U+FFFD
	}
	s.unescaped = out
	return out
}

// codeUnit reads a \uXXXX escape at the start of text.
func codeUnit(text []byte) (rune, bool) {
	if len(text) < 6 || text[0] != '\\' || text[1] != 'u' {
		return 0, false
	}
	unit, err := strconv.ParseUint(string(text[2:6]), 16, 16)
	return rune(unit), err == nil
}
