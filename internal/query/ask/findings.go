package ask

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/graph"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

// This file holds the tools that list unanswered asks and shapes.

const titleWidth = 48

// placeFields start the row of most answers.
func placeFields[T report.Placed](more ...table.Field[T]) table.Fields[T] {
	return report.PlaceFields[T]("msg_id", "thread_id", "channel", "title", "url", "ts").With(more...)
}

func title(p classify.Place) string { return words.Line(graph.MessageTitle(p), titleWidth) }

// evidence is the message's link, or its id where it has none.
func evidence(p classify.Place) string { return cmp.Or(weburl.Clean(p.URL()), p.Message.ID) }

// inOrder sorts by a value of the order argument.
func inOrder[T any](order string, items []T, key func(T) (at corpus.Time, size int)) {
	slices.SortStableFunc(items, func(a, b T) int {
		aAt, aSize := key(a)
		bAt, bSize := key(b)
		switch order {
		case "oldest":
			return cmp.Compare(aAt, bAt)
		case "largest":
			return cmp.Compare(bSize, aSize)
		}
		return cmp.Compare(bAt, aAt)
	})
}

func (c *call) ghostedAsks() error {
	keep := func(a classify.Ask) bool { return c.keeps(a.Place) }
	asks := lists.Filter(c.Findings.Asks(classify.ReasonNoReply), keep)
	secondTier := lists.Filter(c.Findings.Asks(classify.ReasonNoMaintainerReply), keep)
	if c.Args["tier"] == graph.NoMaintainerReply {
		c.sayf("%s%s drew replies, but none from a maintainer%s.", words.Count(len(secondTier), "ask"), c.where(), c.posted())
		if n := len(asks); n > 0 {
			c.notef("%s no reply from anyone: see --tier %s.", words.Count(n, "other ask")+words.Agree(n, " has", " have"), graph.Unanswered)
		}
		c.notef("Maintainers are known from authors' roles, and from the maintainers list in the settings.")
		asks = secondTier
	} else {
		c.sayf("%s%s drew reactions and no reply%s.", words.Count(len(asks), "ask"), c.where(), c.posted())
		if n := len(secondTier); n > 0 {
			c.notef("%s drew replies, but none from a maintainer: see --tier %s.", words.Count(n, "other ask"), graph.NoMaintainerReply)
		}
	}
	if n := len(lists.Filter(asks, func(a classify.Ask) bool { return !a.Confident() })); n > 0 {
		c.sayf("Later talk in the room may have answered %s of them.", words.Number(n))
	}
	if n := len(lists.Filter(asks, func(a classify.Ask) bool { return a.Thread.State == "" && a.Thread.Kind != corpus.Chat })); n > 0 {
		c.sayf("The corpus does not say whether %s of them %s still open.", words.Number(n), words.Agree(n, "is", "are"))
	}
	c.notef("An ask with no reaction is not listed here. For everything that waits, ask \"who is waiting?\".")
	c.noteMissingData()
	inOrder(c.Args["order"], asks, func(a classify.Ask) (corpus.Time, int) { return a.Message.At, a.Reactions })
	fields := placeFields(report.AskFields().Only("reactions", "replies", "waited_s", "later_talk")...).
		With(table.Text("explanation", "Why it is listed, in a sentence", classify.Ask.Explanation))
	list(c, asks, fields, "reactions,waited,ask,evidence", func(a classify.Ask) []any {
		text := title(a.Place)
		if !a.Confident() {
			text += " (later talk)"
		}
		return []any{a.Reactions, words.Duration(a.Waited), text, evidence(a.Place)}
	})
	return nil
}

// A shaped is a message with a verdict, or an opposed one that lacks the times for it.
type shaped struct {
	classify.Place
	verdict *classify.Verdict
	n       int
	sides   classify.Sides
}

