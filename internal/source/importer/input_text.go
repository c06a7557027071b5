package importer

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/base/textfile"
	"github.com/reactions/reactions/internal/source/loosejson"
)

// headSize is how much of a file's start is examined to tell what it is.
const headSize = 1 << 20

// buffers are reused, since a Slack export has a small file for every day.
type buffers struct {
	text   *bufio.Reader
	parser *loosejson.Parser
}

// readStream reads one file that is an export by itself.
func (j *job) readStream(raw io.Reader, name string) error {
	return j.withText(raw, name, func(text *bufio.Reader) error {
		head, err := text.Peek(headSize)
		// What comes before a byte that is not UTF-8 tells an export from an attachment.
		if _, foreign := errors.AsType[textfile.EncodingError](err); foreign && len(bytes.TrimSpace(head)) == 0 {
			return unrecognisedError{err}
		} else if err != nil && !errors.Is(err, io.EOF) && !foreign {
			return readFailure(place{file: name}, err)
		}
		if err := notAnExport(head, name); err != nil {
			return err
		}
		var format string
		if head = bytes.TrimSpace(head); head[0] == '{' || head[0] == '[' {
			format, err = j.readRecords(text, head, name)
		} else {
			format, err = j.readDelimited(text, name)
		}
		if err == nil {
			j.closeExport(format, 1)
		}
		return err
	})
}

// readRecords reads JSON, of which head is the start.
func (j *job) readRecords(text *bufio.Reader, head []byte, name string) (format string, err error) {
	isGitHub := looksLikeGitHub(head)
	if looksLikeTelegram(head) {
		text = bufio.NewReaderSize(&telegramMender{lines: text}, headSize)
	}
	r := &recogniser{job: j}
	err = j.readJSON(text, name, r)
	switch {
	case r.reader != nil || j.ctx.Err() != nil || isUnrecognised(err) && len(r.strays) <= maxStrayRecords:
		return r.name, err
	case isGitHub && !r.empty:
		return "", fromGitHub(name)
	case err != nil:
		return "", unrecognisedError{err}
	case r.empty:
		return "", nil
	case len(r.strays) == 0:
		return "", unrecognised(name, "the file holds no records")
	}
	return "", unrecognised(name, "this JSON is in no known format")
}

// withText calls read with the file as UTF-8.
func (j *job) withText(raw io.Reader, name string, read func(*bufio.Reader) error) error {
	decoded, err := textfile.NewReaderIn(ctxio.Reader(j.ctx, raw), j.encoding())
	if err != nil {
		return readFailure(place{file: name}, err)
	}
	if j.buffers.text == nil {
		j.buffers.text = bufio.NewReaderSize(nil, headSize)
	}
	text := &stickyReader{r: decoded}
	j.buffers.text.Reset(text)
	err = read(j.buffers.text)
	cause, foreign := errors.AsType[textfile.EncodingError](text.err)
	if !foreign || errors.As(err, new(otherKindError)) {
		return err
	}
	refusal := encodingError{place{file: name, line: cause.Line}.errorf("this line is not UTF-8; name the file's encoding, as in " +
		"--encoding windows-1252 (or windows-1251, shift_jis, gbk), or give --encoding utf-8 if the line is only damaged")}
	if isUnrecognised(err) {
		return unrecognisedError{refusal}
	}
	return refusal
}

// An encodingError is a file that is not UTF-8.
type encodingError struct{ error }

// A stickyReader repeats its first error, which a peek would otherwise use up.
type stickyReader struct {
	r   io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}

func readFailure(at place, err error) error {
	switch {
	case errors.Is(err, textfile.ErrExpansion):
		return at.errorf("%w", err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return at.errorf("the file is cut off; copy or export it again")
	}
	return at.errorf("%w; copy or export the file again", err)
}
