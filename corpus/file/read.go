// Package file reads and writes corpora as JSON, plain or gzipped.
// The format is described in docs/corpus.md.
package file

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/base/jsonscan"
	"github.com/reactions/reactions/internal/base/textfile"
)

// version is the newest format that this package reads, and the one it writes.
const version = 1

const makeOne = "`reactions fetch` makes a corpus from GitHub, and `reactions import` from a chat export"

// Read returns the normalized corpus in the named file. What it drops or mends
// is counted in the result's Repairs. An error names the file and the place in
// it; for a missing file it wraps [fs.ErrNotExist].
func Read(ctx context.Context, path string) (*corpus.Corpus, error) {
	f, err := os.Open(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w; check the path (%s)", path, pathErr.Err, makeOne)
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not a corpus; %s", path, makeOne)
	}
	return Decode(ctxio.Reader(ctx, f), path)
}

// Decode is like [Read] for a stream, which its errors call name.
func Decode(r io.Reader, name string) (*corpus.Corpus, error) {
	text, err := textfile.NewReader(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; copy or fetch the file again", name, err)
	}
	d := newDecoder(jsonscan.New(text), name)
	if d.AtEnd() {
		return nil, fmt.Errorf("%s:1:1: the file is empty; %s", name, makeOne)
	}
	c := d.corpus()
	if scanErr, ok := errors.AsType[*jsonscan.Error](d.Err()); ok {
		return nil, explain(name, scanErr)
	}
	c.Normalize()
	return c, nil
}

// A finalError already says what to do next.
type finalError string

func (e finalError) Error() string { return string(e) }

func explain(name string, err *jsonscan.Error) error {
	_, final := errors.AsType[finalError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s:%d:%d: the file is cut off; copy or fetch it again", name, err.Line, err.Column)
	case errors.As(err, new(textfile.EncodingError)):
		return fmt.Errorf("%s: %w", name, err.Err)
	case final, errors.Is(err, context.Canceled), errors.Is(err, textfile.ErrExpansion):
		return fmt.Errorf("%s:%w", name, err)
	}
	return fmt.Errorf("%s:%w; mend the file there, or fetch it again", name, err)
}
