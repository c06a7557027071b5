package loosejson

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// Limits on one record. A file may hold any number of records.
const (
	MaxRecordBytes  = 128 << 20
	MaxRecordValues = 2_000_000
	maxDepth        = 200
	maxToken        = 16 << 20
)

// ErrTooLong is a string or a number over the limit.
var ErrTooLong = fmt.Errorf("a value is longer than %d MB", maxToken>>20)

// An Error is a fault at a place in the input.
type Error struct {
	Line, Column int // from 1; a column is a character
	Err          error
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %v", e.Line, e.Column, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// A Parser steps through a stream of JSON texts, and builds the values that it is
// asked for. After an error every method returns zero, so callers check Err once.
// Call Reset first.
type Parser struct {
	Used Size // by the current record; set it to zero to start another

	tokens jsontext.Decoder
	input  trackedInput
	names  map[string]string // saves a copy of each name in each record
	stack  []Value
	err    error
}

// A Size is how much of the limits a record has used.
type Size struct{ bytes, values int }

// Reset makes p read from r, and keeps its buffers.
func (p *Parser) Reset(r io.Reader) {
	if p.names == nil {
		p.names = map[string]string{}
	}
	p.Used = Size{}
	p.err = nil
	p.input = trackedInput{r: r, tokens: &p.tokens, held: p.input.held[:0]}
	// Exporters repeat names, and cut text in the middle of a surrogate pair.
	p.tokens.Reset(&p.input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// Err returns the first error, which is an [*Error]. Input that ends too early
// wraps [io.ErrUnexpectedEOF].
func (p *Parser) Err() error { return p.err }

func (p *Parser) fail(err error) {
	if p.err != nil || err == nil {
		return
	}
	offset := p.tokens.InputOffset()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = syntax.ByteOffset, syntax.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		offset = p.input.start + int64(len(p.input.held))
	}
	p.input.advance(offset)
	p.err = &Error{p.input.line + 1, p.input.column + 1, p.input.cause(err)}
}

var kinds = [256]Kind{'n': Null, 't': Bool, 'f': Bool, '0': Number, '"': String, '[': Array, '{': Object}

// Peek returns the kind of the next value, or None if the open list, the open
// object or the input ends here.
func (p *Parser) Peek() Kind {
	if p.err != nil {
		return None
	}
	kind := p.tokens.PeekKind()
	if kind == 0 {
		if _, err := p.tokens.ReadToken(); !errors.Is(err, io.EOF) {
			p.fail(err)
		}
	}
	return kinds[kind]
}

// Members opens the next value, an Array or an Object, and yields the name of
// each member, or "" for each element. The loop's body must consume the member.
func (p *Parser) Members(yield func(name string) bool) {
	named := p.token().Kind() == '{'
	if p.tokens.StackDepth() > maxDepth {
		p.fail(fmt.Errorf("values are nested more than %d deep", maxDepth))
	}
	for p.Peek() != None {
		name := ""
		if named {
			name = p.name()
		}
		if !yield(name) {
			return
		}
	}
	p.token()
}

func (p *Parser) token() (token jsontext.Token) {
	if p.err == nil {
		var err error
		token, err = p.tokens.ReadToken()
		p.fail(err)
	}
	return token
}

func (p *Parser) name() string {
	quoted, err := p.tokens.ReadValue()
	p.fail(err)
	name, known := p.names[string(quoted)]
	if !known {
		unquoted, _ := jsontext.AppendUnquote(nil, quoted) // it mends what it complains of
		name = string(unquoted)
		p.count(name)
		if len(p.names) < 1000 && len(name) < 100 {
			p.names[string(quoted)] = name
		}
	}
	return name
}

// count holds a text to the limits. The input checks only when it is read, and one read can bring a long text whole.
func (p *Parser) count(text string) {
	if p.Used.bytes += len(text); len(text) > maxToken {
		p.fail(ErrTooLong)
	}
}

// Value consumes the next value, and gives it the key.
func (p *Parser) Value(key string) Value {
	if p.Used.values++; p.Used.values > MaxRecordValues || p.Used.bytes > MaxRecordBytes {
		p.fail(fmt.Errorf("one record holds over %d MB or %d million values", MaxRecordBytes>>20, MaxRecordValues/1_000_000))
	}
	v := Value{Kind: p.Peek(), Key: key}
	if v.Kind == Array || v.Kind == Object {
		base := len(p.stack)
		for name := range p.Members {
			member := p.Value(name)
			p.stack = append(p.stack, member)
		}
		v.Items = append(v.Items, p.stack[base:]...)
		p.stack = p.stack[:base]
	} else if token := p.token(); p.err == nil && v.Kind != Null {
		v.Text = token.String()
		p.count(v.Text)
	}
	return v
}

var spareParsers = sync.Pool{New: func() any { return &Parser{} }}

// Parse reads one whole JSON text.
func Parse(text string) (Value, error) {
	p := spareParsers.Get().(*Parser)
	defer spareParsers.Put(p)
	p.Reset(strings.NewReader(text))
	v := p.Value("")
	if p.Peek() != None {
		p.fail(errors.New("more follows the end of the value"))
	}
	return v, p.err
}

// A trackedInput holds what the decoder has read and not yet passed, so that an
// error's offset can be given as a line and a column.
type trackedInput struct {
	r            io.Reader
	tokens       *jsontext.Decoder
	held         []byte
	start        int64 // the offset of held
	line, column int   // of held, from 0
	err          error
}

func (in *trackedInput) Read(p []byte) (n int, err error) {
	if in.advance(in.tokens.InputOffset()); len(in.held) > maxToken {
		in.err = ErrTooLong
	}
	if in.err == nil {
		n, in.err = in.r.Read(p)
		in.held = append(in.held, p[:n]...)
	}
	return n, in.err
}

func (in *trackedInput) advance(offset int64) {
	passed := in.held[:min(max(0, int(offset-in.start)), len(in.held))]
	if len(passed) == 0 {
		return
	}
	if lines := bytes.Count(passed, []byte{'\n'}); lines > 0 {
		in.line += lines
		in.column = 0
	}
	in.column += utf8.RuneCount(passed[bytes.LastIndexByte(passed, '\n')+1:])
	in.start += int64(len(passed))
	in.held = append(in.held[:0], in.held[len(passed):]...)
}

// cause takes the decoder's wrapping off an error of the input's.
func (in *trackedInput) cause(err error) error {
	if in.err != nil && errors.Is(err, in.err) {
		return in.err
	}
	return err
}
