package classify

import (
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
)

// threadChunk is how many threads one goroutine reads at a time.
const threadChunk = 512

func chunksOf(threads []corpus.Thread) int { return (len(threads) + threadChunk - 1) / threadChunk }

// threadFindings are what a run of threads gave, in their order.
type threadFindings struct {
	histories []*history
	wants     []*Want
	surges    []*Surge
	disputes  []*Dispute
	queue     []Ask
	responses []response
	activity  []*Activity
}

// readThreads finds everything that rests on one thread and its duplicates.
func (r *Room) readThreads(j joins) threadFindings {
	chunks := parallel.Map(r.Threads, threadChunk, func(threads []corpus.Thread) *threadFindings {
		reader := threadReader{room: r, joins: j}
		for i := range threads {
			reader.read(&threads[i])
		}
		return new(reader.found)
	})
	histories := gather(chunks, func(c *threadFindings) []*history { return c.histories })
	r.histories = make(map[*corpus.Thread]*history, len(histories))
	for _, h := range histories {
		r.histories[h.thread] = h
	}
	r.responses = gather(chunks, func(c *threadFindings) []response { return c.responses })
	return threadFindings{
		wants:    gather(chunks, func(c *threadFindings) []*Want { return c.wants }),
		surges:   gather(chunks, func(c *threadFindings) []*Surge { return c.surges }),
		disputes: gather(chunks, func(c *threadFindings) []*Dispute { return c.disputes }),
		queue:    gather(chunks, func(c *threadFindings) []Ask { return c.queue }),
		activity: gather(chunks, func(c *threadFindings) []*Activity { return c.activity }),
	}
}

// A threadReader reads thread after thread with the same memory.
type threadReader struct {
	room       *Room
	joins      joins
	poll       poll
	latecomers latecomerFinder
	people     personMap
	found      threadFindings
}

func (r *threadReader) read(t *corpus.Thread) {
	topics, found := r.room.of(t), &r.found
	if topics.has(OnActivity) {
		if a := newActivity(r.room, t, &r.people); a != nil {
			found.activity = append(found.activity, a)
		}
	}
	for i := 0; i < len(t.Messages) && topics.has(OnDisputes); i++ {
		if d := (Place{r.room, t, &t.Messages[i]}).dispute(&r.people); d != nil {
			found.disputes = append(found.disputes, d)
		}
	}
	if thread := (Place{r.room, t, t.Opening()}); thread.Message != nil {
		r.readHistory(thread, topics)
		if topics.has(OnQueue | OnResponses) {
			r.readWaits(thread, topics)
		}
	}
}

// readHistory leaves the thread's votes in the poll, if they are a topic.
func (r *threadReader) readHistory(thread Place, topics Topics) {
	h := history{thread: thread.Thread, duplicates: r.joins.duplicates[thread.Thread]}
	if topics.has(OnVotes) {
		if r.poll.take(thread, h.duplicates); !r.joins.handedOn[thread.Thread] {
			h.want = r.poll.want(thread, h.duplicates)
		}
	}
	if topics.has(OnSurges) {
		h.surges = findSurges(thread, h.duplicates, &r.latecomers)
		r.found.surges = append(r.found.surges, h.surges...)
	}
	if h.want != nil {
		r.found.wants = append(r.found.wants, h.want)
	}
	if h.want != nil || len(h.surges)+len(h.duplicates) > 0 {
		r.found.histories = append(r.found.histories, new(h))
	}
}

func (r *threadReader) readWaits(thread Place, topics Topics) {
	e := readExchange(thread)
	measured, timed := measureResponse(thread, e)
	ask, waits := reasonToWait(thread, e)
	timed, waits = timed && topics.has(OnResponses), waits && topics.has(OnQueue)
	// This comes last, since in chat it reads the thread's words.
	if (!timed && !waits) || !expectsAnswer(thread) {
		return
	}
	if timed {
		r.found.responses = append(r.found.responses, measured)
	}
	if !waits {
		return
	}
	if !topics.has(OnVotes) {
		r.poll.take(thread, r.joins.duplicates[thread.Thread])
	}
	if ask.countPeople(&r.poll) {
		ask.describe(&r.people)
		r.found.queue = append(r.found.queue, ask)
	}
}
