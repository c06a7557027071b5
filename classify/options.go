package classify

import (
	"errors"
	"time"

	"github.com/reactions/reactions/classify/phrase"
	"github.com/reactions/reactions/corpus"
)

// A Method is a way of turning arrival times into a shape.
type Method string

const (
	// Paced judges each message against its room's usual pace.
	Paced Method = "paced"
	// Classic is the published Reaction Dynamics method (Martin Kaiser, 2026).
	// It takes fading attention for a cascade, the more so the larger the count.
	Classic Method = "classic"
)

// Options configure an analysis. Start from [DefaultOptions].
type Options struct {
	Method     Method
	Window     time.Duration // later reactions are the tail: counted, never shaped
	Resolution time.Duration // of the clock that stamped the reactions
	AsOf       corpus.Time   // if set, later events are ignored
	Thresholds Thresholds

	Grace      time.Duration // how long an ask may wait before it is unanswered
	ChatGrace  time.Duration // the same in chat
	AskPhrases []string      // what makes a chat message an ask, besides a question mark

	// Accounts and labels match without regard to case.
	Maintainers []string // besides those known by their role, or by what they did
	Bots        []string // besides those that the source marks, or that act as bots do
	People      []string // never taken for bots or maintainers by what they did
	Ignore      Ignore

	// Same lists threads that are one need, by id or address. The first takes the others' votes.
	Same  [][]string
	Apart [][]string // threads that are never suggested as one need

	Areas AreaRules

	Period       time.Duration // how far back "new" reaches, and the span of rising
	VoteEmoji    []string      // what counts as a vote besides 👍, by folded name
	MeTooPhrases []string      // what a reply that only agrees is built on
	UrgentWords  []string      // in a title or label, they mark a waiting thread as urgent

	// OmitOwnReactions takes authors' reactions to their own messages out of the threads that the
	// findings point into, since a reader could else work them out as a remainder. A room's totals,
	// clock and paced dialect keep them, if at least 5 authors made any. In a private room they
	// count nowhere, and no reactor is matched with a writer, so a total of both is only a floor.
	OmitOwnReactions bool
}

// Thresholds are the cut-offs of the tests.
type Thresholds struct {
	MinArrivals    int     // with fewer, a message is forming; at least 4
	Significance   float64 // the level of the paced burst and fit tests
	SplitShare     float64 // the smaller side's least share
	SplitPeople    int     // the fewest people on each side (paced)
	ThinBaseline   int     // a baseline with fewer arrivals is thin
	MaxDarkShare   float64 // a message is unobserved if gaps cover more of its window
	ClassicCascade float64 // a mean position below this is a cascade (classic)
	ClassicStall   float64 // a mean position above this is a stall-burst (classic)

	BurstDays       int     // a burst on an older message needs no attention
	HalfLifeDays    int     // of a vote's weight in momentum
	RushWeight      float64 // of a vote within the window
	ClosedVotes     int     // the fewest votes since closing on a thread that is still wanted
	RisingPeople    int     // with fewer, a rise is not news
	SurgePeople     int     // the fewest latecomers in a surge
	SurgeRatio      float64 // how many times faster than before they must come
	SurgeChance     float64 // the level of the surge test
	BreakoutPeople  int     // the fewest people in a breakout
	BreakoutShare   float64 // the largest share of its peers that may match it
	StanceShare     float64 // rejected has a smaller share for; contested has this much on each side
	RejectedPeople  int     // the fewest against a rejected message
	ContestedSide   int     // the fewest on each side of a contested message
	ContestedPeople int     // and on the two together
	QuietDays       int     // without a maintainer's word, before a thread has gone quiet
	QuietPeople     int     // the fewest others who voted or wrote in those days
	AnsweredDays    int     // after an author answered a maintainer's question, before the thread waits again
	ChatAskDays     int     // after which an ask in chat has lapsed
}

// DefaultOptions returns the settings that docs/method.md describes.
func DefaultOptions() Options {
	return Options{
		Method:     Paced,
		Window:     48 * time.Hour,
		Resolution: time.Second,
		Thresholds: Thresholds{
			MinArrivals: 4, Significance: 0.05, SplitShare: 0.2, SplitPeople: 2,
			ThinBaseline: 100, MaxDarkShare: 0.05, ClassicCascade: 0.25, ClassicStall: 0.75,
			BurstDays: 30, HalfLifeDays: 180, RushWeight: 0.1, ClosedVotes: 2, RisingPeople: 3,
			SurgePeople: 4, SurgeRatio: 3, SurgeChance: 0.001, BreakoutPeople: 4, BreakoutShare: 0.01,
			StanceShare: 0.2, RejectedPeople: 4, ContestedSide: 2, ContestedPeople: 5, QuietDays: 90, QuietPeople: 3,
			AnsweredDays: 14, ChatAskDays: 30,
		},
		Grace:      48 * time.Hour,
		ChatGrace:  4 * time.Hour,
		AskPhrases: phrase.Requests(),

		Period:       week,
		MeTooPhrases: phrase.MeToos(),
		UrgentWords:  phrase.UrgentWords(),
	}
}

