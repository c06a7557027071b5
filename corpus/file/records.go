package file

import (
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/timetext"
)

// These records give the names and order of the fields that are written.
// Those of the original Reaction Dynamics format are written even when empty.

type fileRecord struct {
	Version   int     `json:"version"`
	Source    string  `json:"source"`
	FetchedAt *string `json:"fetched_at"`
	Simulated bool    `json:"simulated,omitempty"`
}

type roomRecord struct {
	Channel       string      `json:"channel"`
	Name          string      `json:"name,omitempty"`
	Source        string      `json:"source,omitempty"`
	FetchedAt     *string     `json:"fetched_at,omitempty"`
	Private       bool        `json:"private"`
	Direct        bool        `json:"direct,omitempty"`
	InlineReplies bool        `json:"inline_replies,omitempty"`
	Frame         frameRecord `json:"frame,omitzero"`
	Gaps          []gapRecord `json:"gaps,omitempty"`

	SourceID       string   `json:"source_id,omitempty"`
	FormerIDs      []string `json:"former_ids,omitempty"`
	MembersOnly    bool     `json:"members_only,omitempty"`
	Withheld       bool     `json:"withheld,omitempty"`
	WasPublic      bool     `json:"was_public,omitempty"`
	Unread         int      `json:"unread,omitempty"`
	RolesHidden    bool     `json:"roles_hidden,omitempty"`
	RepliesMissing bool     `json:"replies_missing,omitempty"`
	CompleteSince  *string  `json:"complete_since,omitempty"`
}

type frameRecord struct {
	Mode         string   `json:"mode,omitempty"`
	Days         int      `json:"days,omitempty"`
	Top          int      `json:"top,omitempty"`
	MinReactions int      `json:"min_reactions,omitempty"`
	Limit        int      `json:"limit,omitempty"`
	Limited      bool     `json:"limited,omitempty"`
	Since        *string  `json:"since,omitempty"`
	Labels       []string `json:"labels,omitempty"`
	Owner        string   `json:"owner,omitempty"`
	Host         string   `json:"host,omitempty"`
	Note         string   `json:"note,omitempty"`
}

type gapRecord struct {
	Start      *string `json:"start"`
	End        *string `json:"end"`
	Reason     string  `json:"reason"`
	Backfilled bool    `json:"backfilled,omitempty"`
}

type threadRecord struct {
	ThreadID   string   `json:"thread_id"`
	Source     string   `json:"source"`
	Channel    string   `json:"channel"`
	Kind       string   `json:"kind,omitempty"`
	Title      string   `json:"title"`
	URL        string   `json:"url"`
	State      string   `json:"state"`
	ClosedAt   *string  `json:"closed_at,omitempty"`
	Labels     []string `json:"labels,omitempty"`
	Answered   bool     `json:"answered,omitempty"`
	Locked     bool     `json:"locked,omitempty"`
	LockedAt   *string  `json:"locked_at,omitempty"`
	Incomplete bool     `json:"incomplete,omitempty"`

	StateReason string   `json:"state_reason,omitempty"`
	DuplicateOf string   `json:"duplicate_of,omitempty"`
	AnsweredAt  *string  `json:"answered_at,omitempty"`
	Draft       bool     `json:"draft,omitempty"`
	Type        string   `json:"type,omitempty"`
	Category    string   `json:"category,omitempty"`
	Milestone   string   `json:"milestone,omitempty"`
	Assignees   []string `json:"assignees,omitempty"`
	FormerIDs   []string `json:"former_ids,omitempty"`
	Withheld    bool     `json:"withheld,omitempty"`

	Upvotes int           `json:"upvotes,omitempty"`
	Events  []eventRecord `json:"events,omitempty"`
}

type eventRecord struct {
	Kind  string  `json:"kind"`
	User  string  `json:"user"`
	TS    *string `json:"ts"`
	Value string  `json:"value,omitempty"`
}

