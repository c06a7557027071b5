package walk

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shurcooL/githubv4"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/batch"
	"github.com/reactions/reactions/internal/source/github/api"
)

// searchCap is the most results that GitHub gives for one search.
const searchCap = 1000

// A threadKind holds GitHub's words for issues, or for pull requests.
type threadKind struct{ name, typeName, connection, closedStates, qualifier string }

var (
	issues = threadKind{corpus.Issue, "Issue", "issues", "CLOSED", "is:issue"}
	pulls  = threadKind{corpus.Pull, "PullRequest", "pullRequests", "CLOSED,MERGED", "is:pr"}
)

// A candidate is a thread that the frame may choose.
type candidate struct {
	number                         int
	kind                           string
	closed                         bool
	createdAt, updatedAt, closedAt corpus.Time
	upvotes                        int
	reactions                      int           // on its opening post
	newest                         []corpus.Time // the times of the last few of those
}

// A listing gathers candidates by number.
type listing map[int]candidate

// listFirst queues the reads that find the frame's candidates, less the closed
// ones where those can wait.
//
// Lists are used wherever they can serve, because a search stops at 1,000
// results and lags behind. Only a search can sort by reactions, and only for
// issues and pull requests.
func (w *walker) listFirst() {
	f := w.Frame
	if f.Mode == "" {
		return
	}
	for _, kind := range []threadKind{issues, pulls} {
		switch {
		case f.Mode == corpus.FrameRecent:
			w.listThreads(kind, "OPEN", 0, 0)
		case f.Mode == corpus.FrameTop && f.Top <= searchCap && f.MinReactions > 0:
			w.search(kind, "OPEN,"+kind.closedStates, fmt.Sprintf("reactions:>=%d", f.MinReactions), f.Top)
		default:
			w.listThreads(kind, "OPEN,"+kind.closedStates, f.Since, 0)
		}
	}
	if f.Mode == corpus.FrameRecent && !w.readsOpenFirst() {
		w.listClosed()
	}
	if w.Repo.Discussions {
		w.listDiscussions()
	}
}

// listClosed goes by update time, which neither a thread's opening nor its closing can be after.
func (w *walker) listClosed() {
	for _, kind := range []threadKind{issues, pulls} {
		w.listThreads(kind, kind.closedStates, spanStart(w.Frame, w.now), w.Frame.Limit)
		w.search(kind, kind.closedStates, "is:closed reactions:>0", searchCap)
	}
	if w.isPlainDefault() {
		w.listMerges()
	}
}

// listThreads lists the threads in some states. With since, it goes from the
// latest updated back to that time, or until it has passed a limit other than 0.
func (w *walker) listThreads(kind threadKind, states string, since corpus.Time, limit int) {
	// The order of creation does not shift while the pages are read.
	arguments := "states:[" + states + "],orderBy:{field:CREATED_AT,direction:ASC}"
	if since != 0 {
		arguments = "states:[" + states + "],orderBy:{field:UPDATED_AT,direction:DESC}"
	}
	key := fmt.Sprintf("%s %s %q", kind.connection, arguments, w.Frame.Labels)
	if len(w.Frame.Labels) > 0 {
		arguments += ",labels:$labels"
	}
	r := w.inRepository(key, kind.connection+"(first:$size,after:$after,"+arguments+")")
	if len(w.Frame.Labels) > 0 {
		var labels []githubv4.String
		for _, label := range w.Frame.Labels {
			labels = append(labels, githubv4.String(label))
		}
		r.Vars["labels"] = labels
	}
	seen := 0
	readListing(w, r, "", w.listFailed, func(t *listed) bool {
		w.found.add(candidateOf(kind.name, t))
		if seen++; limit > 0 && seen > limit {
			w.listedBackTo = max(w.listedBackTo, corpus.TimeOf(t.UpdatedAt).Add(time.Second))
			return false
		}
		return w.looksFurtherBack(t) || corpus.TimeOf(t.UpdatedAt) >= since
	})
}

func (w *walker) listDiscussions() {
	const field = "discussions(first:$size,after:$after,orderBy:{field:CREATED_AT,direction:ASC})"
	take := func(t *listedDiscussion) bool {
		c := candidateOf(corpus.Discussion, &t.listed)
		c.upvotes = t.UpvoteCount
		w.found.add(c)
		return true
	}
	if len(w.Frame.Labels) == 0 {
		readListing(w, w.inRepository("discussions", field), "", w.discussionsFailed, take)
		return
	}
	r := w.inRepository("labelled discussions", field)
	r.PerItem.Openings = 1
	readListing(w, r, "", w.discussionsFailed, func(t *labelledDiscussion) bool {
		for _, label := range t.Labels.names() {
			if slices.ContainsFunc(w.Frame.Labels, func(wanted string) bool { return strings.EqualFold(wanted, label) }) {
				take(&t.listedDiscussion)
			}
		}
		return true
	})
}

