package sentinel

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/publish"
)

const (
	maxText       = 2000 // characters of a message that are sent
	bytesPerToken = 4
	// mostTries is how many runs ask about a message for which a working model has no valid reply.
	mostTries = 3
)

// Options choose what is read.
type Options struct {
	Model  string
	Back   time.Duration // how far before each room's as-of time to read
	Budget int           // the most tokens to send, as estimated
	Retry  bool          // ask again even after mostTries replies that did not fit the schema
}

// A Plan is the messages to report on, and those of them to send.
type Plan struct {
	Cached     int // messages that the model has replied to
	ToSend     int
	Tokens     int // an estimate for those to send, instructions included
	OverBudget int // new messages that wait for another run

	opts      Options
	cache     *Cache
	simulated bool
	items     []item // the newest first
	sending   []item
}

// An item is a message without its author.
type item struct {
	room    *classify.Room
	id, url string
	at      corpus.Time
	text    string
	key     string
}

// NewPlan spends the budget on the newest messages that the cache lacks.
func NewPlan(published *publish.Report, cache *Cache, opts Options) *Plan {
	p := &Plan{opts: opts, cache: cache, simulated: published.Simulated}
	for _, room := range published.Rooms {
		p.gather(room)
	}
	slices.SortStableFunc(p.items, func(a, b item) int { return cmp.Compare(b.at, a.at) })
	for _, it := range p.items {
		tokens := (len(instructions()) + len(prompt(it.text))) / bytesPerToken
		switch {
		case cache.labels[it.key] != nil || (cache.misfits[it.key] >= mostTries && !opts.Retry):
			p.Cached++
		case p.OverBudget > 0 || p.Tokens+tokens > opts.Budget:
			p.OverBudget++
		default:
			p.Tokens += tokens
			p.sending = append(p.sending, it)
		}
	}
	p.ToSend = len(p.sending)
	return p
}

// Messages returns how many messages the plan covers.
func (p *Plan) Messages() int { return len(p.items) }

func (p *Plan) gather(room *classify.Room) {
	people := newMask(room.Threads)
	for i := range room.Threads {
		thread := &room.Threads[i]
		for j := range thread.Messages {
			m := &thread.Messages[j]
			if m.Bot || m.Hidden != "" || m.At <= room.AsOf.Add(-p.opts.Back) {
				continue
			}
			text := m.Text
			if m.Root && !strings.HasPrefix(text, thread.Title) {
				text = thread.Title + "\n" + text
			}
			if text = words.Line(people.apply(withoutQuotes(text)), maxText); text != "" {
				p.items = append(p.items, item{
					room: room, id: m.ID, url: cmp.Or(m.URL, thread.URL), at: m.At, text: text, key: cacheKey(p.opts.Model, m.ID, text),
				})
			}
		}
	}
}

// withoutQuotes drops quoted lines, or each answer to a wish would count as the wish again.
func withoutQuotes(text string) string {
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.HasPrefix(line, "> ") })
	return strings.Join(lines, "\n")
}

// cacheKey covers the text, so an edited message is read again.
func cacheKey(model, id, text string) string {
	sum := sha256.Sum256([]byte(model + "\x00" + id + "\x00" + text))
	return hex.EncodeToString(sum[:16])
}
