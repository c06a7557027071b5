package importer

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/source/scrub"
)

const mattermost = "mattermost"

// isMattermostLine knows a line of a bulk export by its type, and a member of that name.
func isMattermostLine(v value) bool {
	switch kind := v.Word("type"); kind {
	case "version":
		return v.Has("version")
	case "team", "channel", "user", "post", "direct_channel", "direct_post", "bot", "scheme", "role":
		return v.Get(kind).IsObject()
	}
	return false
}

type mattermostReader struct {
	*job
	noEnvelope
	exportedAt corpus.Time
	bots       map[string]bool
}

func newMattermostReader(j *job) reader { return &mattermostReader{job: j, bots: map[string]bool{}} }

func (x *mattermostReader) record(line value, at place) error {
	kind := strings.ToLower(line.Word("type"))
	if !line.Has(kind) {
		x.skip(malformedRecords, at)
		return nil
	}
	switch v := line.Get(kind); kind {
	case "version":
		if v.Count() > 1 {
			return at.errorf("this is version %d of Mattermost's format, and only version 1 is known; update reactions", v.Count())
		}
		x.exportedAt = line.Time("info", "created")
	case "bot":
		x.bots[v.Word("username")] = true
	case "channel":
		r := x.channel(v.Word("team"), v.Word("name"))
		r.setName(strings.Trim(v.Word("team")+" / "+v.Word("display_name"), " /"))
		r.MembersOnly = r.MembersOnly || v.Word("type") == "P"
	case "post":
		x.thread(x.channel(v.Word("team"), v.Word("channel")), v, at)
	case "direct_post":
		x.thread(x.directChannel(v.List("channel_members")), v, at)
	}
	return nil
}

func (x *mattermostReader) channel(team, name string) *room {
	return x.room(mattermost, scrub.ID(team+"/"+name))
}

func (x *mattermostReader) directChannel(members []value) *room {
	var names []string
	for _, member := range members {
		names = append(names, scrub.ID(member.Word()))
	}
	slices.Sort(names)
	r := x.room(mattermost, strings.Join(names, "+"))
	r.Direct, r.InlineReplies = true, true
	r.setName(strings.Join(names, ", "))
	return r
}

func (x *mattermostReader) thread(r *room, post value, at place) {
	root := x.post(r, post, "", at)
	for _, reply := range post.List("replies") {
		x.post(r, reply, root, at)
	}
}

// post files a post, and returns the id that it makes for it: exports have none.
func (x *mattermostReader) post(r *room, v value, root string, at place) (id string) {
	m := &reading{from: at, whole: true, asOf: x.exportedAt, changedAt: v.Time("edit_at")}
	if m.At = v.Time("create_at"); m.At == 0 {
		x.skip(malformedRecords, at)
		return ""
	}
	m.User, m.Text, m.ParentID = scrub.Person(v.Word("user")), v.Get("message").Text, root
	m.Bot = x.bots[v.Word("user")] || v.Flag("props", "from_bot") || v.Flag("props", "from_webhook")
	id = strconv.FormatInt(m.At.UTC().UnixMilli(), 10) + "-" + m.User.String()
	for _, entry := range x.reactionList(m, v, "reactions") {
		user, name := entry.Word("user"), entry.Word("emoji_name")
		if user == "" || name == "" {
			x.malformed(m)
			continue
		}
		reaction := corpus.Reaction{
			User: scrub.Person(user), Emoji: x.emoji.Fold(name), At: x.optionalTime(entry, "create_at", at), Bot: x.bots[user],
		}
		if reaction.At == m.At.Add(time.Millisecond) {
			reaction.At = 0
			x.warn("reactions whose times a migration from Slack invented, kept as untimed", at)
		}
		m.Reactions = append(m.Reactions, reaction)
	}
	if strings.HasPrefix(v.Word("type"), "system_") && len(m.Reactions) == 0 {
		x.skip(systemNotices, at)
		return id
	}
	m.ID = id
	m.flagPartialTimes()
	x.add(r, m)
	return id
}

// checkMattermostNames refuses an export in which a channel or an author has been renamed. Ids
// are made of those names, so each of their posts would stand twice.
func (j *job) checkMattermostNames(c *corpus.Corpus) error {
	type post struct {
		at   corpus.Time
		text string
	}
	type listing struct{ file, id string }
	earlier := map[post]string{}
	for i := range c.Rooms {
		if c.Rooms[i].Source != mattermost {
			continue
		}
		for _, thread := range c.Rooms[i].Threads {
			for k := range thread.Messages {
				m := &thread.Messages[k]
				earlier[post{m.At, m.Text}] = m.ID
			}
		}
	}
	readings := lists.Filter(j.readings, func(m *reading) bool { return m.room.Source == mattermost && m.Text != "" })
	listed := map[listing]bool{} // a bot can post one text in two channels at once
	for _, m := range readings {
		listed[listing{m.from.file, m.ID}] = true
	}
	for _, m := range readings {
		if id, known := earlier[post{m.At, m.Text}]; known && !listed[listing{m.from.file, id}] {
			return m.from.errorf("an earlier export has this post as %.80q, so its channel or author has been renamed, and it would "+
				"count twice; import the newest export alone, into a new file", id)
		}
		earlier[post{m.At, m.Text}] = m.ID
	}
	return nil
}
