package classify

import (
	"errors"
	"time"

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
	Maintainers []string // besides authors whose role says so
	Bots        []string // besides accounts that the source marks
	Ignore      Ignore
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
		},
		Grace:     48 * time.Hour,
		ChatGrace: 4 * time.Hour,
		AskPhrases: []string{
			"can someone", "can anyone", "could someone", "could anyone", "does anyone", "anyone know",
			"can you", "could you", "please", "need help", "any ideas", "let me know", "looking for", "ptal",
		},
	}
}

// Validate reports the first setting that is out of range.
func (o Options) Validate() error {
	t := o.Thresholds
	for _, rule := range []struct {
		holds   bool
		message string
	}{
		{o.Method == Paced || o.Method == Classic, `the method must be paced or classic, not "` + string(o.Method) + `"`},
		{o.Window >= time.Second, "the window must be at least 1 second"},
		{o.Resolution > 0, "the resolution must be above 0"},
		{o.Grace >= 0 && o.ChatGrace >= 0, "a grace period cannot be negative"},
		{t.MinArrivals >= smallestBurst, "min_arrivals must be at least 4"},
		{t.Significance > 0 && t.Significance < 1, "significance must be between 0 and 1"},
		{t.SplitShare > 0 && t.SplitShare <= 0.5, "split_share must be above 0 and at most 0.5"},
		{t.SplitPeople >= 1, "split_people must be at least 1"},
		{t.ThinBaseline >= 0, "thin_baseline cannot be negative"},
		{t.MaxDarkShare >= 0 && t.MaxDarkShare < 1, "max_dark_share must be at least 0 and below 1"},
		{t.ClassicCascade > 0 && t.ClassicCascade <= t.ClassicStall && t.ClassicStall < 1,
			"classic_cascade and classic_stall must be between 0 and 1, in that order"},
	} {
		if !rule.holds {
			return errors.New(rule.message)
		}
	}
	return nil
}
