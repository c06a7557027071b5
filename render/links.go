package render

import (
	"cmp"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/report"
)

// slug keeps only lower-case ASCII letters and digits, with hyphens between.
func slug(name string) string {
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	joined := strings.Join(parts, "-")
	return strings.TrimSuffix(joined[:min(len(joined), 60)], "-")
}

// fileName is readable, safe on every disk, and stable from build to build.
// The hash keeps apart names that differ only in case or in what slug drops.
func fileName(kind, name string, identity ...string) string {
	return kind + "-" + strings.TrimPrefix(slug(name)+"-"+report.ShortHash(identity...), "-") + ".html"
}

func roomFile(r *classify.Room) string { return fileName("room", r.ID, r.ID) }

// roomHref leads to the room's page, or to the list of rooms if it has none.
func (b *builder) roomHref(r *classify.Room) string {
	if b.roomRank[r] >= maxRoomPages {
		return "rooms.html"
	}
	return roomFile(r)
}

// threadPath is the thread's page, or "" if it has none.
func (b *builder) threadPath(t *corpus.Thread) string { return b.threads.paths[t] }

// threadHref leads to the thread's page, or else to the original. It is "" if there is neither.
func (b *builder) threadHref(p classify.Place) string {
	if path := b.threadPath(p.Thread); path != "" {
		return path
	}
	return weburl.Clean(p.Thread.URL)
}

// messageHref is like threadHref for one message of the thread.
func (b *builder) messageHref(p classify.Place) string {
	path := b.threadPath(p.Thread)
	switch {
	case path != "" && p.Message.Root:
		return path
	case b.threads.linked[p.Message] && p.Message.Hidden == "":
		return path + "#" + messageAnchor(p.Message)
	}
	return cmp.Or(weburl.Clean(p.URL()), path)
}

func messageAnchor(m *corpus.Message) string { return "m-" + report.ShortHash(m.ID) }
