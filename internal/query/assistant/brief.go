package assistant

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/needs/similar"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/brief"
	"github.com/reactions/reactions/internal/report/table"
	"github.com/reactions/reactions/internal/web/markdown"
)

// mostRelated is how many threads of each relation a brief lists.
const mostRelated = 10

type briefArgs struct {
	Thread string `json:"thread" jsonschema:"A thread_id such as owner/repo#12, the thread's link, or its number"`
}

type briefAnswer struct {
	header
	Thread   json.RawMessage `json:"thread" jsonschema:"One row: the thread, and where it stands"`
	Findings json.RawMessage `json:"findings" jsonschema:"The lists that it is in"`
	Quotes   json.RawMessage `json:"quotes" jsonschema:"The few replies that matter most, in their authors' words"`
	Related  json.RawMessage `json:"related" jsonschema:"Its original, duplicates, pull requests, follow-ups and similar threads"`
}

func briefTool() tool[briefArgs, briefAnswer] {
	return tool[briefArgs, briefAnswer]{
		name: "thread_brief", title: "Brief on one thread",
		about: "One thread in short: where it stands, its votes, its opening post, a maintainer's latest word, the strongest objection, " +
			"the most endorsed replies, and related and similar threads. It quotes a few replies, and is not the whole discussion.",
		lists: map[string][]table.Column{
			"thread": columnsOf(threadTable(nil)), "findings": columnsOf(findingsTable(nil)),
			"quotes": columnsOf(quotesTable(brief.Brief{})), "related": columnsOf(relatedTable(nil, nil)),
		},
		answer: (*call).brief,
	}
}

func (c *call) brief(args briefArgs) (briefAnswer, error) {
	place, err := findThread(c.Findings, args.Thread)
	if err != nil {
		return briefAnswer{}, err
	}
	b := brief.Of(c.Findings, place)
	if b.Thread.Incomplete {
		c.note("This thread could not be read whole, so replies and votes may be missing.")
	}
	if b.Room.Totals.Reactions == 0 {
		c.note("The data holds no reactions for this room, so the only votes are written ones, and no reply shows as endorsed.")
	}
	answer := briefAnswer{
		Thread: c.writeAll(threadTable(c.Findings, b)), Findings: c.writeAll(findingsTable(c.findingsOf(b))),
		Quotes: c.writeAll(quotesTable(b)), Related: c.writeAll(relatedTable(c.Findings, c.relatedTo(b))),
	}
	answer.header = c.header
	return answer, nil
}

// findThread gives the same error for a thread that is withheld as for one that never was.
func findThread(f *classify.Findings, name string) (classify.Place, error) {
	name = strings.TrimSpace(name)
	link, _, _ := strings.Cut(name, "#")
	same := func(id string) bool { return id != "" && strings.EqualFold(id, name) }
	var found []classify.Place
	for _, room := range f.Rooms {
		for i := range room.Threads {
			t := &room.Threads[i]
			if len(t.Messages) == 0 {
				continue
			}
			p := classify.Place{Room: room, Thread: t, Message: &t.Messages[0]}
			if t.ID == name {
				return p, nil
			}
			number := report.ThreadNumber(t)
			if slices.ContainsFunc([]string{t.ID, t.URL, number, strings.TrimPrefix(number, "#")}, same) ||
				slices.ContainsFunc(t.FormerIDs, same) || (link != "" && t.URL == link) {
				found = append(found, p)
			}
		}
	}
	switch len(found) {
	case 0:
		return classify.Place{}, fmt.Errorf("the data has no thread %.100q, though its source may; give a thread_id from search or a table", name)
	case 1:
		return found[0], nil
	}
	ids := lists.Map(lists.Head(found, mostRelated), func(p classify.Place) string { return plain(p.Thread.ID) })
	return classify.Place{}, fmt.Errorf("%.100q fits several threads, such as %s; give one of their ids", name, words.List(ids))
}

