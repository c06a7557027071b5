package classify

import (
	"cmp"
	"sort"
	"strconv"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/corpus"
)

// Responses says how long the threads that outsiders opened in a room had to wait.
type Responses struct {
	Room       *Room
	Quarter    string // in which they were opened, in UTC, such as "2026-Q1"; or "all"
	Threads    int
	Reply      ResponseTime // to the first reply
	Maintainer ResponseTime // to a maintainer's first; empty unless the room's roles are known and in no doubt
}

// A ResponseTime is a Kaplan–Meier estimate, so threads that closed unanswered, or
// still wait, count for as long as they waited.
type ResponseTime = stats.Survival

// A response is one thread's two waits.
type response struct {
	opened            corpus.Time
	reply, maintainer stats.Wait
}

// measureResponse returns false where a gap may hide a reply.
func measureResponse(thread Place, e exchange) (response, bool) {
	t, opened, end := thread.Thread, thread.Message.At, thread.Room.AsOf
	if t.Closed() {
		// Where the time of closing is unknown, the thread is taken to have been open to its last message.
		end = max(opened, cmp.Or(t.ClosedAt, t.Messages[len(t.Messages)-1].At))
	}
	waitFor := func(answer corpus.Time) stats.Wait {
		return stats.Wait{Seconds: max(earliest(answer, end).Since(opened), 0), Answered: answer != 0 && answer <= end}
	}
	watched := earliest(e.firstReply, end)
	if thread.Room.RolesKnown {
		watched = earliest(e.firstMaintainer, end)
	}
	return response{opened, waitFor(e.firstReply), waitFor(e.firstMaintainer)}, !thread.Room.mayHideReply(opened, watched)
}

// ResponsesBetween returns the response times of the threads that were opened
// after one time and up to another. Its Quarter is empty.
func (r *Room) ResponsesBetween(after, upTo corpus.Time) Responses {
	to := sort.Search(len(r.responses), func(i int) bool { return r.responses[i].opened > upTo })
	from := sort.Search(to, func(i int) bool { return r.responses[i].opened > after })
	return r.summarizeResponses("", r.responses[from:to])
}

// responsesByQuarter returns "all", and then each quarter that has a thread, in order.
func (r *Room) responsesByQuarter() []Responses {
	if len(r.responses) == 0 {
		return nil
	}
	rows := []Responses{r.summarizeResponses("all", r.responses)}
	for rest := r.responses; len(rest) > 0; {
		quarter := quarterOf(rest[0].opened)
		n := sort.Search(len(rest), func(i int) bool { return quarterOf(rest[i].opened) > quarter })
		rows = append(rows, r.summarizeResponses(strconv.Itoa(quarter/4)+"-Q"+strconv.Itoa(quarter%4+1), rest[:n]))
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
	if r.RolesKnown && !r.rolesInDoubt() {
		for i := range responses {
			waits[i] = responses[i].maintainer
		}
		row.Maintainer = stats.KaplanMeier(waits)
	}
	return row
}
