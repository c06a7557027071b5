package importer

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/reactions/reactions/internal/base/textfile"
	"github.com/reactions/reactions/internal/source/loosejson"
)

// The names of lists that are read an element at a time. Messages under any
// other name are found too, but within the limits on one record.
var (
	recordLists = []string{"messages", "chunk", "value", "events", "rows", "data"}
	roomLists   = []string{"list", "chats", "left_chats", "teams", "channels", "conversations", "rooms"}
)

// A sink takes what a splitter cuts.
type sink interface {
	reader
	// search takes what should be a room or a group of them, and may hold records.
	search(v value, at place) error
}

// A splitter cuts JSON into records, so that a file of any size is read a
// message at a time. A record is an element of a top-level array or of an
// envelope's list, or else a top-level object.
type splitter struct {
	*loosejson.Parser
	to  sink
	at  place
	err error // from the sink
}

// all splits every JSON text in r.
func (s *splitter) all(r io.Reader) {
	for s.Reset(r); s.err == nil && s.Peek() != loosejson.None; {
		s.split(s.to.record)
	}
}

// split gives take what in the next value is neither a list nor an envelope.
func (s *splitter) split(take func(value, place) error) {
	switch s.Peek() {
	case loosejson.Array:
		s.each(func() { s.split(take) })
	case loosejson.Object:
		s.object(take)
	default:
		s.whole(take)
	}
}

// each calls read for every element of the next value.
func (s *splitter) each(read func()) {
	for range s.Members {
		if read(); s.err != nil {
			return
		}
	}
}

func (s *splitter) object(take func(value, place) error) {
	v := value{Kind: loosejson.Object}
	isEnvelope := false
	s.Used = loosejson.Size{}
	for key := range s.Members {
		kind, used := s.Peek(), s.Used
		switch name := strings.ToLower(key); {
		case kind == loosejson.Array && slices.Contains(recordLists, name):
			s.each(func() { s.whole(s.to.record) })
		case kind == loosejson.Array && slices.Contains(roomLists, name), kind == loosejson.Object && strings.HasSuffix(name, "chats"):
			s.split(s.to.search)
		case kind == loosejson.Array && name == "threads" && s.at.record == 0 && startsCorpus(v):
			s.err = unrecognisedError{place{file: s.at.file}.errorf("this is a corpus, not an export; %s", readAsItIs)}
		default:
			v.Items = append(v.Items, s.Value(key))
			continue
		}
		if s.err != nil {
			return
		}
		s.Used = used
		if !v.Has(key) {
			v.Items = append(v.Items, value{Kind: kind, Key: key})
		}
		isEnvelope = true
	}
	switch {
	case !isEnvelope:
		s.deliver(v, take)
	case s.Err() == nil:
		s.err = s.to.end(v, place{file: s.at.file})
	}
}

// startsCorpus looks at the members that come before a list of threads.
func startsCorpus(v value) bool {
	return len(v.Items) == 0 || v.Has("version") || v.Has("source") || v.Has("fetched_at") || v.Has("rooms")
}

func (s *splitter) whole(take func(value, place) error) {
	s.Used = loosejson.Size{}
	s.deliver(s.Value(""), take)
}

func (s *splitter) deliver(v value, take func(value, place) error) {
	if s.err == nil && s.Err() == nil {
		s.at.record++
		s.err = take(v, s.at)
	}
}

// readJSON passes every record of the text to a reader.
func (j *job) readJSON(text *bufio.Reader, name string, to sink) error {
	if j.buffers.parser == nil {
		j.buffers.parser = &loosejson.Parser{}
	}
	s := &splitter{Parser: j.buffers.parser, to: to, at: place{file: name}}
	read := s.readWhole
	if startsWithJSONLine(text) {
		read = func(text *bufio.Reader) error { return s.readLines(text, j) }
	}
	if err := read(text); err != nil {
		return err
	}
	return to.end(value{}, place{file: name})
}

func (s *splitter) readWhole(text *bufio.Reader) error {
	s.all(text)
	scanErr, failed := errors.AsType[*loosejson.Error](s.Err())
	switch {
	case s.err != nil || !failed:
		return s.err
	case errors.Is(scanErr, textfile.ErrExpansion):
		return readFailure(place{file: s.at.file}, scanErr.Err)
	case errors.Is(scanErr, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s:%d:%d: the file is cut off; copy or export it again", s.at.file, scanErr.Line, scanErr.Column)
	}
	return fmt.Errorf("%s:%w; mend the file there, or export it again", s.at.file, scanErr)
}

func startsWithJSONLine(text *bufio.Reader) bool {
	head, _ := text.Peek(text.Size())
	head = bytes.TrimSpace(head)
	line, _, more := bytes.Cut(head, []byte("\n"))
	return more && head[0] == '{' && jsontext.Value(line).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// readLines reads JSON Lines. A log's writer can die in mid-line, so a damaged
// line costs only itself.
func (s *splitter) readLines(text *bufio.Reader, j *job) error {
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, loosejson.MaxRecordBytes)
	// Text comes in small pieces, and the scanner would search a long line from its start after each.
	searched := 0
	lines.Split(func(held []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(held[searched:], '\n') < 0 {
			searched = len(held)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(held, atEOF)
	})
	for s.err == nil && lines.Scan() {
		s.at.line++
		if s.all(bytes.NewReader(lines.Bytes())); errors.Is(s.Err(), loosejson.ErrTooLong) {
			return s.at.errorf("%w; mend the file there, or export it again", loosejson.ErrTooLong)
		} else if s.Err() != nil {
			j.skip("lines that are cut off or not JSON", s.at)
		}
	}
	switch err := lines.Err(); {
	case s.err != nil || err == nil:
		return s.err
	case errors.Is(err, bufio.ErrTooLong):
		return s.at.errorf("the line below holds over %d MB; save it as a file of its own", loosejson.MaxRecordBytes>>20)
	}
	return readFailure(s.at, lines.Err())
}