func (c *call) shapesLike() error {
	shapes := strings.Split(c.Args["shape"], ",")
	verdicts := lists.Filter(c.Findings.Verdicts, func(v *classify.Verdict) bool {
		return len(v.Arrivals) >= c.Args.number("min_reactions") && c.keeps(v.Place)
	})
	var found []shaped
	counts := map[classify.Shape]int{}
	for _, v := range verdicts {
		if counts[v.Shape]++; slices.Contains(shapes, string(v.Shape)) {
			found = append(found, shaped{v.Place, v, len(v.Arrivals), v.Sides})
		}
	}
	c.describeShapes(shapes, counts, len(verdicts)-counts[classify.Unobserved])
	timed := len(found)
	for _, o := range c.Findings.Opposed() {
		n := o.Sides.For + o.Sides.Against
		if slices.Contains(shapes, string(classify.Split)) && n >= c.Args.number("min_reactions") && c.keeps(o.Place) {
			found = append(found, shaped{o.Place, nil, n, o.Sides})
		}
	}
	if n := len(found) - timed; n > 0 {
		c.sayf("%s drew opposed reactions that have no times, and so no shape.", words.Count(n, "message"))
	}
	inOrder(c.Args["order"], found, func(s shaped) (corpus.Time, int) { return s.Message.At, s.n })
	list(c, found, shapedFields(), "posted,shape,n,what was seen,message,evidence", shaped.view)
	return nil
}

func (c *call) describeShapes(shapes []string, counts map[classify.Shape]int, total int) {
	if t := c.totals(); t.Shaped == 0 {
		c.sayf("%s", report.WhyNoShapes(t, c.Findings.Options))
		return
	}
	subject := words.Count(total, "shaped message") + c.where()
	if least := c.Args.number("min_reactions"); least > 0 {
		subject += " with at least " + words.Count(least, "arrival")
	}
	c.sayf("There %s %s%s.", words.Agree(total, "is", "are"), subject, c.posted())
	for _, entry := range report.ShapeGuide {
		switch n := counts[entry.Shape]; {
		case !slices.Contains(shapes, string(entry.Shape)):
		case n == 0:
			c.sayf("None has the shape “%s”.", entry.Shape)
		case entry.Shape == classify.Unobserved:
			c.sayf("Another %s %s unobserved. %s %s", words.Number(n), words.Agree(n, "is", "are"), entry.Seen, entry.NextStep)
		default:
			c.sayf("%s of them (%s) %s the shape “%s”: %s %s", words.Number(n), words.Percent(float64(n)/float64(total)),
				words.Agree(n, "has", "have"), entry.Shape, strings.ToLower(entry.Seen), entry.NextStep)
		}
	}
	listed := func(s classify.Shape) bool { return counts[s] > 0 && slices.Contains(shapes, string(s)) }
	if listed(classify.Cascade) || listed(classify.StallBurst) {
		c.sayf("A burst is a prompt to look, not proof of copying. %s", report.DescribeChance(c.Findings.Options, total))
	}
}

func shapedFields() table.Fields[shaped] {
	verdict := table.Lift(report.VerdictFields(), func(s shaped) *classify.Verdict { return s.verdict })
	fields := placeFields(table.Count("n", "Its arrivals, or the people who took a side where there are no times",
		func(s shaped) int { return s.n })).
		With(report.SidesFields("it", func(s shaped) classify.Sides { return s.sides })...).
		With(table.Text("shape", "Its shape, or opposed where there are no times", shaped.shape))
	for _, f := range verdict.Only("timing_shape", "span_s", "latency_s", "provisional", "thin_baseline", "explanation") {
		fields = append(fields, f.When(func(s shaped) bool { return s.verdict != nil }))
	}
	return fields
}

func (s shaped) shape() string {
	if s.verdict == nil {
		return graph.Opposed
	}
	return string(s.verdict.Shape)
}

func (s shaped) view() []any {
	seen := []string{words.Number(s.sides.For) + " for, " + words.Number(s.sides.Against) + " against"}
	if v := s.verdict; v != nil {
		if v.Burst.Found && v.Shape != classify.Split {
			start, end := v.BurstTimes()
			seen[0] = words.Number(v.Burst.Size) + " within " + words.Duration(max(end-start, 1)) + ", after " + words.Duration(start)
		} else if v.Shape != classify.Split {
			seen[0] = "spread over " + words.Duration(v.Span)
		}
		seen = append(seen, report.VerdictMarks(v)...)
	}
	return []any{report.Date(s.Message.At), s.shape(), s.n, strings.Join(seen, "; "), title(s.Place), evidence(s.Place)}
}
