package walk

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/batch"
)

// A messageList is one connection of messages, such as an issue's comments.
type messageList[Node poster] struct {
	owner, ownerType, field string
	// expected is its length, as counted in an earlier reply. GitHub has been
	// seen to cut lists short and shrink their own counts to match.
	expected *count
	openings int // for each message
	take     func(*Node)
}

type poster interface{ nodeID() string }

func (p post) nodeID() string { return p.ID }

func (w *walker) readComments(t *thread, threadType string, n *count) {
	readList(w, t, messageList[comment]{t.node, threadType, "comments", t.doubt(n, "comment"), 1, func(c *comment) {
		w.addMessage(t, &c.post, t.child(c, "c", "comment"))
	}})
}

func (w *walker) readReviews(t *thread, n *count) {
	n = t.doubt(n, "review")
	if _, lacking := w.respell[reviewType]["IsMinimized"]; lacking {
		take := func(review *reviewNode) { w.takeReview(t, &hideableReview{reviewNode: *review}) }
		readList(w, t, messageList[reviewNode]{t.node, pulls.typeName, "reviews", n, 2, take})
		return
	}
	take := func(review *hideableReview) { w.takeReview(t, review) }
	readList(w, t, messageList[hideableReview]{t.node, pulls.typeName, "reviews", n, 2, take})
}

func (w *walker) takeReview(t *thread, review *hideableReview) {
	if review.State == "PENDING" {
		return // a draft, which only the token's owner can see
	}
	// GitHub wraps each inline reply in an empty review, which nobody wrote.
	if review.State != "COMMENTED" || review.Body != "" || review.Reactions == nil || review.Reactions.TotalCount > 0 {
		m := t.child(&comment{review.post, review.moderation}, "v", "review")
		m.At = shownAt(review.SubmittedAt)
		w.addMessage(t, &review.post, m)
	}
	take := func(c *reviewCommentNode) {
		m := t.child(&c.comment, "r", "review_comment")
		m.At = shownAt(c.PublishedAt)
		if c.ReplyTo != nil && anchorPattern.MatchString(c.ReplyTo.URL) {
			m.ParentID = messageID(t.head.ID, "r", c.ReplyTo.URL, "")
		}
		w.addMessage(t, &c.post, m)
	}
	readList(w, t, messageList[reviewCommentNode]{review.ID, reviewType, "comments", review.Comments, 1, take})
}

func (w *walker) readDiscussionComments(t *thread, n *count) {
	n = t.doubt(n, "comment")
	readList(w, t, messageList[discussionCommentNode]{t.node, "Discussion", "comments", n, 2, func(c *discussionCommentNode) {
		top := t.child(&c.comment, "c", "comment")
		w.addMessage(t, &c.post, top)
		readList(w, t, messageList[comment]{c.ID, "DiscussionComment", "replies", c.Replies, 1, func(c *comment) {
			reply := t.child(c, "c", "reply")
			reply.ParentID = top.ID
			w.addMessage(t, &c.post, reply)
		}})
	}})
}

// doubt withholds a count of zero that would delete known messages of a kind,
// so that the list itself is read.
func (t *thread) doubt(n *count, kind string) *count {
	if n != nil && n.TotalCount == 0 && t.old != nil &&
		slices.ContainsFunc(t.old.Messages, func(m corpus.Message) bool { return strings.HasPrefix(m.Kind, kind) }) {
		return nil
	}
	return n
}

func (t *thread) child(c *comment, letter, kind string) corpus.Message {
	m := corpus.Message{ID: messageID(t.head.ID, letter, c.URL, c.ID), ParentID: t.head.ID + openingSuffix, Kind: kind}
	if c.IsMinimized {
		// The reason is free text, and the enum that sets it spells "off-topic" as "OFF_TOPIC".
		m.Hidden = cmp.Or(strings.ReplaceAll(strings.ToLower(c.MinimizedReason), "_", "-"), "hidden")
	}
	return m
}

// shownAt is when a draft was published, since nobody could react before that.
func shownAt(published *time.Time) corpus.Time {
	if published == nil {
		return 0
	}
	return corpus.TimeOf(*published)
}

func readList[Node poster](w *walker, t *thread, list messageList[Node]) {
	if list.expected != nil && list.expected.TotalCount == 0 {
		return
	}
	t.openLists++
	(&listReading[Node]{messageList: list, w: w, t: t, attempt: 1}).readFrom("")
}

