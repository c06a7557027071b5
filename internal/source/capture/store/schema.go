package store

import (
	"time"

	"github.com/reactions/reactions/corpus"
)

const (
	// version is the newest schema that this package reads, and the one it writes.
	version = 3
	// applicationID marks a SQLite file as ours. It spells "RCTN".
	applicationID = 0x5243544e
)

// schema is version 1, and [upgrades] make the later ones of it, in a new database too.
//
// Ids are the platform's own. Times are microseconds since 1970, and 0 is none.
//
// Reactions are kept as the acts that were seen rather than as their result, so
// that the order of delivery cannot matter. See [settle].
const schema = `
CREATE TABLE recorder (
	source        TEXT    NOT NULL,
	salt          BLOB    NOT NULL,
	silence_limit INTEGER NOT NULL DEFAULT 0,
	clock_lead    INTEGER NOT NULL DEFAULT 0 -- how far the ledger was ahead of the system clock
);
CREATE TABLE rooms (
	id          TEXT PRIMARY KEY,
	name        TEXT    NOT NULL,
	direct      INTEGER NOT NULL,
	link        TEXT    NOT NULL, -- what the links to its messages start with
	active      INTEGER NOT NULL DEFAULT 0, -- the latest recorder was told to record it
	first_start INTEGER NOT NULL DEFAULT 0,
	watermark   INTEGER NOT NULL DEFAULT 0, -- the last proof of life
	read_at     INTEGER NOT NULL DEFAULT 0  -- when the latest backfill began
) WITHOUT ROWID;
CREATE TABLE gaps (
	room       TEXT    NOT NULL,
	start_at   INTEGER NOT NULL,
	end_at     INTEGER NOT NULL DEFAULT 0,
	reason     TEXT    NOT NULL,
	backfilled INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX gaps_by_end ON gaps (room, end_at);
CREATE TABLE messages (
	room       TEXT    NOT NULL,
	id         TEXT    NOT NULL,
	channel    TEXT    NOT NULL, -- the room, or a Discord thread in it
	at         INTEGER NOT NULL,
	state      TEXT    NOT NULL, -- wanted, missing, known or deleted
	thread     TEXT    NOT NULL DEFAULT '',
	parent     TEXT    NOT NULL DEFAULT '',
	user       TEXT    NOT NULL DEFAULT '',
	bot        INTEGER NOT NULL DEFAULT 0,
	live       INTEGER NOT NULL DEFAULT 0, -- it was received as it was posted
	text       TEXT    NOT NULL DEFAULT '',
	changed_at INTEGER NOT NULL DEFAULT 0, -- its last edit, or its deletion
	PRIMARY KEY (room, id)
);
CREATE INDEX messages_wanted ON messages (at) WHERE state = 'wanted';
CREATE TABLE threads (
	room    TEXT    NOT NULL,
	id      TEXT    NOT NULL,
	title   TEXT    NOT NULL DEFAULT '',
	owner   TEXT    NOT NULL DEFAULT '',
	read_at INTEGER NOT NULL DEFAULT 0, -- every reply before this has been read
	PRIMARY KEY (room, id)
) WITHOUT ROWID;
CREATE TABLE acts (
	room     TEXT    NOT NULL,
	message  TEXT    NOT NULL,
	kind     TEXT    NOT NULL, -- add, remove, clear or seen
	user     TEXT    NOT NULL,
	emoji    TEXT    NOT NULL,
	name     TEXT    NOT NULL,
	at       INTEGER NOT NULL,
	timed    INTEGER NOT NULL, -- if 0, at is only when we learnt of it
	delivery TEXT UNIQUE
);
CREATE INDEX acts_by_message ON acts (room, message);
CREATE INDEX acts_removing ON acts (at) WHERE kind IN ('remove', 'clear');
CREATE TABLE unlisted ( -- reactions that history counted without naming their people
	room    TEXT    NOT NULL,
	message TEXT    NOT NULL,
	emoji   TEXT    NOT NULL,
	name    TEXT    NOT NULL,
	n       INTEGER NOT NULL,
	PRIMARY KEY (room, message, emoji)
) WITHOUT ROWID;
CREATE TABLE people (
	id     TEXT PRIMARY KEY,
	name   TEXT    NOT NULL DEFAULT '',
	bot    INTEGER NOT NULL DEFAULT 0,
	wanted INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX people_wanted ON people (id) WHERE wanted;
CREATE TABLE erased (digest BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE backfills ( -- those that have not finished
	room     TEXT    NOT NULL,
	scope    BLOB    NOT NULL,
	began_at INTEGER NOT NULL,
	cursor   TEXT    NOT NULL,
	PRIMARY KEY (room, scope)
) WITHOUT ROWID;
`

