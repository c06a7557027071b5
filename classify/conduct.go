package classify

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/classify/phrase"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
	"github.com/reactions/reactions/internal/base/words"
)

const (
	quickSeconds     = 60
	quickThreads     = 3
	templatedThreads = 10
	templatedShare   = 0.8
	templateUses     = 5
	managedThreads   = 3
)

// Conduct is what an account did in threads that others opened. Chat is left out, since people there do answer in seconds.
type Conduct struct {
	Threads   int // that it wrote in
	Quick     int // of those, where its first message came within a minute of the opening
	Texts     int // its messages that have text
	Templated int // of those, how many start like at least 4 others; 0 with under 10 threads
	Managed   int // the threads that it closed, reopened, labelled, assigned or gave a milestone
	Merged    int // pull requests, its own too
}

func (c Conduct) isQuick() bool { return c.Quick >= quickThreads && 2*c.Quick >= c.Threads }

func (c Conduct) isTemplated() bool {
	return c.Templated > 0 && float64(c.Templated) >= templatedShare*float64(c.Texts)
}

// Automatic reports whether the account acts as a bot does.
func (c Conduct) Automatic() bool { return c.isQuick() || c.isTemplated() }

// Maintains reports whether the account did what takes a maintainer's rights.
func (c Conduct) Maintains() bool { return c.Merged > 0 || c.Managed >= managedThreads }

// Why says in a few words what the account's standing rests on.
func (a Account) Why() string {
	var why []string
	add := func(holds bool, text string) {
		if holds {
			why = append(why, text)
		}
	}
	c, bot := a.Conduct, a.Standing == Bot
	add(a.KnownBy == BySettings, "the settings list it")
	add(a.KnownBy == BySource && bot, "the source marks it")
	add(a.KnownBy == BySource && !bot, "it has the role")
	add(bot && c.isQuick(), "wrote within a minute in "+words.Number(c.Quick)+" of "+words.Count(c.Threads, "thread"))
	add(bot && c.isTemplated(), words.Number(c.Templated)+" of "+words.Count(c.Texts, "message")+" follow a template")
	add(!bot && c.Merged > 0, "merged "+words.Count(c.Merged, "pull request"))
	add(!bot && c.Managed >= managedThreads, "closed or triaged "+words.Count(c.Managed, "thread")+" that others opened")
	return strings.Join(why, "; ")
}

// An observation is what a room shows of one account.
type observation struct {
	Conduct
	messages, marked           int // of those, how many are marked as a bot's
	maintainerRole, hasAnyRole bool

	wroteIn, managed *corpus.Thread // the latest that were counted
	texts            []*corpus.Message
}

// isMarkedBot asks for every message, since an automatic e-mail is a bot's whoever sent it.
func (o *observation) isMarkedBot() bool { return o.marked > 0 && o.marked == o.messages }

type observations map[corpus.Name]*observation

func (o observations) of(user corpus.Name) *observation {
	seen := o[user]
	if seen == nil {
		seen = new(observation)
		o[user] = seen
	}
	return seen
}

// observeAccounts returns everyone who wrote in the room, or did something to a thread.
func (r *Room) observeAccounts() observations {
	all := observations{}
	for i := range r.Threads {
		all.readMessages(&r.Threads[i])
		all.readEvents(&r.Threads[i])
	}
	var regulars []*observation
	for _, seen := range all {
		if seen.Threads >= templatedThreads {
			regulars = append(regulars, seen)
		}
	}
	parallel.Chunks(regulars, 16, func(_ int, some []*observation) {
		for _, seen := range some {
			seen.Templated = countTemplated(seen.texts)
		}
	})
	return all
}

func (o observations) readMessages(t *corpus.Thread) {
	opening := t.Opening()
	for i := range t.Messages {
		m := &t.Messages[i]
		seen := o.of(m.User)
		seen.messages++
		seen.marked += oneIf(m.Bot)
		seen.hasAnyRole = seen.hasAnyRole || m.Role != ""
		seen.maintainerRole = seen.maintainerRole || m.HasMaintainerRole()
		if t.Kind == corpus.Chat || opening == nil || m.User == opening.User {
			continue
		}
		if seen.wroteIn != t {
			seen.wroteIn = t
			seen.Threads++
			// What is older than the opening was moved here from elsewhere.
			seen.Quick += oneIf(m.At >= opening.At && m.At.Since(opening.At) <= quickSeconds)
		}
		if m.Text != "" {
			seen.Texts++
			seen.texts = append(seen.texts, m)
		}
	}
}

func (o observations) readEvents(t *corpus.Thread) {
	opening := t.Opening()
	for _, e := range t.Events {
		switch e.Kind {
		case corpus.EventMerged:
			o.of(e.User).Merged++
		case corpus.EventClosed, corpus.EventReopened, corpus.EventLabeled, corpus.EventAssigned, corpus.EventMilestoned:
			if seen := o.of(e.User); seen.managed != t && opening != nil && e.User != opening.User {
				seen.managed = t
				seen.Managed++
			}
		}
	}
}

func countTemplated(messages []*corpus.Message) (templated int) {
	starts := make([]uint64, len(messages))
	for i, m := range messages {
		starts[i] = phrase.Start(m.Text)
	}
	slices.Sort(starts)
	for from, to := 0, 0; from < len(starts); from = to {
		for to < len(starts) && starts[to] == starts[from] {
			to++
		}
		if starts[from] != 0 && to-from >= templateUses {
			templated += to - from
		}
	}
	return templated
}