func threadTable(f *classify.Findings, briefs ...brief.Brief) report.DataTable {
	type row = brief.Brief
	takesVotes := func(b row) bool { return b.TakesVotes }
	return listOf(briefs, report.ThreadFields[row]("labels", "type", "milestone", "opened", "closed_at").With(
		standingField[row](f),
		table.Text("state", "How its source describes it", row.Standing).OrNull(),
		table.Count("votes", "People who voted for it, or for its original if it is a duplicate",
			func(b row) int { return b.Votes }).When(takesVotes),
		table.Count("against", "People against its opening post", func(b row) int { return b.Against }).When(takesVotes),
		table.Count("messages", "All its messages", func(b row) int { return len(b.Thread.Messages) }),
		table.Count("me_toos", "Those that only agree, such as “+1”", func(b row) int { return b.MeToos }),
		table.Text("opening", "The start of its opening post; […] stands for code or a quotation",
			func(b row) string { return markdown.OwnWords(similar.OpeningText(b.Place)) }).OrNull(),
	))
}

func (c *call) findingsOf(b brief.Brief) (items []report.Item) {
	for _, list := range report.Find(c.Findings) {
		if i := slices.IndexFunc(list.Stories, func(s report.Story) bool { return s.Thread == b.Thread }); i >= 0 {
			items = append(items, list.Stories[i].Item)
		}
	}
	return items
}

func findingsTable(items []report.Item) report.DataTable {
	fields := table.Lift(report.ListsTable.Fields.Only("kind", "new", "finding", "explanation"), func(i report.Item) any { return i })
	return listOf(items, fields)
}

type quote struct {
	brief.Quote
	role string
}

func quotesTable(b brief.Brief) report.DataTable {
	var quotes []quote
	if b.Maintainer != nil {
		quotes = append(quotes, quote{*b.Maintainer, "maintainer"})
	}
	if b.Objection != nil {
		quotes = append(quotes, quote{*b.Objection, "objection"})
	}
	for _, q := range b.Endorsed {
		quotes = append(quotes, quote{q, "endorsed"})
	}
	return listOf(quotes, slices.Concat(table.Fields[quote]{
		table.Text("role", "maintainer (the latest word from one), objection or endorsed", func(q quote) string { return q.role }),
		table.Text("text", "Its author's words; […] stands for what is left out. Empty where the data holds no text",
			func(q quote) string { return q.Text }).OrNull(),
		table.Boolean("by_maintainer", "A maintainer wrote it", quote.ByMaintainer),
	}, report.SidesFields("it", func(q quote) classify.Sides { return q.Sides }), report.PlaceFields[quote]("ts", "url")))
}

type relative struct {
	classify.Place
	relation string
}

func (c *call) relatedTo(b brief.Brief) (related []relative) {
	add := func(relation string, places ...classify.Place) {
		if len(places) > mostRelated {
			c.note(fmt.Sprintf("Of %s related threads of the sort “%s”, %d are listed.", words.Number(len(places)), relation, mostRelated))
		}
		for _, p := range lists.Head(places, mostRelated) {
			if !slices.ContainsFunc(related, func(r relative) bool { return r.Thread == p.Thread }) {
				related = append(related, relative{p, relation})
			}
		}
	}
	if b.Original != nil {
		add("original", *b.Original)
	} else if want := b.Want(); want != nil {
		add("duplicate", want.Duplicates...)
	}
	add("pull", b.Pulls...)
	for _, s := range c.Shipments() {
		if s.Thread == b.Thread {
			add("follow_up", lists.Map(s.FollowUps, classify.FollowUp.Where)...)
		}
	}
	add("similar", lists.Map(similar.Of(c.Findings).To(b.Thread), similar.Match.Where)...)
	return related
}

func relatedTable(f *classify.Findings, related []relative) report.DataTable {
	return listOf(related, slices.Concat(table.Fields[relative]{
		table.Text("relation", "original, duplicate, pull (it refers to the thread), follow_up, or similar (by its words alone)",
			func(r relative) string { return r.relation }),
	}, report.PlaceFields[relative]("thread_id", "title", "url"), table.Fields[relative]{
		standingField[relative](f),
		table.Count("votes", "People who voted for it; empty if none did, or if its original holds them",
			func(r relative) int { return r.Want().Votes }).When(func(r relative) bool { return r.Want() != nil }),
	}))
}