// A listReading is one attempt at a list. If the first comes up short, a second
// starts again, and its own count is believed. So are its rows if they are the
// first's, since GitHub may count messages that it lists to nobody.
type listReading[Node poster] struct {
	messageList[Node]
	w       *walker
	t       *thread
	attempt int
	nodes   []*Node
	seen    map[string]bool
	total   int
	before  map[string]bool // what the first attempt saw
	damaged bool            // a row was null, or a count shrank, so the request may have been too large
}

func (l *listReading[Node]) readFrom(cursor string) {
	if cursor == "" {
		l.nodes = nil
		l.before = l.seen
		l.seen = map[string]bool{}
		l.total = cmp.Or(l.expected, &count{}).TotalCount
	}
	key := fmt.Sprintf("%s %s attempt %d after %q", l.field, l.owner, l.attempt, cursor)
	r := inNode(key, l.owner, l.ownerType, l.field+"(first:$size,after:$after)").With("after", cursorVariable(cursor))
	r.Items = max(1, l.total-len(l.nodes))
	if l.attempt > 1 && l.damaged {
		r.Among = 1
	}
	r.Fixed = batch.Load{Openings: 1}
	r.PerItem = batch.Load{Openings: l.openings, Rows: 1 + probeSize}
	read(l.w, l.t, r, func(p *countedPage[Node], err error) {
		if err != nil {
			l.finish(err)
			return
		}
		for _, node := range p.Nodes {
			if node != nil && (*node).nodeID() != "" && !l.seen[(*node).nodeID()] {
				l.seen[(*node).nodeID()] = true
				l.nodes = append(l.nodes, node)
			}
		}
		l.damaged = l.damaged || p.TotalCount < l.total || slices.Contains(p.Nodes, nil)
		if l.total = max(l.total, p.TotalCount); l.attempt > 1 {
			l.total = p.TotalCount
		}
		switch stuck := p.stuck(cursor); {
		case !stuck && p.PageInfo.HasNextPage:
			l.readFrom(p.PageInfo.EndCursor)
		case !stuck && len(l.nodes) >= l.total:
			l.finish(nil)
		case l.attempt == 1:
			l.attempt++
			l.readFrom("")
		case !stuck && !l.damaged && maps.Equal(l.before, l.seen):
			l.w.miscounted++
			l.finish(nil)
		default:
			l.finish(errShort)
		}
	})
}

func (l *listReading[Node]) finish(err error) {
	for _, node := range l.nodes {
		l.take(node)
	}
	if l.t.err = cmp.Or(l.t.err, err); err == nil {
		l.t.openLists--
	}
}

// addMessage completes m from a post, and sets about its reactions.
func (w *walker) addMessage(t *thread, p *post, m corpus.Message) {
	m.URL = p.URL
	m.Text = p.Body
	m.Mentions = mentionsIn(p.Body)
	m.At = max(m.At, corpus.TimeOf(p.CreatedAt))
	m.Role = strings.ToLower(p.AuthorAssociation)
	m.User, m.Bot = p.Author.name()
	added := &message{Message: m, node: p.ID}
	if at, ok := t.known[m.ID]; ok {
		added.old = &t.old.Messages[at]
	}
	t.messages = append(t.messages, added)
	w.startReactions(t, added, p.Reactions)
}

// name returns the corpus's name for an account, which is nil if it was deleted.
func (a *actor) name() (name corpus.Name, isBot bool) {
	switch {
	case a == nil || a.Login == "":
		return corpus.Ghost, false
	case a.Kind == "Bot":
		return botName(a.Login), true
	}
	return corpus.NameOf(a.Login), false
}

// botName adds the suffix that REST and the website show, and GraphQL omits.
func botName(login string) corpus.Name {
	return corpus.NameOf(strings.TrimSuffix(login, "[bot]") + "[bot]")
}

var (
	codePattern    = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	mentionPattern = regexp.MustCompile(`(?:^|[^\w/@.])@([A-Za-z0-9][\w-]*)(/?)`)
)

// mentionsIn returns the logins that a Markdown text calls on, without those in
// code, in addresses, or that name a team or a package.
func mentionsIn(text string) []string {
	if !strings.Contains(text, "@") {
		return nil
	}
	var logins []string
	for _, match := range mentionPattern.FindAllStringSubmatch(codePattern.ReplaceAllString(text, " "), -1) {
		if match[2] == "" && !slices.Contains(logins, match[1]) {
			logins = append(logins, match[1])
		}
	}
	return logins
}
