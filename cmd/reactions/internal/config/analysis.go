package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus/emoji"
)

// thresholds has the fields of [classify.Thresholds], in their order.
type thresholds struct {
	MinArrivals    int     `toml:"min_arrivals"`
	Significance   float64 `toml:"significance"`
	SplitShare     float64 `toml:"split_share"`
	SplitPeople    int     `toml:"split_people"`
	ThinBaseline   int     `toml:"thin_baseline"`
	MaxDarkShare   float64 `toml:"max_dark_share"`
	ClassicCascade float64 `toml:"classic_cascade"`
	ClassicStall   float64 `toml:"classic_stall"`

	BurstDays       int     `toml:"burst_days"`
	HalfLifeDays    int     `toml:"half_life_days"`
	RushWeight      float64 `toml:"rush_weight"`
	ClosedVotes     int     `toml:"closed_votes"`
	RisingPeople    int     `toml:"rising_people"`
	SurgePeople     int     `toml:"surge_people"`
	SurgeRatio      float64 `toml:"surge_ratio"`
	SurgeChance     float64 `toml:"surge_chance"`
	BreakoutPeople  int     `toml:"breakout_people"`
	BreakoutShare   float64 `toml:"breakout_share"`
	StanceShare     float64 `toml:"stance_share"`
	RejectedPeople  int     `toml:"rejected_people"`
	ContestedSide   int     `toml:"contested_side"`
	ContestedPeople int     `toml:"contested_people"`
	QuietDays       int     `toml:"quiet_days"`
	QuietPeople     int     `toml:"quiet_people"`
	AnsweredDays    int     `toml:"answered_days"`
	ChatAskDays     int     `toml:"chat_ask_days"`
}

type asks struct {
	Grace     Duration `toml:"grace"`
	ChatGrace Duration `toml:"chat_grace"`
	Phrases   []string `toml:"phrases"`
	Urgent    []string `toml:"urgent"`
}

type votes struct {
	Emoji []string `toml:"emoji"`
	MeToo []string `toml:"me_too"`
}

type ignore struct {
	Threads  []string `toml:"threads"`
	Labels   []string `toml:"labels"`
	Accounts []string `toml:"accounts"`
}

func (c *Config) setAnalysisDefaults() {
	o := classify.DefaultOptions()
	c.Method = string(o.Method)
	c.Window = Duration{o.Window}
	c.Period = Duration{o.Period}
	c.Thresholds = thresholds(o.Thresholds)
	c.Asks = asks{Grace: Duration{o.Grace}, ChatGrace: Duration{o.ChatGrace}, Phrases: o.AskPhrases, Urgent: o.UrgentWords}
	c.Votes = votes{MeToo: o.MeTooPhrases}
}

// Analysis returns the settings that the classifier takes.
func (c *Config) Analysis() classify.Options {
	o := classify.Options{
		Method:       classify.Method(strings.ToLower(strings.TrimSpace(c.Method))),
		Window:       c.Window.Duration,
		Period:       c.Period.Duration,
		Resolution:   classify.DefaultOptions().Resolution,
		Thresholds:   classify.Thresholds(c.Thresholds),
		Grace:        c.Asks.Grace.Duration,
		ChatGrace:    c.Asks.ChatGrace.Duration,
		AskPhrases:   c.Asks.Phrases,
		UrgentWords:  c.Asks.Urgent,
		MeTooPhrases: c.Votes.MeToo,
		Maintainers:  c.Maintainers,
		Bots:         c.Bots,
		People:       c.People,
		Ignore:       classify.Ignore(c.Ignore),
		Areas:        classify.AreaRules(c.Areas),
		Same:         threadsOf(c.Same),
		Apart:        threadsOf(c.Apart),
	}
	for _, spelling := range c.Votes.Emoji {
		o.VoteEmoji = append(o.VoteEmoji, emoji.Fold(spelling))
	}
	return o
}

func (c *Config) validateAnalysis() error {
	for _, bot := range c.Bots {
		same := func(name string) bool {
			return strings.EqualFold(strings.TrimPrefix(name, "@"), strings.TrimPrefix(bot, "@"))
		}
		if slices.ContainsFunc(c.People, same) {
			return fmt.Errorf("%.60q is under both bots and people; take it out of one", bot)
		}
	}
	if err := cmp.Or(checkThreadIDs("[ignore]", c.Ignore.Threads), c.validateGroups(), c.Areas.validate()); err != nil {
		return err
	}
	if i := slices.IndexFunc(c.Votes.Emoji, func(name string) bool { return emoji.Glyph(emoji.Fold(name)) == "" }); i >= 0 {
		return fmt.Errorf(`[votes] emoji has %.40q, which is no emoji; write one like "heart" or "🚀"`, c.Votes.Emoji[i])
	}
	return c.Analysis().Validate()
}
