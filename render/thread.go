package render

import (
	"github.com/reactions/reactions/render/internal/chart"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
)

const (
	threadMessages   = 120
	threadFindings   = 12
	listedDuplicates = 10
)

type threadView struct {
	classify.Place
	LifeLine         chart.Chart
	Steps            []chart.LifeStep
	Untimed          int    // people whom the life line cannot place
	PlaygroundID     string // "" if the playground cannot load it
	Findings         []threadFinding
	MoreFindings     int
	Duplicates       []classify.Place
	MoreDuplicates   int
	Weighty, Others  []messageView
	Hidden, Abridged int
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
	_, err := b.writeFitted(len(view.Weighty)+len(view.Others), func(n int) page {
		view.keepInFull(n)
		return page{
			Path: b.threadPath(p.Thread), Title: report.ThreadTitle(p.Thread), Template: "thread", Section: "attention.html",
			Room: p.Room, Data: view,
		}
	})
	return err
}

// keepInFull abridges all but the first n messages. Each stays, since other pages link to it.
func (v *threadView) keepInFull(n int) {
	v.Abridged = max(len(v.Weighty)+len(v.Others)-n, 0)
	for _, messages := range [][]messageView{v.Weighty, v.Others} {
		for i := range messages {
			messages[i].Abridged = n <= 0
			n--
		}
	}
}

func (b *builder) newThreadView(p classify.Place, e threadEvidence) threadView {
	line := p.Life()
	view := threadView{Place: p, LifeLine: chart.Life(p), Steps: chart.LifeSteps(line), Untimed: line.Untimed.For + line.Untimed.Against}
	view.PlaygroundID = b.playableYears[p.Thread]
	if line.Want != nil {
		view.Duplicates = lists.Head(line.Want.Duplicates, listedDuplicates)
		view.MoreDuplicates = len(line.Want.Duplicates) - len(view.Duplicates)
	}
	told := map[*corpus.Message]bool{}
	for _, story := range e.stories[p.Thread] {
		items := lists.Head(story.Items(), threadFindings)
		view.MoreFindings += len(story.Items()) - len(items)
		for i, item := range items {
			view.Findings = append(view.Findings, threadFinding{item, i == len(items)-1 && !story.Past})
			told[item.Message] = true
		}
	}
	spare := threadMessages
	for i := range p.Thread.Messages {
		if b.threads.linked[&p.Thread.Messages[i]] {
			spare--
		}
	}
	for i := range p.Thread.Messages {
		m := &p.Thread.Messages[i]
		if !b.threads.linked[m] && !told[m] && !m.Root {
			if spare--; spare < 0 {
				view.Hidden++
				continue
			}
		}
		if shown := b.newMessageView(classify.Place{Room: p.Room, Thread: p.Thread, Message: m}, e.verdicts[m]); shown.Weighty() {
			view.Weighty = append(view.Weighty, shown)
		} else {
			view.Others = append(view.Others, shown)
		}
	}
	return view
}
