package classify

import (
	"cmp"
	"sort"
	"time"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/corpus"
)

// Responses says how long the threads that outsiders opened in a room had to wait for a response:
// a reply, or a maintainer's merging or closing. It counts only the time that the room holds whole.
type Responses struct {
	Room       *Room
	Quarter    string // in which they were opened, in UTC, such as "2026-Q1"; or "all"
	Threads    int
	Reply      ResponseTime // to the first response
	Maintainer ResponseTime // to a maintainer's first; empty unless the room's roles are known and in no doubt
}

// A ResponseTime is a Kaplan–Meier estimate, so threads that closed unanswered, or
// still wait, count for as long as they waited.
type ResponseTime = stats.Survival

// A response is one thread's two waits.
type response struct {
	thread            *corpus.Thread
	opened, ready     corpus.Time
	reply, maintainer stats.Wait
}

// measureResponse returns false for a thread that is not timed, or where a gap may hide a reply.
func measureResponse(thread Place, e exchange) (response, bool) {
	room, opened := thread.Room, thread.Message.At
	if !e.fromOutside || e.ready == 0 || room.RepliesMissing || !room.Whole.Holds(opened) {
		return response{}, false
	}
	end, settled := firstClosing(thread, e.ready)
	if settled {
		e.firstReply, e.firstMaintainer = earliest(e.firstReply, end), earliest(e.firstMaintainer, end)
	}
	waitFor := func(answer corpus.Time) stats.Wait {
		return stats.Wait{Seconds: max(earliest(answer, end).Since(e.ready), 0), Answered: answer != 0 && answer <= end}
	}
	watched := earliest(e.firstReply, end)
	if room.RolesKnown {
		watched = earliest(e.firstMaintainer, end)
	}
	measured := response{thread.Thread, opened, e.ready, waitFor(e.firstReply), waitFor(e.firstMaintainer)}
	return measured, !room.mayHideReply(e.ready, watched)
}

// firstClosing returns when the watch on a thread ends, and whether a maintainer ended it by merging or closing.
func firstClosing(thread Place, ready corpus.Time) (end corpus.Time, byMaintainer bool) {
	const oneAct = 5 * time.Second // a merge and its closing are two events, which may name different accounts
	t := thread.Thread
	for _, e := range t.Events {
		if (e.Kind == corpus.EventClosed || e.Kind == corpus.EventMerged) && e.At >= ready && (end == 0 || e.At <= end.Add(oneAct)) {
			end = cmp.Or(end, e.At)
			byMaintainer = byMaintainer || thread.Room.IsMaintainer(e.User)
		}
	}
	switch {
	case end != 0:
		return end, byMaintainer
	case t.Closed():
		// Where the time of closing is unknown, the thread is taken to have been open to its last message.
		return max(ready, cmp.Or(t.ClosedAt, t.Messages[len(t.Messages)-1].At)), false
	}
	return thread.Room.AsOf, false
}

// ResponsesBetween returns the response times of the threads that were opened
// after one time and up to another. Its Quarter is empty.
func (r *Room) ResponsesBetween(after, upTo corpus.Time) Responses {
	to := sort.Search(len(r.responses), func(i int) bool { return r.responses[i].opened > upTo })
	from := sort.Search(to, func(i int) bool { return r.responses[i].opened > after })
	return r.summarizeResponses("", r.responses[from:to])
}

// responsesByQuarter returns "all", and then each quarter that has a thread and was read from its start, in order.
func (r *Room) responsesByQuarter() []Responses {
	if len(r.responses) == 0 {
		return nil
	}
	rows := []Responses{r.summarizeResponses("all", r.responses)}
	for rest := r.responses; len(rest) > 0; {
		quarter := quarterOf(rest[0].opened)
		n := sort.Search(len(rest), func(i int) bool { return quarterOf(rest[i].opened) > quarter })
		if r.Whole.All || quarter > quarterOf(r.Whole.Since-1) {
			rows = append(rows, r.summarizeResponses(Quarter(quarter).String(), rest[:n]))
		}
		rest = rest[n:]
	}
	return rows
}

// quarterOf counts quarters from year 0.
func quarterOf(t corpus.Time) int {
	year, month, _ := t.UTC().Date()
	return 4*year + (int(month)-1)/3
}

func (r *Room) summarizeResponses(quarter string, responses []response) Responses {
	row := Responses{Room: r, Quarter: quarter, Threads: len(responses)}
	waits := make([]stats.Wait, len(responses))
	for i := range responses {
		waits[i] = responses[i].reply
	}
	row.Reply = stats.KaplanMeier(waits)
	if r.RolesKnown && !r.RolesInDoubt() {
		for i := range responses {
			waits[i] = responses[i].maintainer
		}
		row.Maintainer = stats.KaplanMeier(waits)
	}
	return row
}
