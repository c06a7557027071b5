package sentinel

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/publish"
)

const (
	maxText       = 2000 // characters of a message that are sent
	bytesPerToken = 4
	atOnce        = 4
	// giveUpAfter failures in a row, the fault is the service's and not a message's.
	giveUpAfter = 5
)

// Options choose what is read.
type Options struct {
	Model  string
	Back   time.Duration // how far before each room's as-of time to read
	Budget int           // the most tokens to send, as estimated
	Retry  bool          // ask again where a reply did not fit the schema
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
		switch labels, replied := cache.labels[it.key]; {
		case labels != nil || (replied && !opts.Retry):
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

// person matches a mention or an e-mail address.
var person = regexp.MustCompile(`[\p{L}\p{N}._+-]*@[\p{L}\p{N}_][\p{L}\p{N}._-]*`)

func (p *Plan) gather(room *classify.Room) {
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
			if text = words.Line(person.ReplaceAllString(withoutQuotes(text), "@someone"), maxText); text != "" {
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

// A Model replies to a prompt under instructions.
type Model interface {
	Complete(ctx context.Context, instructions, prompt string) (string, error)
}

// Send asks about each message in a request of its own, so that no message can
// sway the labels of another. Each reply is cached as it comes. It returns how
// many there were, and an error unless every message had one.
func (p *Plan) Send(ctx context.Context, model Model) (replies int, err error) {
	if len(p.sending) == 0 {
		return 0, nil
	}
	file, err := p.cache.openForAdding()
	if err != nil {
		return 0, err
	}
	defer file.Close()
	var mu sync.Mutex
	var failure error
	failuresInARow := 0
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for _, it := range p.sending {
		group.Go(func() error {
			if running.Err() != nil {
				return running.Err()
			}
			reply, err := model.Complete(running, instructions(), prompt(it.text))
			mu.Lock()
			defer mu.Unlock()
			if err == nil {
				replies++
				failuresInARow = 0
				return p.cache.add(file, cacheLine{Key: it.key, LabelledBy: p.opts.Model, Labels: parseReply(reply)})
			}
			failure = err
			if failuresInARow++; failuresInARow < giveUpAfter {
				return nil
			}
			return err
		})
	}
	err = group.Wait()
	return replies, cmp.Or(ctx.Err(), err, failure)
}
