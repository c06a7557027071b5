// Package chat makes corpora of chat: from the files that platforms export, and
// from the database of a live capture. docs/import.md describes the formats.
//
// Every room that it returns is private.
package chat

import (
	"context"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/capture/store"
	"github.com/reactions/reactions/internal/source/importer"
)

// Options supply what some files do not say. The zero value suits most.
// Messages name each by its flag in `reactions import`: --timezone is Zone, and --column is Columns.
type Options struct {
	// ExportedAt is when the files were made. Without it, an export that does
	// not say is taken to be as old as its newest event.
	ExportedAt corpus.Time
	Zone       *time.Location // of times that have none; nil reads them as UTC, with a warning
	DateOrder  string         // "dmy" or "mdy", where a table's dates are all like 01/02/2026
	Encoding   string         // of files with no byte-order mark, such as "shift_jis"; "" is UTF-8
	Room       string         // the id of the room, for files that name none
	RoomName   string         // what to call the files' one room
	// Complete says that the files hold all of their rooms, so that a row or a
	// message that they lack has gone.
	Complete    bool
	Direct      bool // every room is a direct conversation, which is never published
	MembersOnly bool // only invited people can read the rooms
	// Columns gives a table's own names for the columns, as in {"ts": "Reaction At"}.
	Columns map[string]string
}

// A Report says what an import found in its files.
type Report struct {
	Messages       int
	Timed, Untimed int            // standing reactions
	Removed        int            // reactions that were taken back
	Skipped        corpus.Repairs // what was left out, and why
	Warnings       corpus.Repairs // what was kept, but may mislead
}

// Import reads the files, folders and zip archives at paths, recognising each
// by its content, and returns their union with into. That may be nil; if not,
// it must be normalized, and is used up even if Import fails.
// Importing a file again counts nothing twice.
func Import(ctx context.Context, into *corpus.Corpus, paths []string, options Options) (*corpus.Corpus, Report, error) {
	if into == nil {
		into = &corpus.Corpus{}
	}
	c, r, err := importer.Import(ctx, into, paths, importer.Options(options))
	if err != nil {
		return nil, Report{}, err
	}
	return c, Report{
		Messages: r.Read.Messages, Timed: r.Read.Timed, Untimed: r.Read.Untimed, Removed: r.Read.Removed,
		Skipped: r.Skipped, Warnings: r.Warnings,
	}, nil
}

// ReadCapture returns what the database of `reactions capture` holds, as a
// normalized corpus. The recorder may be running.
func ReadCapture(ctx context.Context, path string) (*corpus.Corpus, error) {
	return store.ReadCorpus(ctx, path, time.Now())
}