func (w *walker) discussionsFailed(err error) {
	if !errors.Is(err, api.ErrForbidden) {
		w.listFailed(err)
		return
	}
	scope := "public_repo"
	if w.Repo.Private {
		scope = "repo"
	}
	w.discussionsRefused = true
	w.notef("%s: its discussions were not read; give a classic token the %s scope, or another the permission to read discussions",
		w.Repo.Name, scope)
}

// search finds the most-reacted threads that match. Each label has a search of
// its own, since GitHub has changed what a repeated qualifier means.
//
// Search is a service of its own, which can fail or be turned off while the rest
// works. The threads in the same states are then listed, at a greater cost.
func (w *walker) search(kind threadKind, states, filter string, most int) {
	listInstead := false
	failed := func(err error) {
		// The index lags, so a hit is null for a while after its thread has gone.
		if !listInstead && !errors.Is(err, errNullRow) {
			listInstead = true
			w.notef("%s: a search failed (%v), so threads were listed instead", w.Repo.Name, err)
			w.listThreads(kind, states, w.Frame.Since, 0)
		}
	}
	query := fmt.Sprintf("repo:%s %s %s sort:reactions-desc", w.Repo.Name, kind.qualifier, filter)
	if w.Frame.Since != 0 {
		query += " updated:>=" + w.Frame.Since.UTC().Format(time.RFC3339)
	}
	var queries []string
	for _, label := range w.Frame.Labels {
		queries = append(queries, query+` label:"`+strings.ReplaceAll(label, `"`, `\"`)+`"`)
	}
	if len(queries) == 0 {
		queries = []string{query}
	}
	for _, query := range queries {
		r := batch.Read{
			Key:   "search " + query,
			Path:  []string{"search(query:$query,type:ISSUE,first:$size,after:$after)"},
			Vars:  map[string]any{"query": githubv4.String(query)},
			Items: min(most, batch.MaxPage),
		}
		seen := 0
		take := func(t *listed) bool {
			w.found.add(candidateOf(kind.name, t))
			seen++
			return seen < most
		}
		if kind == issues {
			readListing(w, r, "", failed, func(hit *issueHit) bool { return take(&hit.Thread) })
		} else {
			readListing(w, r, "", failed, func(hit *pullHit) bool { return take(&hit.Thread) })
		}
	}
}

var errNullRow = errors.New("GitHub left a gap in the list")

// readListing passes each thread of a list to take, until take returns false.
func readListing[Node any](w *walker, list batch.Read, cursor string, failed func(error), take func(*Node) bool) {
	r := list.With("after", cursorVariable(cursor))
	r.Key += " after " + strconv.Quote(cursor)
	if r.Items == 0 {
		r.Items = batch.MaxPage
	}
	r.Fixed = batch.Load{Openings: 1}
	if r.PerItem.Rows == 0 { // each item has its newest reactions
		r.PerItem = batch.Load{Openings: r.PerItem.Openings + 1, Rows: 1 + probeSize}
	}
	batch.Add(w.queue, r, func(p *page[Node], err error) {
		if err == nil && p.stuck(cursor) {
			err = errShort
		}
		if err != nil {
			failed(err)
			return
		}
		for _, node := range p.Nodes {
			if node == nil {
				failed(errNullRow)
			} else if !take(node) {
				return
			}
		}
		if p.PageInfo.HasNextPage {
			readListing(w, list, p.PageInfo.EndCursor, failed, take)
		}
	})
}

func (w *walker) listFailed(err error) {
	if !w.unlisted {
		w.problemf("%s: its threads could not all be listed: %v", w.Repo.Name, err)
	}
	w.unlisted = true
}

func candidateOf(kind string, t *listed) candidate {
	c := candidate{
		number: t.Number, kind: kind, closed: t.Closed, reactions: t.Reactions.TotalCount,
		createdAt: corpus.TimeOf(t.CreatedAt), updatedAt: corpus.TimeOf(t.UpdatedAt), closedAt: shownAt(t.ClosedAt),
	}
	for _, r := range t.Reactions.Nodes {
		if r != nil {
			c.newest = append(c.newest, corpus.TimeOf(r.CreatedAt))
		}
	}
	return c
}

func (l listing) add(c candidate) {
	if c.number > 0 {
		l[c.number] = c
	}
}

func (p *labelPage) names() []string {
	var names []string
	if p != nil {
		for _, label := range p.Nodes {
			if label != nil {
				names = append(names, label.Name)
			}
		}
	}
	slices.Sort(names)
	return names
}