// Validate reports the first setting that is out of range.
func (o Options) Validate() error {
	const (
		longest   = 36500 // days; three times as long would overflow a duration
		days      = "must be from 1 to 36500"
		aChance   = "must be between 0 and 1"
		aMinority = "must be above 0 and at most 0.5"
		aCrowd    = "must be at least 2"
	)
	t := o.Thresholds
	for _, rule := range []struct {
		holds         bool
		setting, text string
	}{
		{o.Method == Paced || o.Method == Classic, "the method", `must be paced or classic, not "` + string(o.Method) + `"`},
		{o.Window >= time.Second, "the window", "must be at least 1 second"},
		{o.Resolution > 0, "the resolution", "must be above 0"},
		{o.Period >= time.Second && o.Period <= longest*day, "the period", "must be from 1 second to 100 years"},
		{o.Grace >= 0, "grace", "cannot be negative"},
		{o.ChatGrace >= 0, "chat_grace", "cannot be negative"},
		{t.MinArrivals >= smallestBurst, "min_arrivals", "must be at least 4"},
		{t.Significance > 0 && t.Significance < 1, "significance", aChance},
		{t.SplitShare > 0 && t.SplitShare <= 0.5, "split_share", aMinority},
		{t.SplitPeople >= 1, "split_people", "must be at least 1"},
		{t.ThinBaseline >= 0, "thin_baseline", "cannot be negative"},
		{t.MaxDarkShare >= 0 && t.MaxDarkShare < 1, "max_dark_share", "must be at least 0 and below 1"},
		{t.ClassicCascade > 0 && t.ClassicCascade < 1, "classic_cascade", aChance},
		{t.ClassicStall >= t.ClassicCascade && t.ClassicStall < 1, "classic_stall", "must be at least classic_cascade, and below 1"},
		{t.BurstDays >= 1 && t.BurstDays <= longest, "burst_days", days},
		{t.HalfLifeDays >= 1 && t.HalfLifeDays <= longest, "half_life_days", days},
		{t.RushWeight > 0 && t.RushWeight <= 1, "rush_weight", "must be above 0 and at most 1"},
		{t.ClosedVotes >= 2, "closed_votes", aCrowd},
		{t.RisingPeople >= 2, "rising_people", aCrowd},
		{t.SurgePeople >= 2, "surge_people", aCrowd},
		{t.SurgeRatio >= 1.5, "surge_ratio", "must be at least 1.5"},
		{t.SurgeChance > 0 && t.SurgeChance < 1, "surge_chance", aChance},
		{t.BreakoutPeople >= 2, "breakout_people", aCrowd},
		{t.BreakoutShare > 0 && t.BreakoutShare <= 0.5, "breakout_share", aMinority},
		{t.StanceShare > 0 && t.StanceShare <= 0.5, "stance_share", aMinority},
		{t.RejectedPeople >= 2, "rejected_people", aCrowd},
		{t.ContestedSide >= 1, "contested_side", "must be at least 1"},
		{t.ContestedPeople >= 2, "contested_people", aCrowd},
		{t.QuietDays >= 1 && t.QuietDays <= longest, "quiet_days", days},
		{t.QuietPeople >= 1, "quiet_people", "must be at least 1"},
		{t.AnsweredDays >= 1 && t.AnsweredDays <= longest, "answered_days", days},
		{t.ChatAskDays >= 1 && t.ChatAskDays <= longest, "chat_ask_days", days},
	} {
		if !rule.holds {
			return errors.New(rule.setting + " " + rule.text)
		}
	}
	return nil
}

// rules are valid options, with their lists in the forms that are quick to match.
type rules struct {
	Options
	voteEmoji []corpus.Name
	meToos    phrase.MeTooReader
	urgent    phrase.Book
}

func newRules(opts Options) (*rules, error) {
	r := &rules{
		Options:   opts,
		voteEmoji: append(names("+1"), names(opts.VoteEmoji...)...),
		meToos:    phrase.NewMeTooReader(opts.MeTooPhrases),
		urgent:    phrase.NewBook(opts.UrgentWords...),
	}
	return r, opts.Validate()
}
