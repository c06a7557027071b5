package playground

import (
	"strconv"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
)

// answerLife judges a thread's years. Its request, in which KNOWN is 1 or 0, is:
//
//	life WINDOW TODAY
//	thresholds NUMBER…
//	probes DAY…
//	person DAY KNOWN ACT
//
// The answer has the thread's figures as of today, and its momentum at each probe.
func answerLife(lines []line) (string, error) {
	var (
		rules  LifeRules
		today  float64
		probes []float64
		people []Person
	)
	for _, l := range lines {
		switch {
		case l.keyword == "life" && len(l.numbers) == 2:
			rules.Window = l.numbers[0]
			today = l.numbers[1]
		case l.keyword == "thresholds":
			rules.Thresholds = l.numbers
		case l.keyword == "probes":
			probes = l.numbers
		case l.keyword == "person" && l.act != "":
			people = append(people, Person{Day: l.numbers[0], Act: Act(l.act), Known: l.numbers[1] != 0})
		default:
			return "", l.unreadable()
		}
	}
	thread, opts := threadOf(people), rules.options()
	now, err := judgeLife(thread, today, &opts)
	if err != nil {
		return "", err
	}
	momenta := make([]float64, len(probes))
	for i, day := range probes {
		then, err := judgeLife(thread, day, &opts)
		if err != nil {
			return "", err
		}
		momenta[i] = then.want.Momentum
	}
	day := func(t corpus.Time) string { return number(dayOf(t)) }
	return object(
		"votes", strconv.Itoa(now.want.Votes), "momentum", number(now.want.Momentum), "momenta", list(momenta, number),
		"stance", quote(string(now.stance)), "for", list(now.For, day), "against", list(now.Against, day),
		"surges", list(now.Surges, func(s *classify.Surge) string {
			return object("began", day(s.Began), "last", day(s.Last), "people", strconv.Itoa(s.People), "p", number(s.P))
		}),
		"readings", object("momentum", now.readMomentum().encode(), "surge", now.readSurges().encode(), "stance", now.readStance().encode()),
	), nil
}

// A reading is a result, what it rests on, and the rule that gave it.
type reading struct{ result, reason, rule string }

func (r reading) encode() string {
	return object("result", quote(r.result), "reason", quote(r.reason), "rule", quote(r.rule))
}

func (j judgedLife) readMomentum() reading {
	t := j.opts.Thresholds
	halfLife := words.Count(t.HalfLifeDays, "day")
	r := reading{
		result: strconv.FormatFloat(j.want.Momentum, 'f', 1, 64),
		reason: "No one has voted yet.",
		rule: "A vote weighs 1 when it is new, and half as much every " + halfLife + ". One in the thread’s first " +
			words.Duration(j.opts.Window.Seconds()) + " starts at " + words.Decimal(t.RushWeight, 3) + ".",
	}
	if j.want.Votes > 0 {
		recent := j.want.Between(j.AsOf.Add(-seconds(float64(t.HalfLifeDays)*secondsInDay)), j.AsOf)
		r.reason = words.Count(j.want.Votes, "vote") + " in all, and " + words.Number(recent) + " in the last " + halfLife + "."
	}
	return r
}

func (j judgedLife) readSurges() reading {
	t := j.opts.Thresholds
	r := reading{
		result: "no surge",
		reason: words.Count(len(j.Latecomers), "person") + " came later than the first " + words.Duration(j.opts.Window.Seconds()) +
			", with no sharp rise on an earlier pace.",
		rule: "A surge needs " + words.Count(t.SurgePeople, "person") + " to come later, within 7 or 28 days of each other, at " +
			words.Decimal(t.SurgeRatio, 2) + " times the thread’s earlier pace, with a chance under " +
			strconv.FormatFloat(t.SurgeChance, 'f', -1, 64) + ".",
	}
	n := len(j.Surges)
	if n == 0 {
		return r
	}
	s := j.Surges[n-1]
	r.result = words.Count(n, "surge")
	r.reason = words.Agree(n, "", "In the latest, ") + words.Count(s.People, "person") + " came within " + words.Duration(s.Span) +
		", against " + words.Number(s.Before) + " in the " + words.Duration(s.BeforeSpan) + " before (" + words.Chance(s.P) + ")."
	return r
}

func (j judgedLife) readStance() reading {
	t := j.opts.Thresholds
	share := words.Percent(t.StanceShare)
	r := reading{
		result: string(j.stance),
		reason: words.Number(j.sides.For) + " for and " + words.Number(j.sides.Against) + " against, by their reactions to the opening post.",
		rule: "Contested needs " + words.Count(t.ContestedPeople, "person") + ", with at least " + words.Number(t.ContestedSide) + " and " +
			share + " on each side. Rejected needs " + words.Number(t.RejectedPeople) + " against, and under " + share + " for.",
	}
	if j.stance == "" {
		r.result = "no dispute"
	}
	return r
}
