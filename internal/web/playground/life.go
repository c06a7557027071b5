package playground

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

const (
	secondsInDay = 86400
	meTooText    = "me too"
)

// An Act is what one person did in a thread.
type Act string

// The acts. The first three are reactions to the opening post, and are named for their emoji.
const (
	Vote      Act = "+1"
	Oppose    Act = "-1"
	Cheer     Act = "heart" // for it, and no vote
	MeToo     Act = "metoo" // a vote, and no side
	Elsewhere Act = "reply" // a reaction to a reply
)

// A Person comes to a thread once, some days after it opened.
type Person struct {
	Day   float64 `json:"day"`
	Act   Act     `json:"act"`
	Known bool    `json:"known,omitempty"` // had reacted in the thread before, and so adds nothing to a surge
}

// LifeRules are the settings that a thread's years are judged by.
type LifeRules struct {
	Window     float64   `json:"window"`     // seconds
	Thresholds []float64 `json:"thresholds"` // in the order of LifeRulesOf
}

// LifeRulesOf returns the options that bear on a thread's years.
func LifeRulesOf(opts classify.Options) LifeRules {
	t := opts.Thresholds
	return LifeRules{opts.Window.Seconds(), []float64{
		float64(t.HalfLifeDays), t.RushWeight, float64(t.SurgePeople), t.SurgeRatio, t.SurgeChance,
		t.StanceShare, float64(t.RejectedPeople), float64(t.ContestedSide), float64(t.ContestedPeople),
	}}
}

func (r LifeRules) options() classify.Options {
	opts := classify.DefaultOptions()
	opts.Window = seconds(r.Window)
	// Each probe of the momentum indexes these lists anew, and the scene needs only one phrase.
	opts.MeTooPhrases = []string{meTooText}
	opts.UrgentWords = []string{}
	if list, t := r.Thresholds, &opts.Thresholds; len(list) == len(LifeRulesOf(opts).Thresholds) {
		t.HalfLifeDays = int(list[0])
		t.RushWeight = list[1]
		t.SurgePeople = int(list[2])
		t.SurgeRatio = list[3]
		t.SurgeChance = list[4]
		t.StanceShare = list[5]
		t.RejectedPeople = int(list[6])
		t.ContestedSide = int(list[7])
		t.ContestedPeople = int(list[8])
	}
	return opts
}

func onDay(day float64) corpus.Time {
	return corpus.UnixMicro(0).Add(seconds(max(day, 0) * secondsInDay))
}

func dayOf(t corpus.Time) float64 { return t.Since(onDay(0)) / secondsInDay }

// threadOf returns an issue with one reply from its first moment, to which the people came.
func threadOf(people []Person) *corpus.Thread {
	author, glance := corpus.NameOf("author"), corpus.NameOf("eyes")
	opening := corpus.Message{Root: true, User: author, At: onDay(0)}
	reply := corpus.Message{User: author, At: onDay(0)}
	var known []corpus.Reaction
	var meToos []corpus.Message
	for i, p := range slices.SortedStableFunc(slices.Values(people), func(a, b Person) int { return cmp.Compare(a.Day, b.Day) }) {
		name, at := corpus.NameOf(strconv.Itoa(i)), onDay(p.Day)
		if p.Known {
			known = append(known, corpus.Reaction{User: name, Emoji: glance, At: reply.At})
		}
		switch p.Act {
		case MeToo:
			meToos = append(meToos, corpus.Message{User: name, At: at, Text: meTooText})
		case Elsewhere:
			reply.Reactions = append(reply.Reactions, corpus.Reaction{User: name, Emoji: glance, At: at})
		default:
			opening.Reactions = append(opening.Reactions, corpus.Reaction{User: name, Emoji: corpus.NameOf(string(p.Act)), At: at})
		}
	}
	reply.Reactions = append(known, reply.Reactions...)
	return &corpus.Thread{Kind: corpus.Issue, State: "open", Messages: append([]corpus.Message{opening, reply}, meToos...)}
}

// A judgedLife is a thread as it stood on one day.
type judgedLife struct {
	classify.Life
	want   classify.Want
	stance classify.Stance
	sides  classify.Sides
	opts   *classify.Options
}

func judgeLife(thread *corpus.Thread, day float64, opts *classify.Options) (judgedLife, error) {
	// The opening post must be older than the as-of time, if only by an instant.
	place, err := classify.JudgeLife(thread, max(onDay(day), onDay(0).Add(time.Microsecond)), *opts)
	if err != nil {
		return judgedLife{}, err
	}
	return lifeAt(place, opts), nil
}

func lifeAt(opening classify.Place, opts *classify.Options) judgedLife {
	j := judgedLife{Life: opening.Life(), opts: opts}
	j.stance, j.sides = opening.Stance()
	if j.Want != nil {
		j.want = *j.Want
	}
	return j
}
