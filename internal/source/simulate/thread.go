package simulate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
)

// thread tells a story. It has no ids until the room is numbered.
func (g *generator) thread(serial int, s story, about topic) corpus.Thread {
	subject := g.subjects[serial%len(g.subjects)]
	g.fill = strings.NewReplacer("{subject}", subject, "{Subject}", strings.ToUpper(subject[:1])+subject[1:], "{tool}", g.tool)
	opening := corpus.Message{Root: true, User: g.author(), At: g.openingTime(s), Incomplete: s.incomplete}
	t := corpus.Thread{Kind: corpus.Chat, Incomplete: s.incomplete}
	if g.chat {
		opening.Text = g.fill.Replace(chatOpenings[serial%len(chatOpenings)])
	} else {
		g.file(&t, about)
		opening.Text = g.fill.Replace(about.body)
		opening.Role = "none"
		if about.filedAs == announcement.filedAs {
			g.giveToMaintainer(&opening)
		}
		if about.filedAs == bug.filedAs {
			s.opposed = false
			s.sober = true
		}
	}
	g.react(&opening, s)
	t.Messages = g.converse(opening, s)
	if !g.chat {
		g.settle(&t, s)
	}
	return t
}

func (g *generator) openingTime(s story) corpus.Time {
	if s.timing == morning {
		return eveningBefore(ago(s.age))
	}
	// Planted lines and waves count on the time that the story gives.
	if at := g.whenAwake(ago(s.age)); at < fetched && len(s.lines)+len(s.waves) == 0 {
		return at
	}
	return ago(s.age)
}

// file gives a thread what its tracker knows of it.
func (g *generator) file(t *corpus.Thread, about topic) {
	t.Kind = about.kind
	t.Title = g.fill.Replace(about.title)
	t.Labels = about.labels
	t.State = "open"
	if t.Kind == corpus.Discussion {
		t.Category = about.filedAs
	} else {
		t.Type = about.filedAs
	}
}

// converse returns a thread's messages, in order.
func (g *generator) converse(opening corpus.Message, s story) []corpus.Message {
	messages, at := []corpus.Message{opening}, opening.At
	for i := range s.replies {
		pause := min(g.logNormal(2*g.medianDelay, 1.6), s.age/float64(2*s.replies))
		if at = g.whenAwake(later(at, pause)); at > fetched {
			break
		}
		messages = append(messages, g.reply(at, !s.outsiders && (i == min(1, s.replies/3))))
	}
	for _, l := range s.lines {
		m := g.comment(ago(l.age), l.text)
		g.giveToMaintainer(&m)
		g.takeSides(&m, l.inFavour, l.against)
		messages = append(messages, m)
	}
	for range s.meToos {
		if at := g.during(s.waves[len(s.waves)-1]); at <= fetched {
			messages = append(messages, g.comment(at, pick(g, meToos)))
		}
	}
	slices.SortStableFunc(messages[1:], func(a, b corpus.Message) int { return cmp.Compare(a.At, b.At) })
	return messages
}

func (g *generator) comment(at corpus.Time, text string) corpus.Message {
	if g.chat {
		return corpus.Message{Kind: "reply", User: g.author(), At: at, Text: text}
	}
	return corpus.Message{Kind: "comment", User: g.author(), Role: "none", At: at, Text: text}
}

func (g *generator) giveToMaintainer(m *corpus.Message) {
	m.User = pick(g, g.maintainers)
	m.Role = "member"
}

func (g *generator) reply(at corpus.Time, byMaintainer bool) corpus.Message {
	opener := openers[at.UTC().Unix()%int64(len(openers))]
	m := g.comment(at, opener+pick(g, communityReplies))
	s := story{crowd: g.crowd(0.6), timing: g.anyTiming()}
	switch {
	case g.chat:
		m.Text = pick(g, chatReplies)
	case byMaintainer:
		g.giveToMaintainer(&m)
		m.Text = opener + pick(g, maintainerReplies)
		s.opposed = g.chance(g.dissent)
	case g.chance(0.08):
		m.User = corpus.NameOf("sim-triage[bot]")
		m.Text = "This thread has been added to the triage queue."
		s.crowd = 0
	case g.chance(0.12):
		m.Text = pick(g, workarounds)
		s.crowd = g.crowd(2.5)
	}
	g.react(&m, s)
	// Nobody fights over a bland reply, so one that drew objections gets words to deserve them.
	if byMaintainer && !g.chat && lists.Count(m.Reactions, objects) >= 2 {
		m.Text = disputedReplies[at.UTC().Unix()%int64(len(disputedReplies))]
	}
	m.Text = g.fill.Replace(m.Text)
	return m
}

func objects(r corpus.Reaction) bool {
	return r.Emoji == thumbsDown || r.Emoji == corpus.NameOf("confused")
}

// settle closes a thread, or plans it.
func (g *generator) settle(t *corpus.Thread, s story) {
	end := min(later(t.Messages[len(t.Messages)-1].At, g.logNormal(day, 1.2)), fetched)
	if s.closedAge > 0 {
		end = ago(s.closedAge)
	}
	triaged := s.replies > 0 && !s.outsiders && t.Kind != corpus.Discussion
	switch {
	case !s.closed:
		t.Draft = t.Kind == corpus.Pull && s.topics == nil && g.chance(0.25)
		if triaged && g.chance(0.45) {
			t.Milestone = pick(g, []string{"Next release", "Next major release", "Backlog"})
		}
	case t.Category == question.filedAs && len(t.Messages) > 1:
		t.Answered = true
		t.AnsweredAt = end
	default:
		g.close(t, end, s)
	}
	if triaged && g.chance(0.35) {
		t.Assignees = []string{pick(g, g.maintainers).String()}
	}
	if s.locked {
		t.Locked = true
		t.LockedAt = ago(hour)
	}
}

func (g *generator) close(t *corpus.Thread, at corpus.Time, s story) {
	t.State = "closed"
	t.ClosedAt = at
	switch {
	case t.Kind == corpus.Pull:
		t.State = "merged"
	case s.duplicates > 0:
		t.StateReason = corpus.Duplicate
	case s.reason == "" && g.chance(0.15):
		t.StateReason = corpus.NotPlanned
	default:
		t.StateReason = cmp.Or(s.reason, corpus.Completed)
	}
}

// number gives threads their ids in the order of their opening, as a tracker does.
func (g *generator) number(threads []corpus.Thread) {
	order := make([]*corpus.Thread, len(threads))
	for i := range threads {
		order[i] = &threads[i]
	}
	slices.SortStableFunc(order, func(a, b *corpus.Thread) int { return cmp.Compare(a.Messages[0].At, b.Messages[0].At) })
	number, comments := 100, 0
	for _, t := range order {
		opening := &t.Messages[0]
		if t.Kind == corpus.Release {
			opening.ID = t.ID + ":release"
			continue
		}
		number++
		t.ID = g.id + "#" + strconv.Itoa(number)
		opening.ID = t.ID + ":issue"
		for i := 1; i < len(t.Messages); i++ {
			comments++
			t.Messages[i].ID = t.ID + ":c" + strconv.Itoa(comments)
			t.Messages[i].ParentID = opening.ID
		}
	}
}

// author picks from the people who write, who are few beside those who react.
func (g *generator) author() corpus.Name {
	const maintainers = 16
	return g.people[maintainers+g.IntN(len(g.people)/5)]
}
