// Package textfile reads text as UTF-8, and refuses what it would have to guess at.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/andybalholm/crlf"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An EncodingError says that text is not UTF-8.
type EncodingError struct{ Line int }

func (e EncodingError) Error() string {
	return fmt.Sprintf("line %d is not UTF-8; save the file as UTF-8, in an editor or as in `iconv -f windows-1252 -t utf-8`", e.Line)
}

// NewReader undoes gzip, and honours a byte-order mark. Text without one must be UTF-8,
// or the reader ends with an [EncodingError].
func NewReader(r io.Reader) (io.Reader, error) { return NewReaderIn(r, encoding.Nop) }

// NewReaderIn is like [NewReader] where text with no mark is in the given encoding.
func NewReaderIn(r io.Reader, unmarked encoding.Encoding) (io.Reader, error) {
	r, err := unpack(r)
	if err != nil {
		return nil, err
	}
	return transform.NewReader(transform.NewReader(r, unicode.BOMOverride(unmarked.NewDecoder())), &validator{}), nil
}

// ReadAll returns a small file as [NewReader] reads it, with each line ended by a line feed.
func ReadAll(r io.Reader, maxBytes int) ([]byte, error) {
	decoded, err := NewReader(r)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(crlf.NewReader(decoded), int64(maxBytes)+1))
	if len(text) > maxBytes {
		return nil, fmt.Errorf("the file is over %d MB", maxBytes>>20)
	}
	return text, err
}

// A validator is the library's, with a count of the lines that have passed.
type validator struct {
	transform.NopResetter
	feeds, returns int // either may end a file's lines
}

func (v *validator) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	check := encoding.UTF8Validator
	if len(src) <= len(dst) && utf8.Valid(src) { // far quicker, and a corpus is large
		check = transform.Nop
	}
	nDst, nSrc, err = check.Transform(dst, src, atEOF)
	v.feeds += bytes.Count(src[:nSrc], []byte("\n"))
	v.returns += bytes.Count(src[:nSrc], []byte("\r"))
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = EncodingError{Line: 1 + max(v.feeds, v.returns)}
	}
	return nDst, nSrc, err
}
