package github

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/corpus"
)

func stamp(t corpus.Time) string { return t.UTC().Format(time.RFC3339) }

func (e *execution) root() *object {
	return &object{"Query", func(field string, args arguments) any {
		switch field {
		case "rateLimit":
			if e.quota.limit == 0 {
				return nil
			}
			return record("RateLimit", fields{
				"cost": e.query.points(), "nodeCount": e.query.nodes, "limit": e.quota.limit, "used": e.quota.used,
				"remaining": e.quota.remaining(), "resetAt": stamp(corpus.TimeOf(e.quota.reset)),
			})
		case "repository":
			name := args.text("owner") + "/" + args.text("name")
			if r := e.repoNamed(name); r != nil {
				return e.repository(r)
			}
			return notFound("a Repository with the name '%s'", name)
		case "node":
			return e.node(args.text("id"))
		case "nodes":
			nodes := []any{}
			for _, id := range args.strings("ids") {
				nodes = append(nodes, e.node(id))
			}
			return nodes
		case "__type":
			return e.introspect(args.text("name"))
		case "search":
			return e.search(args)
		}
		return e.mutate(field, args)
	}}
}

func (e *execution) node(id string) any {
	if p := e.index.nodes[id]; p != nil {
		return e.post(p)
	}
	return notFound("a node with the global id of '%s'", id)
}

func (e *execution) repository(r *repo) *object {
	return &object{"Repository", func(field string, args arguments) any {
		switch field {
		case "issueOrPullRequest", "discussion":
			if t := r.byNumber[args.number("number")]; t != nil && (t.typeName == "Discussion") == (field == "discussion") {
				return e.post(t)
			}
			return notFound("a thread with the number of %d", args.number("number"))
		case "issues":
			return e.threads(r, "Issue", args)
		case "pullRequests":
			return e.threads(r, "PullRequest", args)
		case "discussions":
			return e.threads(r, "Discussion", args)
		case "releases":
			return e.releases(r, args)
		case "isPrivate":
			return r.Private
		}
		return e.postingField(r, field, args)
	}}
}

func (e *execution) threads(r *repo, typeName string, args arguments) *object {
	states := args.strings("states")
	labels := args.strings("labels")
	threads := slices.DeleteFunc(slices.Clone(r.threads), func(t *post) bool {
		return t.typeName != typeName || (states != nil && !slices.Contains(states, t.state())) ||
			(labels != nil && !slices.ContainsFunc(labels, t.hasLabel))
	})
	order := args.object("orderBy")
	slices.SortStableFunc(threads, func(a, b *post) int {
		if order.text("field") == "UPDATED_AT" {
			return cmp.Compare(a.updatedAt, b.updatedAt)
		}
		return cmp.Compare(a.At, b.At)
	})
	if order.text("direction") == "DESC" {
		slices.Reverse(threads)
	}
	return connection(typeName+"Connection", threads, args, e.post)
}

func (p *post) state() string {
	if p.Kind == PendingReview {
		return "PENDING"
	}
	if p.thread != nil {
		return strings.ToUpper(cmp.Or(p.thread.State, "open"))
	}
	if p.Kind == "review" && p.Text == "" {
		return "APPROVED"
	}
	return "COMMENTED"
}

func (p *post) hasLabel(name string) bool {
	return slices.ContainsFunc(p.thread.Labels, func(label string) bool { return strings.EqualFold(label, name) })
}

func (e *execution) post(p *post) *object {
	if p == nil {
		return nil
	}
	return &object{p.typeName, func(field string, args arguments) any {
		switch field {
		case "id":
			return p.id
		case "url":
			return p.url
		case "body":
			return p.Text
		case "createdAt", "publishedAt", "submittedAt":
			return stamp(p.At)
		case "state":
			return p.state()
		case "author":
			if e.fault == ForbiddenAuthor {
				e.fault = None
				return forbidden
			}
			return actor(p.User, p.Bot)
		case "viewerDidAuthor":
			return p.User.String() == Viewer
		case "authorAssociation":
			return e.association(p)
		case "isMinimized":
			return p.Hidden != ""
		case "minimizedReason":
			if p.Hidden == "" {
				return nil
			}
			return p.Hidden
		case "replyTo":
			return e.post(p.replyTo)
		case "comments", "replies":
			return e.messages(p.comments, args)
		case "reviews":
			return e.messages(p.reviews, args)
		case "reactions":
			return e.reactions(p, args)
		case "reactionGroups":
			return reactionGroups(p)
		}
		return e.threadField(p, field, args)
	}}
}

func (e *execution) threadField(p *post, field string, args arguments) any {
	t := p.thread
	switch field {
	case "number":
		return p.number
	case "title":
		return t.Title
	case "updatedAt":
		return stamp(p.updatedAt)
	case "closed":
		return t.Closed()
	case "closedAt":
		if t.ClosedAt == 0 {
			return nil
		}
		return stamp(t.ClosedAt)
	case "merged":
		return t.State == "merged"
	case "mergedBy":
		if at := slices.IndexFunc(t.Events, func(e corpus.Event) bool { return e.Kind == corpus.EventMerged }); at >= 0 {
			return actor(t.Events[at].User, false)
		}
		return nil
	case "locked":
		return t.Locked
	case "answerChosenAt":
		if !t.Answered && t.AnsweredAt == 0 {
			return nil
		}
		return stamp(cmp.Or(t.AnsweredAt, p.updatedAt))
	case "labels":
		return names("Label", "name", t.Labels, args)
	case "timelineItems":
		return e.timeline(p, args)
	case "upvoteCount":
		return t.Upvotes
	}
	return e.planningField(p, field, args)
}

func (e *execution) messages(posts []*post, args arguments) *object {
	if e.fault == ShrunkMessages && args["first"] != nil && len(posts) > 0 {
		posts = posts[:len(posts)-1]
	}
	return connectionWith("IssueCommentConnection", posts, args, e.quirks.counts(len(posts)), "nodes", func(p *post) *object {
		if e.fault == NullRow && p == posts[0] {
			return nil
		}
		if e.fault == ForbiddenRow && p == posts[0] {
			return forbiddenObject
		}
		return e.post(p)
	})
}

// actor gives a deleted account as null, and a bot without its suffix.
func actor(user corpus.Name, bot bool) *object {
	switch login, suffixed := strings.CutSuffix(user.String(), "[bot]"); {
	case user == corpus.Ghost || login == "":
		return nil
	case bot || suffixed:
		return record("Bot", fields{"login": login})
	default:
		return record("User", fields{"login": login})
	}
}
