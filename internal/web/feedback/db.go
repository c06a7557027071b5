// Package feedback collects what a site's readers say of it, and sums that up.
//
// The readers are one more room in a capture database: a finding is a message,
// a choice is a reaction to it, and a word is a message of its own. Beside the
// store's tables, this package keeps what was offered and who has subscribed.
package feedback

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/reactions/reactions/internal/source/capture/store"
)

const (
	source = "feedback"
	room   = "readers"
	// version is the newest schema of the feedback tables that this package reads, and the one it writes.
	version = 1
)

// The id of a message in the room starts with one of these.
const (
	findingPrefix = "finding/" // then its kind, a slash and its id
	wordPrefix    = "word/"
	issuePrefix   = "email/" // then the week
	replyPrefix   = "reply/" // then the week, a slash and the reader
)

// Times are microseconds since 1970, and 0 is none.
const schema = `
CREATE TABLE feedback_format (version INTEGER NOT NULL);
CREATE TABLE feedback_steps ( -- how far each reader went with each thing that was offered
	channel  TEXT    NOT NULL,
	variant  TEXT    NOT NULL,
	reader   TEXT    NOT NULL,
	occasion TEXT    NOT NULL, -- a visit, a finding, or '' for the picker as a whole
	step     TEXT    NOT NULL,
	at       INTEGER NOT NULL,
	PRIMARY KEY (channel, variant, reader, occasion, step)
) WITHOUT ROWID;
CREATE TABLE feedback_subscribers (
	address      TEXT PRIMARY KEY COLLATE NOCASE,
	token        TEXT    NOT NULL UNIQUE, -- the secret in their links
	asked_at     INTEGER NOT NULL,
	confirmed_at INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE feedback_sends ( -- written before the e-mail leaves
	token  TEXT    NOT NULL,
	week   TEXT    NOT NULL,
	as_of  INTEGER NOT NULL, -- of the digest's data
	at     INTEGER NOT NULL,
	answer TEXT    NOT NULL DEFAULT '',
	PRIMARY KEY (token, week)
) WITHOUT ROWID;
`

// standingSteps starts a query with the table "standing": the steps, less each choice that its reader later replaced.
// The collector deletes those, but not across variants, and it has not always done so.
const standingSteps = `WITH standing AS (SELECT * FROM (
	SELECT *, step IN ('shown', 'opened', 'skipped', 'answered') AS plain,
		row_number() OVER (PARTITION BY channel, reader, occasion, step IN ('shown', 'opened', 'skipped', 'answered') ORDER BY at DESC) AS age
	FROM feedback_steps) WHERE plain OR age = 1)
`

// A DB is an open feedback database. It is safe for concurrent use.
type DB struct{ store *store.Store }

// create opens a database for its one collector, and makes it if need be.
func create(ctx context.Context, path string) (*DB, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > 0 && !store.IsDatabase(path) {
		return nil, check(ctx, path)
	}
	s, err := store.Create(ctx, path, source, store.Recording)
	if err != nil {
		return nil, err
	}
	if err := s.Apply(ctx, store.Annex(install)); err != nil {
		_ = s.Close()
		return nil, err
	}
	return &DB{s}, nil
}

// OpenList opens a collector's database for one mailing, also while the collector runs.
func OpenList(ctx context.Context, path string) (*DB, error) {
	if err := check(ctx, path); err != nil {
		return nil, err
	}
	s, err := store.Create(ctx, path, source, "mailing")
	if err != nil {
		return nil, err
	}
	return &DB{s}, nil
}

// Close releases the database.
func (db *DB) Close() error { return db.store.Close() }

func install(tx *sql.Tx) error {
	var tables int
	if err := tx.QueryRow(`SELECT count(*) FROM sqlite_schema WHERE name = 'feedback_format'`).Scan(&tables); err != nil {
		return err
	}
	if tables > 0 {
		return checkVersion(tx)
	}
	_, err := tx.Exec(schema + fmt.Sprintf(`INSERT INTO feedback_format VALUES (%d)`, version))
	return err
}

func checkVersion(tx *sql.Tx) error {
	var found int
	err := tx.QueryRow(`SELECT version FROM feedback_format`).Scan(&found)
	if found > version {
		return fmt.Errorf("its feedback has version %d, and this program reads up to version %d; upgrade reactions", found, version)
	}
	return err
}

func check(ctx context.Context, path string) error {
	return view(ctx, path, func(*sql.Tx) error { return nil })
}

// view reads a database that a collector has made.
func view(ctx context.Context, path string, read store.Annex) error {
	const advice = "name the database that `reactions feedback serve` writes"
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s does not exist; %s", path, advice)
	} else if err != nil {
		return err
	}
	if _ = f.Close(); !store.IsDatabase(path) {
		return fmt.Errorf("%s is not a feedback database; %s", path, advice)
	}
	s, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	defer s.Close()
	if s.Source() != source {
		return fmt.Errorf("%s holds a capture of %s; %s", path, s.Source(), advice)
	}
	if err := s.View(ctx, checkVersion); err != nil {
		return err
	}
	return s.View(ctx, read)
}

// statement returns a change that runs one statement.
func statement(query string, args ...any) store.Annex {
	return func(tx *sql.Tx) error {
		_, err := tx.Exec(query, args...)
		return err
	}
}

// unconfirmedFor is how long an address is kept when nobody confirms it.
const unconfirmedFor = 7 * 24 * time.Hour

// expire forgets what is older than the retention period. A subscriber's latest
// send of each part stays, since it is what stops a second copy.
func (db *DB) expire(ctx context.Context, now store.Time, retention time.Duration) error {
	before := now.Add(-retention)
	err := db.store.Apply(ctx, store.Expiry{Before: before},
		statement(`DELETE FROM feedback_steps WHERE at < ?`, before),
		statement(`DELETE FROM feedback_subscribers WHERE confirmed_at = 0 AND asked_at < ?`, now.Add(-unconfirmedFor)),
		statement(`DELETE FROM feedback_sends WHERE at < ? AND (token, at) NOT IN
			(SELECT token, max(at) FROM feedback_sends JOIN feedback_subscribers USING (token) GROUP BY token,`+partOfWeek+`)`, before))
	return errors.Join(err, db.store.EmptyLog(context.WithoutCancel(ctx)))
}

func ref(id string, at store.Time, author string) store.Ref {
	return store.Ref{Room: room, Channel: room, ID: id, At: at, Author: author}
}

// publication returns the message for something that the site or its e-mail showed. Its text is the title, and any link on a second line.
func publication(id, title, link string, at store.Time) []store.Change {
	return []store.Change{
		store.Message{Ref: ref(id, at, "site"), Text: strings.TrimSpace(title + "\n" + link), Bot: true, Live: true},
		store.Title{Room: room, Thread: id, Text: title},
	}
}

// fingerprint names a combination of values without showing them.
func fingerprint(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:12])
}
