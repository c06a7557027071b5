package importer

import (
	"cmp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/chatid"
	"github.com/reactions/reactions/internal/source/chattext"
	"github.com/reactions/reactions/internal/source/scrub"
)

const slack = "slack"

func isSlackMessage(v value) bool {
	return v.Word("type") == "message" && v.Has("ts") && !v.Has("emoji")
}

func isSlackChannelID(id string) bool {
	return len(id) > 1 && strings.ContainsAny(id[:1], "CGD") && strings.Trim(id, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

// A slackReader reads messages as Slack's exports and its API give them.
type slackReader struct {
	*job
	workspace *slackWorkspace
	channel   *room      // nil outside a workspace's export
	pending   []*reading // until their envelope names the channel
}

func newLooseSlackReader(j *job) reader { return &slackReader{job: j, workspace: &slackWorkspace{}} }

func (s *slackReader) record(v value, at place) error {
	m := s.read(v, at)
	switch id := cmp.Or(v.Word("channel_id"), v.Word("channel"), v.Word("channel", "id")); {
	case m == nil:
	case s.channel != nil:
		s.addSlack(s.channel, m)
	case isSlackChannelID(id):
		s.addSlack(s.slackRoom(id, v.Get("channel")), m)
	default:
		s.pending = append(s.pending, m)
	}
	return nil
}

// read returns nil for a record that it skips.
func (s *slackReader) read(v value, at place) *reading {
	m := &reading{from: at, whole: true, changedAt: v.Time("edited", "ts"), statedReplies: v.Count("reply_count")}
	m.ID = slackID(v.Word("ts"))
	if m.At = v.Time("ts"); m.At == 0 {
		s.skip(malformedRecords, at)
		return nil
	}
	subtype := v.Word("subtype")
	user := v.Word("user")
	markup := v.Get("text").Text
	switch subtype {
	case "message_deleted":
		return deletion(cmp.Or(v.Word("deleted_ts"), v.Word("original", "ts")), m.At, at)
	case "message_changed":
		s.skip("records of edits, whose result is in the message itself", at)
		return nil
	case "tombstone":
		user = ""
		markup = deletedText
	}
	m.User = scrub.Person(cmp.Or(user, v.Word("bot_id"), v.Word("comment", "user")))
	m.UserName = cmp.Or(s.workspace.names[user], slackDisplayName(v.Get("user_profile")), v.Word("username"))
	m.Bot = subtype == "bot_message" || v.Word("bot_id") != "" || s.workspace.isBot(user)
	m.Text = chattext.Slack(markup, s.workspace.nameOf)
	for _, attachment := range v.List("attachments") {
		if attachment.Flag("is_share") {
			m.Text = chattext.WithForwarded(m.Text, chattext.Slack(attachment.Get("text").Text, s.workspace.nameOf))
		}
	}
	m.Mentions = chattext.Mentions(markup)
	m.thread.ID = slackID(v.Word("thread_ts"))
	entries := s.reactionList(m, v, "reactions")
	if len(entries) == 0 && subtype == "file_share" {
		entries = v.List("file", "reactions") // where old exports have them
	}
	for _, entry := range entries {
		s.reaction(m, entry)
	}
	if isSlackNotice(subtype) && len(entries) == 0 {
		s.skip(systemNotices, at)
		return nil
	}
	return m
}

func (s *slackReader) end(envelope value, at place) error {
	if len(s.pending) == 0 {
		return nil
	}
	r := s.roomOf(envelope, at)
	switch {
	case r == nil && envelope.IsObject():
		return nil // an envelope further out may say
	case r == nil:
		return at.errorf("these Slack messages name no channel; import the whole export (the zip, or the folder " +
			"that holds channels.json), or give the channel's id with --room")
	}
	for _, m := range s.pending {
		s.addSlack(r, m)
	}
	s.pending = nil
	return nil
}

// roomOf returns the channel that slackdump or a script describes around its messages, or nil.
func (s *slackReader) roomOf(envelope value, at place) *room {
	about := envelope
	if envelope.Get("channel").IsObject() {
		about = envelope.Get("channel")
	}
	for _, id := range []string{envelope.Word("channel_id"), envelope.Word("channel"), about.Word("id"), envelope.Key} {
		if isSlackChannelID(id) {
			return s.slackRoom(id, about)
		}
	}
	switch name := cmp.Or(slackChannelName(about), envelope.Word("channel")); {
	case s.Room != "":
		return s.room(slack, s.Room)
	case name != "":
		s.warn("Slack channels that have a name but no id, so will not combine with a capture", at)
		return s.slackRoom(scrub.ID(name), about)
	case envelope.Key != "":
		return s.unlistedSlackRoom(envelope.Key, at)
	}
	return nil
}

func slackChannelName(about value) string {
	return cmp.Or(about.Word("channel_name"), about.Word("name"))
}

// slackRoom returns the room of a conversation, with what its description says.
func (j *job) slackRoom(id string, about value) *room {
	r := j.room(slack, id)
	name := slackChannelName(about)
	if name != "" {
		r.setName("#" + strings.TrimPrefix(norm.NFC.String(name), "#"))
	}
	if about.Flag("is_im") || about.Flag("is_mpim") || strings.HasPrefix(name, "mpdm-") || id[0] == 'D' && isSlackChannelID(id) {
		r.Direct = true
		r.InlineReplies = true
	} else if about.Flag("is_private") || about.Flag("is_group") || id[0] == 'G' && isSlackChannelID(id) && !about.Has("is_private") {
		r.MembersOnly = true
	}
	return r
}

// unlistedSlackRoom is for a name of which nothing says that it is not a direct conversation's.
func (j *job) unlistedSlackRoom(name string, at place) *room {
	j.warn("Slack conversations that no list describes, so taken for direct ones that will not combine with a capture", at)
	r := j.room(slack, scrub.ID(name))
	r.Direct = true
	return r
}

// addSlack files a message with its link. Exports do not give the workspace's
// address, but slack.com leads a member there.
func (j *job) addSlack(r *room, m *reading) {
	if channel := strings.TrimPrefix(r.ID, chatid.Room(slack, "")); isSlackChannelID(channel) && m.At != 0 {
		m.URL = chatid.SlackLink("https://slack.com/archives/", channel, m.ID, m.thread.ID)
	}
	if j.add(r, m); m.Root {
		m.thread.URL = m.URL
	}
}

func isSlackNotice(subtype string) bool {
	switch subtype {
	case "bot_add", "bot_remove", "bot_enable", "bot_disable", "pinned_item", "unpinned_item", "reminder_add", "reply_broadcast":
		return true
	}
	return strings.HasPrefix(subtype, "channel_") || strings.HasPrefix(subtype, "group_")
}

func (s *slackReader) reaction(m *reading, v value) {
	var people []corpus.Reaction
	for _, user := range v.List("users") {
		if id := user.Word(); id != "" {
			people = append(people, corpus.Reaction{User: scrub.Person(id), Bot: s.workspace.isBot(id)})
		}
	}
	s.addCountedEntry(m, v, v.Word("name"), people)
}

func slackDisplayName(profile value) string {
	return cmp.Or(profile.Word("display_name"), profile.Word("real_name"), profile.Word("name"))
}
