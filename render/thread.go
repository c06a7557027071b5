package render

import (
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/brief"
	"github.com/reactions/reactions/render/internal/chart"
)

const (
	threadMessages   = 120
	threadFindings   = 12
	listedDuplicates = 10
	listedPulls      = 3
	unfoldedReplies  = 5 // a thread with no more than this is shown whole
)

type threadView struct {
	classify.Place
	Brief          briefView
	Shipment       *shipmentView // nil unless it shipped, or has follow-ups
	LifeLine       chart.Chart
	Steps          []chart.LifeStep
	Untimed        int    // people whom the life line cannot place
	PlaygroundID   string // "" if the playground cannot load it
	Findings       []threadFinding
	MoreFindings   int
	Similar        []relative
	Duplicates     []classify.Place
	MoreDuplicates int

	Runs              []messageRun
	Folded            string // the messages that are only counted, in words
	LeftOut, Abridged int
}

// A messageRun is one message that is shown, or some in a row that open with a click.
type messageRun struct {
	Messages    []*messageView
	Open        bool
	First, Last corpus.Time
}

type threadFinding struct {
	report.Item
	Advise bool // it is the last of its kind, so the kind's advice follows it
}

// threadEvidence indexes the findings by what they are about.
type threadEvidence struct {
	verdicts map[*corpus.Message]*classify.Verdict
	stories  map[*corpus.Thread][]report.Story
}

func (b *builder) threadJobs() []func() error {
	chosen := b.threads.places
	b.leaveOut(len(chosen), len(chosen)+b.threads.refused, "threads with a finding have a page; the rest link to the original")
	e := threadEvidence{map[*corpus.Message]*classify.Verdict{}, map[*corpus.Thread][]report.Story{}}
	for _, v := range b.Verdicts {
		if b.threadPath(v.Thread) != "" {
			e.verdicts[v.Message] = v
		}
	}
	for _, list := range b.lists {
		for _, story := range list.Stories {
			if b.threadPath(story.Thread) != "" {
				e.stories[story.Thread] = append(e.stories[story.Thread], story)
			}
		}
	}
	return lists.Map(chosen, func(p classify.Place) func() error { return func() error { return b.threadPage(p, e) } })
}

func (b *builder) threadPage(p classify.Place, e threadEvidence) error {
	view := b.newThreadView(p, e)
	// A heavy page abridges its folded messages first. Each stays, since other pages link to it.
	messages := slices.Concat(view.messages(true), view.messages(false))
	_, err := b.writeFitted(len(messages), func(n int) page {
		view.Abridged = len(messages) - n
		for i, m := range messages {
			m.Abridged = i >= n
		}
		return page{
			Path: b.threadPath(p.Thread), Title: report.ThreadTitle(p.Thread), Template: "thread", Section: "attention.html",
			Room: p.Room, Data: view,
		}
	})
	return err
}

func (v threadView) messages(open bool) (messages []*messageView) {
	for _, run := range v.Runs {
		if run.Open == open {
			messages = append(messages, run.Messages...)
		}
	}
	return messages
}

func (b *builder) newThreadView(p classify.Place, e threadEvidence) threadView {
	line := p.Life()
	view := threadView{Place: p, LifeLine: chart.Life(p), Steps: chart.LifeSteps(line), Untimed: line.Untimed.For + line.Untimed.Against}
	view.Brief = b.newBriefView(brief.Of(b.Findings, p))
	if s := b.ShipmentOf(p.Thread); s != nil && (s.Confirmed || len(s.FollowUps) > 0) {
		view.Shipment = new(b.newShipmentView(s))
	}
	view.Similar = b.similarThreads(p)
	view.PlaygroundID = b.playableYears[p.Thread]
	if line.Want != nil {
		view.Duplicates = lists.Head(line.Want.Duplicates, listedDuplicates)
		view.MoreDuplicates = len(line.Want.Duplicates) - len(view.Duplicates)
	}
	linked := map[*corpus.Message]bool{}
	for _, story := range e.stories[p.Thread] {
		all := lists.Filter(story.Items(), func(item report.Item) bool { return item.Message.Root || item.Message.Hidden == "" })
		items := lists.Head(all, threadFindings)
		view.MoreFindings += len(all) - len(items)
		for i, item := range items {
			view.Findings = append(view.Findings, threadFinding{item, i == len(items)-1 && !story.Past})
			linked[item.Message] = true
		}
	}
	for _, quote := range view.Brief.Quotes() {
		linked[quote.Message] = true
	}
	b.addMessages(&view, e, func(m *corpus.Message) bool { return m.Root || linked[m] || b.threads.linked[m] })
	return view
}

// addMessages shows every message that a link leads to, and as many of the others as there is room for.
func (b *builder) addMessages(view *threadView, e threadEvidence, isLinked func(*corpus.Message) bool) {
	spare := threadMessages
	for i := range view.Thread.Messages {
		if isLinked(&view.Thread.Messages[i]) {
			spare--
		}
	}
	var shown []*messageView
	meToos, bots := 0, 0
	for i := range view.Thread.Messages {
		m := &view.Thread.Messages[i]
		switch p := (classify.Place{Room: view.Room, Thread: view.Thread, Message: m}); {
		case m.Hidden != "":
		case isLinked(m):
			shown = append(shown, b.newMessageView(p, e.verdicts[m]))
		case m.Bot:
			bots++
		case p.MeToo():
			meToos++
		case spare <= 0:
			view.LeftOut++
		default:
			spare--
			shown = append(shown, b.newMessageView(p, e.verdicts[m]))
		}
	}
	view.Runs = inRuns(shown)
	view.Folded = describeFolded(meToos, bots, view.Brief.Hidden)
}

func inRuns(messages []*messageView) (runs []messageRun) {
	for _, m := range messages {
		open := m.Root || m.Telling || m.Stance != "" || len(messages) <= 1+unfoldedReplies
		if open || len(runs) == 0 || runs[len(runs)-1].Open {
			runs = append(runs, messageRun{Open: open, First: m.At})
		}
		run := &runs[len(runs)-1]
		run.Messages, run.Last = append(run.Messages, m), m.At
	}
	return runs
}

func describeFolded(meToos, bots, hidden int) string {
	var parts []string
	if meToos > 0 {
		parts = append(parts, words.Number(meToos)+words.Agree(meToos, " reply that only says", " replies that only say")+" “me too”")
	}
	if bots > 0 {
		parts = append(parts, words.Number(bots)+words.Agree(bots, " message from a bot", " messages from bots"))
	}
	if hidden > 0 {
		parts = append(parts, words.Count(hidden, "message")+" that a moderator hid")
	}
	return words.List(parts)
}
