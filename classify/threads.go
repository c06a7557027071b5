package classify

import (
	"maps"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
)

// threadChunk is how many threads one goroutine reads at a time.
const threadChunk = 512

// threadFindings are what a run of threads gave, in their order.
type threadFindings struct {
	histories map[*corpus.Thread]*history
	wants     []*Want
	surges    []*Surge
	disputes  []*Dispute
	queue     []Ask
	responses []response
	activity  []*Activity
}

// readThreads finds everything that rests on one thread and its duplicates.
func (r *Room) readThreads(j joins) (all threadFindings) {
	chunks := make([]threadFindings, (len(r.Threads)+threadChunk-1)/threadChunk)
	parallel.Chunks(r.Threads, threadChunk, func(chunk int, threads []corpus.Thread) {
		reader := threadReader{room: r, joins: j}
		reader.found.histories = map[*corpus.Thread]*history{}
		for i := range threads {
			reader.read(&threads[i])
		}
		chunks[chunk] = reader.found
	})
	r.histories = map[*corpus.Thread]*history{}
	for _, found := range chunks {
		maps.Copy(r.histories, found.histories)
		r.responses = append(r.responses, found.responses...)
		all.wants = append(all.wants, found.wants...)
		all.surges = append(all.surges, found.surges...)
		all.disputes = append(all.disputes, found.disputes...)
		all.queue = append(all.queue, found.queue...)
		all.activity = append(all.activity, found.activity...)
	}
	return all
}

// A threadReader reads thread after thread with the same memory.
type threadReader struct {
	room      *Room
	joins     joins
	historian historian
	people    personMap
	found     threadFindings
}

func (r *threadReader) read(t *corpus.Thread) {
	found := &r.found
	if a := newActivity(r.room, t, &r.people); a != nil {
		found.activity = append(found.activity, a)
	}
	for i := range t.Messages {
		if d := (Place{r.room, t, &t.Messages[i]}).dispute(&r.people); d != nil {
			found.disputes = append(found.disputes, d)
		}
	}
	thread := Place{r.room, t, t.Opening()}
	if thread.Message == nil {
		return
	}
	if h := r.historian.read(thread, r.joins); h != nil {
		found.histories[t] = h
		found.surges = append(found.surges, h.surges...)
		if h.want != nil {
			found.wants = append(found.wants, h.want)
		}
	}
	if !expectsAnswer(thread) {
		return
	}
	e := readExchange(thread)
	if measured, ok := measureResponse(thread, e); ok {
		found.responses = append(found.responses, measured)
	}
	if ask, ok := waiting(thread, e, &r.historian.poll, &r.people); ok {
		found.queue = append(found.queue, ask)
	}
}