type messageRecord struct {
	MsgID        string           `json:"msg_id"`
	ThreadID     string           `json:"thread_id"`
	Kind         string           `json:"kind,omitempty"`
	URL          string           `json:"url,omitempty"`
	User         string           `json:"user"`
	UserName     string           `json:"user_name,omitempty"`
	Role         string           `json:"role,omitempty"`
	Bot          bool             `json:"bot,omitempty"`
	Hidden       string           `json:"hidden,omitempty"`
	TS           *string          `json:"ts"`
	Text         string           `json:"text"`
	IsRoot       bool             `json:"is_root"`
	ParentID     *string          `json:"parent_id"`
	Mentions     []string         `json:"mentions"`
	Incomplete   bool             `json:"incomplete,omitempty"`
	Unattributed map[string]int   `json:"unattributed,omitempty"`
	Reactions    []reactionRecord `json:"reactions"`
}

type reactionRecord struct {
	User      string  `json:"user"`
	Emoji     string  `json:"emoji"`
	TS        *string `json:"ts"`
	RemovedAt *string `json:"removed_at,omitempty"`
	Bot       bool    `json:"bot,omitempty"`
}

func stamp(t corpus.Time) *string { return orNull(timetext.Format(t)) }

func orNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

func newRoomRecord(r *corpus.Room) roomRecord {
	f := r.Frame
	record := roomRecord{
		Channel: r.ID, Name: r.Name, Source: r.Source, FetchedAt: stamp(r.FetchedAt),
		Private: r.Private, Direct: r.Direct, InlineReplies: r.InlineReplies,
		SourceID: r.SourceID, FormerIDs: r.FormerIDs, MembersOnly: r.MembersOnly, Withheld: r.Withheld, WasPublic: r.WasPublic,
		Unread: r.Unread, RolesHidden: r.RolesHidden, RepliesMissing: r.RepliesMissing, CompleteSince: stamp(r.CompleteSince),
		Frame: frameRecord{
			Mode: f.Mode, Days: f.Days, Top: f.Top, MinReactions: f.MinReactions, Limit: f.Limit, Limited: f.Limited,
			Since: stamp(f.Since), Labels: append([]string(nil), f.Labels...), Owner: f.Owner, Host: f.Host, Note: f.Note,
		},
	}
	for _, g := range r.Gaps {
		record.Gaps = append(record.Gaps, gapRecord{stamp(g.Start), stamp(g.End), g.Reason, g.Backfilled})
	}
	return record
}

func newThreadRecord(r *corpus.Room, t *corpus.Thread) threadRecord {
	record := threadRecord{
		ThreadID: t.ID, Source: r.Source, Channel: r.ID, Kind: t.Kind, Title: t.Title, URL: t.URL, State: t.State,
		ClosedAt: stamp(t.ClosedAt), Labels: t.Labels, Answered: t.Answered,
		Locked: t.Locked, LockedAt: stamp(t.LockedAt), Incomplete: t.Incomplete,
		StateReason: t.StateReason, DuplicateOf: t.DuplicateOf, AnsweredAt: stamp(t.AnsweredAt), Draft: t.Draft,
		Type: t.Type, Category: t.Category, Milestone: t.Milestone, Assignees: t.Assignees, FormerIDs: t.FormerIDs,
		Withheld: t.Withheld, Upvotes: t.Upvotes,
	}
	for _, e := range t.Events {
		record.Events = append(record.Events, eventRecord{e.Kind, e.User.String(), stamp(e.At), e.Value})
	}
	return record
}

func newMessageRecord(t *corpus.Thread, m *corpus.Message) messageRecord {
	record := messageRecord{
		MsgID: m.ID, ThreadID: t.ID, Kind: m.Kind, URL: m.URL,
		User: m.User.String(), UserName: m.UserName, Role: m.Role, Bot: m.Bot, Hidden: m.Hidden,
		TS: stamp(m.At), Text: m.Text, IsRoot: m.Root, ParentID: orNull(m.ParentID),
		Mentions: append([]string{}, m.Mentions...), Incomplete: m.Incomplete,
		Reactions: make([]reactionRecord, len(m.Reactions)),
	}
	for i, r := range m.Reactions {
		record.Reactions[i] = reactionRecord{r.User.String(), r.Emoji.String(), stamp(r.At), stamp(r.RemovedAt), r.Bot}
	}
	if len(m.Unattributed) > 0 {
		record.Unattributed = map[string]int{}
		for _, c := range m.Unattributed {
			record.Unattributed[c.Emoji.String()] = c.N
		}
	}
	return record
}
