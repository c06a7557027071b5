package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"math"
	"strconv"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/words"
)

// An Item is one finding.
type Item struct {
	classify.Place
	Kind     *Kind
	Label    string // its sort within the kind, such as "contested"
	People   int    // behind it
	Marks    []string
	Evidence any // the value from package classify that the item words

	// Notable says that it is worth a reader's attention. The rest are only in the tables.
	Notable bool
	// Past says that it is over, or settled, and is shown only where there is little else.
	Past    bool
	Since   corpus.Time // when it arose; zero if that is unknown
	Changed corpus.Time // when it last gained anything
	Episode corpus.Time // tells one occurrence on a message from the next; zero if there can be only one

	isNew    bool   // set by [Find]
	idPrefix string // in place of the kind's ID, where readers' marks and feeds already hold another
	priority int    // puts it before or after others of its kind, whatever the table's order
	reason   func() string
	step     string
}

// Reason says in one sentence why the item is listed.
func (i Item) Reason() string { return i.reason() }

// Sentence is the reason, after the reply that it is about, if it is about one.
func (i Item) Sentence() string {
	if i.Message.Root {
		return i.Reason()
	}
	return DescribeReply(i.Message) + ": " + i.Reason()
}

// NextStep returns what to do about the item.
func (i Item) NextStep() string { return cmp.Or(i.step, i.Kind.NextStep) }

// ID is stable from build to build.
func (i Item) ID() string {
	return cmp.Or(i.idPrefix, i.Kind.ID) + "-" + ShortHash(i.Room.ID, i.Thread.ID, i.Message.ID)
}

// Fingerprint changes when there is something new to see.
func (i Item) Fingerprint() string {
	label := i.Label
	if i.Kind.rank != nil {
		label = "" // its place moves when other threads do
	}
	return ShortHash(label, strconv.Itoa(i.People), timetext.Format(i.Changed))
}

// New reports whether the item was no finding one period earlier. Only those of a [List] know.
func (i Item) New() bool { return i.isNew }

// isCurrent reports whether a time is in the period, in a room that is up to date.
func isCurrent(room *classify.Room, at corpus.Time) bool {
	return at != 0 && !isBehind(room) && room.InPeriod(at)
}

// weight ranks older items: a year's age halves the people behind one.
func (i Item) weight() float64 {
	const year = 365 * 86400
	return float64(i.People) * math.Exp2(-i.Room.AsOf.Since(i.Changed)/year)
}

// ShortHash names something by its parts, in 12 hexadecimal digits.
func ShortHash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}

// PlaceMarks qualify what is said of a thread as of today.
func PlaceMarks(p classify.Place) []string {
	if isBehind(p.Room) {
		return append(ThreadMarks(p.Thread), "as of "+Date(p.Room.AsOf))
	}
	return ThreadMarks(p.Thread)
}

// ThreadMarks say what limits a thread's figures.
func ThreadMarks(t *corpus.Thread) (marks []string) {
	if t.Incomplete {
		marks = append(marks, "incomplete")
	}
	if t.Locked {
		marks = append(marks, "locked")
	}
	return marks
}

const openingPost = "its opening post"

// lean ends a sentence with the sides that people took on something.
func lean(s classify.Sides, on string) string {
	switch {
	case s.For+s.Against == 0:
		return "."
	case s.Against == 0:
		return "; " + words.Number(s.For) + words.Agree(s.For, " was", " were") + " for " + on + "."
	}
	against := words.Number(s.Against) + words.Agree(s.Against, " was", " were") + " against " + on
	return "; " + against + ", and " + numberOrNone(s.For) + " for."
}

func age(p classify.Place) float64 { return p.Room.AsOf.Since(p.Message.At) }
