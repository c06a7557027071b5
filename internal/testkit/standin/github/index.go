package github

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reactions/reactions/corpus"
)

// PendingReview is the Kind of a message that is served as a draft review.
const PendingReview = "pending_review"

// An index is a corpus in the shape that GitHub gives it.
type index struct {
	repos  []*repo
	nodes  map[string]*post
	linked bool // each thread knows its duplicates
}

type repo struct {
	*corpus.Room
	identity
	threads  []*post // without the releases
	releases []*post
	byNumber map[int]*post
}

// A post is a thread with its opening message, or any other message.
type post struct {
	*corpus.Message
	typeName  string
	id, url   string
	reactions []reaction
	comments  []*post // of a thread or a review; for a discussion's comment, its replies
	reviews   []*post
	replyTo   *post

	thread     *corpus.Thread // these five are set on threads alone
	repo       *repo
	number     int
	duplicates []*post
	updatedAt  corpus.Time // neither a reaction nor an event changes it, but for closing
}

type reaction struct {
	corpus.Reaction
	id string
}

func (p *post) key() string    { return p.id }
func (r reaction) key() string { return r.id }

func newIndex(c *corpus.Corpus, f *fates) *index {
	x := &index{nodes: map[string]*post{}}
	for i := range c.Rooms {
		if room := &c.Rooms[i]; strings.Contains(room.ID, "/") && !f.concealed[f.identify(room.ID).id] {
			x.addRepo(&repo{Room: room, identity: f.identify(room.ID), byNumber: map[int]*post{}})
		}
	}
	return x
}

func (x *index) addRepo(r *repo) {
	for i := range r.Threads {
		switch t := &r.Threads[i]; {
		case len(t.Messages) == 0:
		case t.Kind == corpus.Release:
			release := x.add(&t.Messages[0], "Release", fmt.Sprintf("https://github.com/%s/releases/tag/%s", r.ID, tagOf(t)))
			release.thread = t
			r.releases = append(r.releases, release)
		default:
			root := x.addThread(r, t, numberIn(t.ID, i+1))
			r.threads = append(r.threads, root)
			r.byNumber[root.number] = root
		}
	}
	x.repos = append(x.repos, r)
}

func (x *index) repo(name string) *repo {
	if at := slices.IndexFunc(x.repos, func(r *repo) bool { return strings.EqualFold(r.ID, name) }); at >= 0 {
		return x.repos[at]
	}
	return nil
}

var lastNumber = regexp.MustCompile(`\d+$`)

func numberIn(id string, otherwise int) int {
	number, _ := strconv.Atoi(lastNumber.FindString(id))
	return cmp.Or(number, otherwise)
}

func (x *index) addThread(r *repo, t *corpus.Thread, number int) *post {
	typeName := "Issue"
	folder := "issues"
	switch t.Kind {
	case corpus.Pull:
		typeName = "PullRequest"
		folder = "pull"
	case corpus.Discussion:
		typeName = "Discussion"
		folder = "discussions"
	}
	opening := cmp.Or(t.Opening(), &t.Messages[0])
	root := x.add(opening, typeName, fmt.Sprintf("https://github.com/%s/%s/%d", r.ID, folder, number))
	root.thread = t
	root.number = number
	root.repo = r
	root.updatedAt = max(opening.At, t.ClosedAt)
	byID := map[string]*post{}
	for i := range t.Messages {
		if m := &t.Messages[i]; m != opening {
			byID[m.ID] = x.addMessage(root, m, numberIn(m.ID, i), byID[m.ParentID])
			root.updatedAt = max(root.updatedAt, m.At)
		}
	}
	return root
}

func (x *index) addMessage(root *post, m *corpus.Message, number int, parent *post) *post {
	addTo := func(list *[]*post, m *corpus.Message, typeName, anchor string) *post {
		p := x.add(m, typeName, root.url+anchor+strconv.Itoa(number))
		*list = append(*list, p)
		return p
	}
	switch {
	case root.typeName == "Discussion":
		owner := root
		if parent != nil {
			owner = cmp.Or(parent.replyTo, parent)
		}
		p := addTo(&owner.comments, m, "DiscussionComment", "#discussioncomment-")
		if owner != root {
			p.replyTo = owner
		}
		return p
	case root.typeName == "PullRequest" && (m.Kind == "review" || m.Kind == PendingReview):
		return addTo(&root.reviews, m, "PullRequestReview", "#pullrequestreview-")
	case root.typeName == "PullRequest" && m.Kind == "review_comment":
		// An inline comment that belongs to no review gets an empty one, as on GitHub.
		review := parent
		if parent == nil || parent.typeName != "PullRequestReview" {
			review = addTo(&root.reviews, &corpus.Message{User: m.User, At: m.At}, "PullRequestReview", "#pullrequestreview-90000")
		}
		p := addTo(&review.comments, m, "PullRequestReviewComment", "#discussion_r")
		if parent != nil && parent.typeName == p.typeName {
			p.replyTo = parent
		}
		return p
	}
	return addTo(&root.comments, m, "IssueComment", "#issuecomment-")
}

func (x *index) add(m *corpus.Message, typeName, url string) *post {
	p := &post{Message: m, typeName: typeName, url: url, id: NodeID(url)}
	var twins map[corpus.Reaction]int // two deleted accounts can react alike in one second
	for _, r := range m.Reactions {
		if !r.Standing() {
			continue
		}
		r.At = cmp.Or(r.At, m.At)
		if r.User == corpus.Ghost {
			if twins == nil {
				twins = map[corpus.Reaction]int{}
			}
			twins[r]++
		}
		p.reactions = append(p.reactions, reaction{r, fmt.Sprint("REA_", r.User, r.Emoji, r.At, twins[r])})
	}
	slices.SortStableFunc(p.reactions, func(a, b reaction) int { return cmp.Compare(a.At, b.At) })
	x.nodes[p.id] = p
	return p
}

// NodeID returns the id of the thread or message with a permalink. An injector
// can look for it in a request's body.
func NodeID(url string) string {
	return "N_" + base64.RawURLEncoding.EncodeToString([]byte(strings.TrimPrefix(url, "https://github.com/")+"."))
}