// upgrades holds the step from each version to the next, starting with 1.
var upgrades = [version - 1]string{`
ALTER TABLE recorder ADD COLUMN revision INTEGER NOT NULL DEFAULT 0; -- grows when what a corpus shows of its rooms changes
ALTER TABLE rooms ADD COLUMN members_only INTEGER NOT NULL DEFAULT 0;
UPDATE rooms SET members_only = ` + membersOnlyInVersion1 + `;
CREATE TABLE snapshots ( -- the latest reading of each polled message
	room            TEXT    NOT NULL,
	message         TEXT    NOT NULL,
	url             TEXT    NOT NULL,
	version         INTEGER NOT NULL, -- its last change, by the service's clock
	partial         INTEGER NOT NULL, -- some of its reactions were unreadable
	replies_missing INTEGER NOT NULL,
	fingerprint     BLOB    NOT NULL,
	PRIMARY KEY (room, message)
) WITHOUT ROWID;

-- In the mirror's tables, rooms and messages have their ids in the corpus, and a
-- person is a salted hash, so that erasing them need not wait for the homeserver.
CREATE TABLE mirrors (
	id      INTEGER PRIMARY KEY,
	room    TEXT    NOT NULL,
	target  TEXT    NOT NULL, -- the Matrix room
	account TEXT    NOT NULL DEFAULT '',
	ghosts  INTEGER NOT NULL DEFAULT 0,
	attempt TEXT    NOT NULL DEFAULT '', -- the request whose outcome is unknown, in JSON
	UNIQUE (room, target)
);
CREATE TABLE mirror_messages (
	mirror     INTEGER NOT NULL,
	message    TEXT    NOT NULL,
	person     TEXT    NOT NULL,
	event      TEXT    NOT NULL, -- '' once it is redacted
	root       TEXT    NOT NULL, -- the event that its thread hangs from
	content    TEXT    NOT NULL, -- a salted hash of the text as last sent
	redactions INTEGER NOT NULL DEFAULT 0, -- of itself, its edits and its reactions
	PRIMARY KEY (mirror, message)
) WITHOUT ROWID;
CREATE TABLE mirror_edits (
	mirror  INTEGER NOT NULL,
	message TEXT    NOT NULL,
	event   TEXT    NOT NULL,
	PRIMARY KEY (mirror, message, event)
) WITHOUT ROWID;
CREATE TABLE mirror_reactions (
	mirror  INTEGER NOT NULL,
	message TEXT    NOT NULL,
	emoji   TEXT    NOT NULL,
	person  TEXT    NOT NULL, -- '' where one bot reacts for everyone
	event   TEXT    NOT NULL,
	at      INTEGER NOT NULL,
	PRIMARY KEY (mirror, message, emoji, person)
) WITHOUT ROWID;
CREATE TABLE mirror_ghosts (
	mirror INTEGER NOT NULL,
	person TEXT    NOT NULL,
	name   TEXT    NOT NULL, -- a salted hash of its display name; '' unless it is known to be in the room
	PRIMARY KEY (mirror, person)
) WITHOUT ROWID;
`, `
ALTER TABLE recorder ADD COLUMN no_text INTEGER NOT NULL DEFAULT 0; -- the latest recorder was told to store no text
`}

// Version 1 did not record who may read a room. Of Slack's ids, only those of
// older private channels and of group chats start with G.
const membersOnlyInVersion1 = `(substr(id, 1, 1) = 'G' AND NOT direct AND (SELECT source FROM recorder) = 'slack')`

// The services that a database can hold.
const (
	Slack   = "slack"
	Discord = "discord"
	Teams   = "teams"
)

// A Time is an instant in microseconds since 1970. Zero is none.
type Time int64

// TimeOf converts t. The zero time stays zero.
func TimeOf(t time.Time) Time {
	if t.IsZero() {
		return 0
	}
	return Time(t.UnixMicro())
}

// UTC converts t to a [time.Time].
func (t Time) UTC() time.Time { return time.UnixMicro(int64(t)).UTC() }

// Add returns t moved by d.
func (t Time) Add(d time.Duration) Time { return t + Time(d.Microseconds()) }

// Sub returns the time from earlier to t.
func (t Time) Sub(earlier Time) time.Duration { return time.Duration(t-earlier) * time.Microsecond }

// MarshalJSON writes t in RFC 3339, or null.
func (t Time) MarshalJSON() ([]byte, error) {
	if t == 0 {
		return []byte("null"), nil
	}
	return t.UTC().MarshalJSON()
}

func (t Time) corpus() corpus.Time {
	if t == 0 {
		return 0
	}
	return corpus.UnixMicro(int64(t))
}
