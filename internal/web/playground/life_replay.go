package playground

import (
	"cmp"
	"math"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

// A Thread is a real thread's years, in a form that a visitor can change.
type Thread struct {
	Days   float64  `json:"days"` // its age
	People []Person `json:"people"`
	// Joined counts the votes that it took from duplicates. They are not among its people,
	// since their weight depends on when another thread opened.
	Joined int `json:"joined"`
}

// ReplayLife returns the people who came to a thread. Their times are rounded to whole days, since an exact one
// beside a comment would tell who reacted. It reports false unless they give the thread's own votes, stance and
// number of surges, as they do not where reactions are missing or have no times.
func ReplayLife(opening classify.Place, opts classify.Options) (Thread, bool) {
	found := lifeAt(opening, &opts)
	r := replayer{opening: opening, window: opts.Window.Seconds(), votes: map[corpus.Time]int{}}
	for _, at := range found.want.Times {
		r.votes[at]++
	}
	r.addReactors(opts.VoteEmoji)
	r.addMeToos()
	r.addLatecomers(found.Latecomers)
	slices.SortFunc(r.people, func(a, b Person) int {
		return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.Act, b.Act), cmp.Compare(rank(a.Known), rank(b.Known)))
	})
	t := Thread{Days: math.Ceil(found.AsOf.Since(found.Opened) / secondsInDay), People: r.people}
	for _, n := range r.votes {
		t.Joined += n
	}
	rules := LifeRulesOf(opts).options()
	again, err := judgeLife(threadOf(t.People), t.Days, &rules)
	return t, err == nil && (t.Joined == 0 || len(found.want.Duplicates) > 0) && again.want.Votes+t.Joined == found.want.Votes &&
		again.stance == found.stance && again.sides == found.sides && len(again.Surges) == len(found.Surges)
}

func rank(known bool) int {
	if known {
		return 1
	}
	return 0
}

type replayer struct {
	opening classify.Place
	window  float64
	votes   map[corpus.Time]int // those that no person has yet been found for
	people  []Person
}

// day rounds away from the end of the window, so that no one crosses it.
func (r *replayer) day(at corpus.Time) float64 {
	delay := max(at.Since(r.opening.Message.At), 0)
	if delay <= r.window {
		return math.Floor(delay / secondsInDay)
	}
	return math.Ceil(delay / secondsInDay)
}

func (r *replayer) takeVote(at corpus.Time) bool {
	if r.votes[at] == 0 {
		return false
	}
	r.votes[at]--
	return true
}

func (r *replayer) add(at corpus.Time, act Act) {
	r.people = append(r.people, Person{Day: r.day(at), Act: act})
}

func (r *replayer) addReactors(voteEmoji []string) {
	for _, own := range reactionsByPerson(r.opening.Message) {
		alone := r.opening
		alone.Message = &corpus.Message{Root: true, User: r.opening.Message.User, At: r.opening.Message.At, Reactions: own}
		_, sides := alone.Stance()
		vote := slices.IndexFunc(own, func(x corpus.Reaction) bool {
			return x.Emoji.String() == string(Vote) || slices.Contains(voteEmoji, x.Emoji.String())
		})
		voted := vote >= 0 && r.takeVote(own[vote].At)
		switch {
		case voted && sides.For > 0:
			r.add(own[vote].At, Vote)
		case voted:
			r.add(own[vote].At, MeToo)
		case sides.For > 0:
			r.add(own[0].At, Cheer)
		case sides.Against > 0:
			r.add(own[0].At, Oppose)
		}
	}
}

func reactionsByPerson(m *corpus.Message) (people [][]corpus.Reaction) {
	index := map[corpus.Name]int{}
	for _, r := range m.Reactions {
		if !r.Standing() || !r.Timed() || !m.FromAudience(&r) {
			continue
		}
		if _, seen := index[r.User]; !seen || r.User == corpus.Ghost {
			index[r.User] = len(people)
			people = append(people, nil)
		}
		people[index[r.User]] = append(people[index[r.User]], r)
	}
	return people
}

func (r *replayer) addMeToos() {
	for i := range r.opening.Thread.Messages {
		if m := &r.opening.Thread.Messages[i]; r.takeVote(m.At) {
			r.add(m.At, MeToo)
		}
	}
}

// addLatecomers marks the late reactors who were none, and adds those who came to a reply.
func (r *replayer) addLatecomers(times []corpus.Time) {
	unplaced := map[float64]int{}
	for _, at := range times {
		unplaced[r.day(at)]++
	}
	for i := range r.people {
		p := &r.people[i]
		if p.Act == MeToo || p.Day*secondsInDay <= r.window {
			continue
		}
		if p.Known = unplaced[p.Day] == 0; !p.Known {
			unplaced[p.Day]--
		}
	}
	for _, at := range times {
		if unplaced[r.day(at)] > 0 {
			unplaced[r.day(at)]--
			r.add(at, Elsewhere)
		}
	}
}
