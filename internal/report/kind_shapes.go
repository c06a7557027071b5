package report

import (
	"fmt"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
)

var messages = DataTable{"messages", "every message past forming, with the numbers behind its shape", messagesTable}

var splits = &Kind{
	ID: "splits", Title: "Splits", Question: Disagree, Shown: 2, Method: "shapes", Table: messages,
	About:    "Messages that divided those who reacted first, but too few people, or too briefly, to be contested.",
	NextStep: GuideTo(classify.Split).NextStep,
	Tool:     "shapes_like",
	Asked: []Phrases{{
		Only: string(classify.Split),
		Sure: []string{
			`(room|team) disagree(s|d)?( with itself)?`, `(split|opposed|opposing|conflicting) (votes?|opinions?|reactions|decisions?)`,
			`(votes?|opinions?|reactions) … split`, `(both )?(👍|\+1|thumbs up) and ({against}|down)`,
		},
		Hints: []string{`splits?`},
	}},

	headline: counted("thread", "divided its first readers"),
	items:    splitItems,
}

var bursts = &Kind{
	ID: "bursts", Title: "Unusual bursts", Question: Timing, Shown: 2, Method: "shapes", Table: messages,
	About:    "Recent cascades and stall-bursts that the room’s working hours do not explain.",
	NextStep: "Treat a burst as a prompt to look: a shared link makes one too.",
	Tool:     "shapes_like",
	Asked: []Phrases{
		{
			Only: string(classify.StallBurst),
			Sure: []string{
				`stall(ed)?[ _-]?(and |then )?bursts?`, `(late|delayed) bursts?`, `(broke|break|breaks) the (ice|silence)`,
				`{quiet} … (then|followed by|before) … (burst|rush|flood|flurry|bl[eo]w up|took off|pil(ed?|ing)[ -](on|in)|{at once})`,
				`(burst|rush|flood|flurry|once) … after … {quiet}`, `{group} … (hesitat\w+|h[eo]ld back)`,
			},
			Hints: []string{`stall(s|ed)?`, `hesita\w+`, `(long |awkward )?silences?`},
		},
		{
			Only: string(classify.Cascade),
			Sure: []string{
				`(jump\w* on the )?bandwagon(s|ing)?( effect)?`, `social proof`, `pil(e|ed|es|ing)[ -]?(ons?|in)`,
				`group-?think`, `herd(ing| behaviou?r| mentality)`,
				`dog-?pil\w+`, `rubber[ -]stamp\w*`, `{react} ({at once}|immediately|right away|straight away|instantly)`,
				`follow(ed)? the (crowd|herd|leader)`, `(show|list|which|any) … cascades`,
			},
			Hints: []string{`cascad(e|es|ed|ing)`, `snowball(ed|s)?`, `herds?`, `(early|quick) bursts?`},
		},
		{Only: string(classify.Cascade + "," + classify.StallBurst), Hints: []string{`(unusual )?burst(s|y)?`, `waves?`}},
	},

	headline: counted("thread", "drew an unusual burst"),
	items:    burstItems,
	note: func(f *classify.Findings) string {
		recent := lists.Count(f.Verdicts, func(v *classify.Verdict) bool { return v.Shaped() && isRecent(v, f) })
		return fmt.Sprintf("From the last %d days. %s", burstDays(f), DescribeChance(f.Options, recent))
	},
}

// hasStance matters because a stance outranks a shape: a burst of 👎 is not agreement.
func hasStance(p classify.Place) bool {
	stance, _ := p.Stance()
	return stance != ""
}

func verdictItem(v *classify.Verdict) Item {
	return Item{
		Place: v.Place, Label: string(v.Shape), People: len(v.Arrivals), Marks: VerdictMarks(v), Evidence: v,
		Since: v.LastArrival(), Changed: v.LastArrival(), reason: v.Explanation, step: GuideTo(v.Shape).NextStep,
	}
}

func splitItems(f *classify.Findings) []Item {
	isSplit := func(v *classify.Verdict) bool { return v.Shape == classify.Split }
	items := lists.Map(NewestFirst(lists.Filter(f.Verdicts, isSplit)), verdictItem)
	for _, o := range f.Opposed() {
		items = append(items, Item{
			Place: o.Place, Label: "opposed", People: o.Sides.For + o.Sides.Against, Marks: []string{"no times"}, Evidence: o,
			Since: o.Message.At, Changed: o.Message.At, reason: func() string { return describeSides(o.Sides) + "." },
		})
	}
	for i := range items {
		item := &items[i]
		item.Notable = !hasStance(item.Place)
		item.Past = item.Thread.Closed() && !item.New()
	}
	return items
}

func burstDays(f *classify.Findings) int {
	return max(f.Options.Thresholds.BurstDays, int(f.Options.Period/day))
}

func isRecent(v *classify.Verdict, f *classify.Findings) bool {
	return age(v.Place) < (time.Duration(burstDays(f)) * day).Seconds()
}

func burstItems(f *classify.Findings) []Item {
	return lists.Map(NewestFirst(lists.Filter(f.Verdicts, IsBurst)), func(v *classify.Verdict) Item {
		item := verdictItem(v)
		item.Notable = isRecent(v, f) && !v.WorkingHours && !v.Announcement() && !hasStance(v.Place)
		return item
	})
}
