package importer

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/chattext"
	"github.com/reactions/reactions/internal/source/scrub"
)

var discordColumns = []string{"authorid", "author", "date", "content", "attachments", "reactions"}

func (h *header) isDiscord() bool {
	return !slices.ContainsFunc(discordColumns, func(name string) bool { return !slices.Contains(h.plain, name) })
}

var (
	// discordFileName is the exporter's default: "Server - Category - channel [id]", perhaps with dates and a part after it.
	discordFileName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:.* - )?(.*?) ?\[(\d+)\]`) })
	countedEmoji    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(.+?)\s*\((\d{1,9})\)\s*$`) })
)

// A discordTable reads DiscordChatExporter's CSV: one message a row, with no id, no replies and only counts of reactions.
type discordTable struct {
	noEnvelope
	*job
	channel *room
	order   string
	seen    map[corpus.Time]int // a message's time stands for its id, with its number among those of that time
}

// newDiscordTable keeps the room apart from the same channel's JSON or capture, whose messages it could not match.
func newDiscordTable(j *job, name string) *discordTable {
	base := path.Base(filepath.ToSlash(name))
	id, title := cmp.Or(j.Room, strings.TrimSuffix(base, path.Ext(base))), ""
	if parts := discordFileName().FindStringSubmatch(base); parts != nil {
		id, title = parts[2], channelName(parts[1])
	}
	r := j.room(discord, "csv-"+scrub.ID(id))
	r.setName(cmp.Or(title, id))
	r.Direct = r.Direct || strings.HasPrefix(base, "Direct Messages - ")
	r.InlineReplies = true
	return &discordTable{job: j, channel: r, order: j.DateOrder, seen: map[corpus.Time]int{}}
}

func (d *discordTable) row(h *header, cells []string, at place) error {
	if strings.TrimSpace(strings.Join(cells, "")) == "" {
		return nil
	}
	// Four of its columns are read as a plain table's are, with the same care over what a spreadsheet does to them.
	columns := *h
	for c, name := range map[column]string{colUser: "authorid", colMessageTime: "date", colText: "content", colEmoji: "reactions"} {
		columns.places[c] = 1 + slices.Index(h.plain, name)
	}
	r := &row{header: &columns, cells: cells, at: at}
	r.readTimes(&d.order)
	m := &reading{from: at, whole: true}
	m.User, m.UserName = scrub.Person(r.id(colUser)), r.text(colAuthor)
	if m.At = d.time(r, colMessageTime); r.err != nil {
		return r.err
	} else if m.At == 0 {
		d.skip(malformedRecords, at)
		return nil
	}
	d.seen[m.At]++
	m.ID, m.Text = fmt.Sprint(m.At.UTC().UnixMilli(), "-", d.seen[m.At]), chattext.Discord(r.text(colText), nil)
	for entry := range strings.SplitSeq(r.text(colEmoji), ",") {
		if parts := countedEmoji().FindStringSubmatch(entry); parts != nil {
			count, _ := strconv.Atoi(parts[2])
			m.addCounted(d.emoji.Fold(parts[1]), count, nil)
		} else if strings.TrimSpace(entry) != "" {
			d.malformed(m)
		}
	}
	m.thread.Incomplete = true // any other row may be its reply
	d.add(d.channel, m)
	return nil
}
