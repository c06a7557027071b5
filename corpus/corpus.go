// Package corpus defines the one schema that every source writes and every
// analysis reads: rooms hold threads, threads hold messages, and messages hold
// reactions.
//
// The package does no I/O, so that it stays small in WebAssembly. Package file
// reads and writes corpora, package merge combines them, and package emoji
// folds the spellings of an emoji into one name.
package corpus

// A Corpus is a set of rooms. After [Corpus.Normalize] its rooms are sorted by
// ID, threads and messages by time, and each message's reactions by time with
// the untimed ones last.
type Corpus struct {
	Source    string // the source that all rooms share, or "mixed"
	FetchedAt Time   // the latest of the rooms' fetch times
	Simulated bool
	Rooms     []Room
	Repairs   Repairs // what reading dropped or mended; never written to a file
}

// A Room is a repository or a chat channel. Files call it a channel.
type Room struct {
	ID        string
	Name      string // for display, where ID is not readable
	Source    string // "github", "slack", …
	FetchedAt Time   // the room is judged as of this time
	Private   bool
	Direct    bool // a direct conversation, which is never published
	// InlineReplies says that people here often answer without the platform
	// linking the answer to the question.
	InlineReplies bool
	Frame         Frame
	Gaps          []Gap
	Threads       []Thread

	SourceID  string   // the source's lasting id for the room, which a rename leaves alone
	FormerIDs []string // what ID was before the room was renamed or moved
	// MembersOnly says that only invited people can read the room, even within
	// its workspace. Such a room is also Private.
	MembersOnly bool
	// Withheld says that the source has stopped showing a room that was public,
	// which may have been made private. It is Private until it is seen again.
	Withheld bool
	// WasPublic says that the room, now Private, was public at an earlier fetch, so a site may still show it.
	WasPublic bool
	// Unread counts the threads that the frame chose and no fetch has reached yet.
	Unread int
	// RolesHidden says that the source may have shown maintainers as outsiders.
	RolesHidden bool
	// RepliesMissing says that the source left out replies, as an export made
	// without threads does.
	RepliesMissing bool
	// CompleteSince is the time from which the room holds every thread that was opened.
	// It is zero where that is unknown, and for a frame of all threads.
	CompleteSince Time
}

// Title returns the name to show for the room.
func (r *Room) Title() string {
	if r.Name != "" {
		return r.Name
	}
	return r.ID
}

// A Gap is a stretch in which a recorder may have missed events.
type Gap struct {
	Start  Time
	End    Time // zero while the gap is open
	Reason string
	// Backfilled says that the messages and replies of the stretch were read
	// afterwards. The times of its reactions stay lost.
	Backfilled bool
}

// The kinds of thread.
const (
	Issue      = "issue"
	Pull       = "pull"
	Discussion = "discussion"
	Chat       = "chat"
	Release    = "release"
)

// The reasons for closing a thread.
const (
	Completed  = "completed"
	NotPlanned = "not_planned"
	Duplicate  = "duplicate"
)

// A Thread is an opening message and what followed it.
type Thread struct {
	ID       string
	Kind     string // Issue, Pull, Discussion, Release or Chat
	Title    string
	URL      string
	State    string // "open", "closed", "merged", or "" if unknown
	ClosedAt Time   // zero if it is open, or the time is unknown
	Labels   []string
	Answered bool
	Locked   bool
	LockedAt Time
	// Incomplete says that messages may be missing, so silence means nothing.
	Incomplete bool
	Messages   []Message

	StateReason string // why it was closed: Completed, NotPlanned, Duplicate, or "" if unknown
	DuplicateOf string // the ID of the thread that it duplicates
	AnsweredAt  Time   // zero if it is not answered, or the time is unknown
	Draft       bool
	Type        string // the project's own, such as "Bug"
	Category    string // of a discussion
	Milestone   string
	Assignees   []string
	FormerIDs   []string // what ID was before the thread was moved from another room
	// Withheld says that the source has stopped showing the thread, which may have
	// been moved somewhere private. It counts as private until it is seen again.
	Withheld bool
	// Upvotes is a discussion's count. The source tells neither who gave them nor when.
	Upvotes int
	Events  []Event // in order of time
}

// Closed reports whether the thread is closed or merged.
func (t *Thread) Closed() bool { return t.State == "closed" || t.State == "merged" }

// Opening returns the message that opened the thread, or nil if it is missing.
func (t *Thread) Opening() *Message {
	for i := range t.Messages {
		if t.Messages[i].Root {
			return &t.Messages[i]
		}
	}
	return nil
}

// A Message is one post, comment or review.
type Message struct {
	ID       string
	ParentID string
	Kind     string // "comment", "review", "review_comment", "reply", or ""
	URL      string
	UserName string // for display, where User is an opaque id
	Role     string // the author's standing in the room: "owner", "member", …
	At       Time
	Text     string
	Mentions []string
	Hidden   string // why a moderator hid it, such as "spam" or "off-topic"; "" if it shows
	User     Name
	Root     bool // it opened its thread
	Bot      bool
	// Incomplete says that reactions, or their times, may be missing, so the
	// message gets no shape.
	Incomplete   bool
	Reactions    []Reaction
	Unattributed []Count // reactions whose people are unknown, sorted by emoji
}

// A Reaction is one person's emoji on one message. A person who removes a
// reaction and makes it again leaves two records, of which one is standing.
type Reaction struct {
	User      Name
	Emoji     Name // folded; see package emoji
	At        Time // zero if the source keeps no time
	RemovedAt Time // zero while it stands
	Bot       bool
}

// Timed reports whether the time of the reaction is known.
func (r *Reaction) Timed() bool { return r.At != 0 }

// Standing reports whether the reaction has not been removed.
func (r *Reaction) Standing() bool { return r.RemovedAt == 0 }

// A Count is a number of reactions with one emoji.
type Count struct {
	Emoji Name
	N     int
}

// Ghost stands for every deleted account. Each use may be a different person.
var Ghost = NameOf("ghost")

// SamePerson reports whether two accounts are known to be one person.
func SamePerson(a, b Name) bool { return a == b && a != Ghost }

// HasMaintainerRole reports whether the source calls m's author an owner, a member or a collaborator.
func (m *Message) HasMaintainerRole() bool {
	return m.Role == "owner" || m.Role == "member" || m.Role == "collaborator"
}

// ByAuthor reports whether r is the author's own reaction to m.
func (m *Message) ByAuthor(r *Reaction) bool { return SamePerson(r.User, m.User) }

// FromAudience reports whether r is by a person other than m's author.
func (m *Message) FromAudience(r *Reaction) bool { return !r.Bot && !m.ByAuthor(r) }
