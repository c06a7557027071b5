package classify

import "github.com/reactions/reactions/corpus"

// Topics choose what [AnalyzeTopics] works out. Combine them with |. Every analysis has
// its rooms, with their totals, weeks, accounts, me-toos and duplicates.
type Topics uint16

// The topics, each with what it fills in.
const (
	OnShapes    Topics = 1 << iota // Verdicts and Twins, and each room's pace, hours and totals of shapes
	OnDialects                     // each room's Dialect
	OnVotes                        // Votes, Wanted and StillWanted
	OnSurges                       // Surges
	OnDisputes                     // Disputes, and with them the shapes
	OnActivity                     // Activity and Rising
	OnOpenings                     // Breakouts and Receptions
	OnQueue                        // Queue
	OnResponses                    // Responses, and the waits in timelines
	OnHabits                       // Backtests, and each room's Movers and MedianDelay; with them the votes and the shapes

	AllTopics = OnHabits<<1 - 1
)

func (t Topics) has(topic Topics) bool { return t&topic != 0 }

// withGrounds adds the topics that these rest on.
func (t Topics) withGrounds(method Method) Topics {
	if t.has(OnHabits) {
		t |= OnVotes
	}
	if t.has(OnHabits|OnDisputes) || (t.has(OnDialects) && method == Classic) {
		t |= OnShapes
	}
	return t
}

// A scope is how much of a room an analysis reads.
type scope struct {
	topics Topics
	// An analysis of a period ago has the room as it is today, and reads most threads for few topics or none.
	later *Room
	focus map[string]Topics // by thread ID
}

// of returns the topics for which a thread is read.
func (s *scope) of(t *corpus.Thread) Topics {
	if s.later == nil {
		return s.topics
	}
	topics := s.focus[t.ID]
	if !t.Closed() {
		topics |= whileOpen(t)
	}
	return topics & s.topics
}
