// Package importer reads the files that chat platforms export, and merges them
// into a corpus.
//
// The files are named for the step that they belong to:
//
//  1. input_*: paths are walked, and each file is opened as text.
//  2. json_*, table_csv.go: the text is cut into records.
//  3. formats.go: the first record that a format recognises chooses its reader.
//  4. from_*, table_*: a reader for each platform, and one for the plain table,
//     turns records into readings of messages. They share reading*.
//  5. apply*: the readings are applied to the corpus, oldest first.
//
// To add a platform, write a from_ file and list it in formats.go.
package importer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/scrub"
)

// Import reads the files, folders and zip archives at paths, and returns their
// union with c, which must be normalized and may be empty. The result takes
// over c's memory.
func Import(ctx context.Context, c *corpus.Corpus, paths []string, options Options) (*corpus.Corpus, *Report, error) {
	if err := options.Check(); err != nil {
		return nil, nil, err
	}
	j := newJob(ctx, options)
	for _, path := range paths {
		if err := j.readPath(path); err != nil {
			return nil, nil, err
		}
	}
	return j.mergeInto(c)
}

// A job is one import: what has been read so far, from all of its files.
type job struct {
	ctx context.Context
	Options
	rooms       map[string]*room
	readings    []*reading
	undated     int  // readings from here on await their export's time
	sawCount    bool // that export has counted an emoji, if only as 0
	matrix      matrixEvents
	discord     discordFiles
	emoji       scrub.Emoji
	unknownKeys map[string]bool // of Teams
	buffers     buffers
	report      Report
}

func newJob(ctx context.Context, options Options) *job {
	return &job{
		ctx: ctx, Options: options,
		rooms: map[string]*room{}, emoji: scrub.Emoji{}, unknownKeys: map[string]bool{},
		matrix:  matrixEvents{names: map[string]string{}, images: map[string]string{}},
		discord: discordFiles{withThreads: map[string]bool{}, privateThreads: map[string]string{}},
	}
}

// zoned places a clock reading that has no zone.
func (j *job) zoned(clock corpus.Time, at place) corpus.Time {
	if j.Zone == nil {
		j.warn("times with no zone, read as UTC; name another with --timezone", at)
		return clock
	}
	return inZone(clock, j.Zone)
}

// inZone reads a clock reading that was parsed as UTC as one in zone.
func inZone(clock corpus.Time, zone *time.Location) corpus.Time {
	t := clock.UTC()
	return corpus.TimeOf(time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), zone))
}

// skip counts one thing that was left out. what is a plural phrase.
func (j *job) skip(what string, where place) { count(&j.report.Skipped, what, where) }

func (j *job) skipMany(what string, n int, where place) {
	for range n {
		j.skip(what, where)
	}
}

// warn counts one thing that was kept, but that the user should know about.
func (j *job) warn(what string, where place) { count(&j.report.Warnings, what, where) }

func count(list *corpus.Repairs, what string, where place) {
	for i := range *list {
		if (*list)[i].What == what {
			(*list)[i].Count++
			return
		}
	}
	list.Add(what, 1, where.String())
}

// A place is where in the input something was found.
type place struct {
	file         string
	line, record int // from 1; 0 if unknown
}

func (p place) String() string {
	switch {
	case p.line > 0:
		return fmt.Sprintf("%s:%d", p.file, p.line)
	case p.record > 0:
		return fmt.Sprintf("%s, record %d", p.file, p.record)
	}
	return p.file
}

func (p place) errorf(format string, args ...any) error {
	return fmt.Errorf("%v: %w", p, fmt.Errorf(format, args...))
}

// An unrecognisedError is a file in none of the formats. Inside a folder or an
// archive, where attachments lie among the exports, it is only skipped.
type unrecognisedError struct{ error }

func (e unrecognisedError) Unwrap() error { return e.error }

func unrecognised(name, why string) error {
	return unrecognisedError{fmt.Errorf("%s: %s. These can be imported:\n%s", name, why, FormatList)}
}

func isUnrecognised(err error) bool {
	_, ok := errors.AsType[unrecognisedError](err)
	return ok
}
