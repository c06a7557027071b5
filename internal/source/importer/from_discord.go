package importer

import (
	"cmp"
	"path"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/chattext"
	"github.com/reactions/reactions/internal/source/scrub"
)

const discord = "discord"

func isDiscordMessage(v value) bool {
	return v.Get("author").IsObject() && v.Has("timestamp") && v.Has("id") && (v.Has("content") || v.Has("reactions"))
}

// A discordReader reads DiscordChatExporter's JSON: one channel or thread a file.
type discordReader struct {
	*job
	pending []*reading
	blank   int             // of those, how many show nothing at all
	threads map[string]bool // started here, and so exported to files of their own
}

func newDiscordReader(j *job) reader { return &discordReader{job: j, threads: map[string]bool{}} }

func (d *discordReader) record(v value, at place) error {
	m := &reading{from: at, whole: v.Has("reactions"), changedAt: v.Time("timestampEdited")}
	m.ID = v.Word("id")
	if m.At = v.Time("timestamp"); m.ID == "" || m.At == 0 {
		d.skip(malformedRecords, at)
		return nil
	}
	author := v.Get("author")
	m.User = scrub.Person(author.Word("id"))
	m.UserName = cmp.Or(author.Word("nickname"), author.Word("name"))
	m.Bot = author.Flag("isBot")
	m.Text = chattext.Discord(chattext.WithForwarded(v.Get("content").Text, v.Get("forwardedMessage", "content").Text), nil)
	for _, mention := range v.List("mentions") {
		m.Mentions = append(m.Mentions, mention.Word("id"))
	}
	for _, entry := range d.reactionList(m, v, "reactions") {
		d.reaction(m, entry)
	}
	switch v.Word("type") {
	case "Reply", "19":
		m.ParentID = v.Word("reference", "messageId")
	case "", "Default", "0", "20", "23": // the last two are answers to commands
	case "ThreadCreated":
		d.threads[v.Word("reference", "channelId")] = true
		fallthrough
	default:
		if !m.hasReactions() {
			d.skip(systemNotices, at)
			return nil
		}
	}
	if m.Text == "" && len(v.List("attachments"))+len(v.List("embeds"))+len(v.List("stickers")) == 0 {
		d.blank++
		// A plain message has a reference only if it forwards another.
		if v.Word("type") == "Default" && v.Get("reference").IsObject() && !v.Has("forwardedMessage") {
			d.warn("forwarded Discord messages whose text the export lacks; a newer DiscordChatExporter writes it", at)
		}
	}
	d.pending = append(d.pending, m)
	return nil
}

func (d *discordReader) reaction(m *reading, v value) {
	name := cmp.Or(v.Word("emoji", "name"), v.Word("emoji", "code"))
	var people []corpus.Reaction
	for _, user := range v.List("users") {
		if id := user.Word("id"); id != "" {
			people = append(people, corpus.Reaction{User: scrub.Person(id), Bot: user.Flag("isBot")})
		}
	}
	d.addCountedEntry(m, v, name, people)
}

func (d *discordReader) end(file value, at place) error {
	if len(d.pending) == 0 {
		return nil
	}
	id := cmp.Or(file.Word("channel", "id"), d.Room)
	if id == "" {
		return at.errorf("these Discord messages name no channel; import DiscordChatExporter's whole file, " +
			"or give the channel's id with --room")
	}
	// Without the intent, a bot still sees the text of messages that mention it.
	if 10*d.blank >= 9*len(d.pending) {
		d.warn("Discord exports in which no message has text, or hardly any, so no ask can be found; "+
			"turn on the bot's Message Content intent, and export again", at)
	}
	r, thread := d.discordRoom(id, file, at)
	guild := file.Word("guild", "id")
	if strings.HasPrefix(file.Word("channel", "type"), "Direct") {
		guild = "@me"
	}

	// An export that stops at a date is a view of the room as of that date.
	asOf, until := file.Time("exportedAt"), file.Time("dateRange", "before")
	cut := until != 0 && until < asOf
	if cut {
		asOf = until
	}
	for _, m := range d.pending {
		m.asOf = asOf
		m.whole = m.whole && !cut
		m.thread = thread
		if guild != "" {
			m.URL = discordLinks + guild + "/" + id + "/" + m.ID
		}
		awaitsThread := d.threads[m.ID]
		if d.add(r, m); m.Root {
			m.thread.URL = m.URL
			m.thread.Incomplete = awaitsThread
		} else if thread.ID != "" {
			m.thread.Incomplete = file.Time("dateRange", "after") != 0
		}
	}
	d.pending = nil
	d.blank = 0
	return nil
}

// discordRoom returns the room of a file's messages, and their thread if the file is one.
func (d *discordReader) discordRoom(id string, file value, at place) (r *room, thread corpus.Thread) {
	channel, guild := file.Get("channel"), file.Word("guild", "id")
	name, kind := channel.Word("name"), channel.Word("type")
	parent, parentName := channel.Word("categoryId"), channel.Word("category")
	if strings.HasSuffix(kind, "Thread") {
		d.discord.sawThread(guild, parent)
		thread = corpus.Thread{ID: id, Title: name}
	}
	switch {
	case strings.HasPrefix(kind, "Direct"):
		r = d.room(discord, id)
		r.Direct = true
		r.setName(name)
	case strings.HasSuffix(kind, "PrivateThread"):
		r = d.room(discord, id)
		r.MembersOnly = true
		r.setName(strings.TrimPrefix("#"+parentName+" / ", "# / ") + name)
		d.discord.sawPrivateThread(id, parent)
	case thread.ID != "" && parent != "":
		r = d.room(discord, parent)
		r.setName(channelName(parentName))
	default:
		r = d.room(discord, id)
		r.setName(channelName(name))
		if thread.ID == "" {
			d.discord.channels = append(d.discord.channels, discordChannel{id, guild, len(d.threads) > 0, at})
		}
	}
	r.InlineReplies = true
	return r, thread
}

func channelName(name string) string {
	if name == "" {
		return ""
	}
	return "#" + name
}

// reviewEmptyExport warns of a Discord channel that may only look quiet.
func (j *job) reviewEmptyExport(file value, at place) {
	limited := file.Time("dateRange", "after") != 0 || file.Time("dateRange", "before") != 0
	if file.Has("guild", "id") && file.Has("channel", "id") && !limited {
		j.warn("Discord exports with no message, as when the account lacks the Read Message History permission", at)
	}
}

const discordLinks = "https://discord.com/channels/"

// isThreadStartLink spots the link that a thread's file gives to the message that
// started it. That is right in a forum, but a channel's own file knows better.
func isThreadStartLink(link string) bool {
	return strings.HasPrefix(link, discordLinks) && path.Base(link) == path.Base(path.Dir(link))
}
