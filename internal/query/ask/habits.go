package ask

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/graph"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

// This file holds the tools that describe a room's habits: first moves and emoji.

// A mover is one person's first moves in one room.
type mover struct {
	classify.Mover
	name   string
	shaped int               // the room's shaped messages
	latest *classify.Verdict // the last on which they were first
}

func (c *call) shapedIn(room *classify.Room) []*classify.Verdict {
	return lists.Filter(room.Verdicts, func(v *classify.Verdict) bool { return v.Shaped() && c.keeps(v.Place) })
}

func (c *call) bellwether() error {
	var movers []mover
	directory := graph.NewDirectory(c.Findings.Rooms)
	people := map[corpus.Name]bool{}
	total := 0
	for _, room := range c.rooms {
		verdicts := c.shapedIn(room)
		latest := map[corpus.Name]*classify.Verdict{}
		for _, v := range verdicts {
			if old := latest[v.FirstMover()]; old == nil || v.Message.At > old.Message.At {
				latest[v.FirstMover()] = v
			}
		}
		for _, m := range classify.FirstMovers(verdicts) {
			movers = append(movers, mover{m, directory.Name(m.Person), len(verdicts), latest[m.Person]})
			people[m.Person] = true
		}
		total += len(verdicts)
	}
	// Anecdotes go last so that a limit cuts them first. Within each part nobody is ranked.
	slices.SortStableFunc(movers, func(a, b mover) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) })
	regulars := lists.Filter(movers, func(m mover) bool { return !m.Anecdote() })
	movers = slices.Concat(regulars, lists.Filter(movers, mover.Anecdote))

	if t := c.totals(); t.Shaped == 0 {
		c.sayf("%s", report.WhyNoShapes(t, c.Findings.Options))
	} else {
		c.sayf("%s reacted first on the %s%s%s.", words.Count(len(people), "person"), words.Count(total, "shaped message"), c.where(), c.posted())
	}
	if len(movers) > 0 {
		if len(regulars) == 0 {
			c.sayf("Nobody was first often enough for a pattern: every row is an anecdote.")
		}
		c.sayf("“Followed” is the share of later arrivals that used the same emoji. " +
			"It means something only where it is well above “by chance”, which is what shuffled order would give.")
		c.notef("The list is in alphabetical order, with anecdotes (fewer than 5 occasions) last. It is not a ranking.")
	}
	list(c, movers, moverFields(), "person,room,first on,followed,by chance,note,evidence", func(m mover) []any {
		note := ""
		if m.Anecdote() {
			note = "anecdote"
		}
		return []any{
			m.name, report.RoomTitle(m.latest.Room), words.Number(m.Occasions) + " of " + words.Number(m.shaped),
			words.Percent(m.FollowRate), words.Percent(m.ChanceRate), note, evidence(m.latest.Place),
		}
	})
	return nil
}

func moverFields() table.Fields[mover] {
	latest := table.Lift(placeFields[classify.Place](), func(m mover) classify.Place { return m.latest.Place })
	return table.Fields[mover]{
		table.Text("person", "The account", func(m mover) string { return m.Person.String() }),
		table.Text("name", "Its display name", func(m mover) string { return m.name }),
		latest.Named("channel"),
		table.Count("occasions", "The shaped messages on which it was first", func(m mover) int { return m.Occasions }),
		table.Count("shaped_messages", "All the room's shaped messages", func(m mover) int { return m.shaped }),
		table.Share("follow_rate", "Of the later arrivals, those with the same emoji", func(m mover) float64 { return m.FollowRate }),
		table.Share("chance_rate", "What a shuffled order would give", func(m mover) float64 { return m.ChanceRate }),
		table.Boolean("anecdote", "The occasions are too few to mean much", mover.Anecdote),
	}.With(latest.Only("msg_id", "url")...)
}

const (
	emojiShown       = 6
	roomsCompared    = 4
	differencesShown = 3
)

func (c *call) roomDialect() error {
	f, err := c.narrowed()
	if err != nil {
		return err
	}
	busiest := map[*classify.Room]*classify.Activity{}
	for _, a := range f.Activity {
		if old := busiest[a.Room]; old == nil || a.Reactions > old.Reactions {
			busiest[a.Room] = a
		}
	}
	rooms := lists.Filter(f.Rooms, func(room *classify.Room) bool {
		return room.Dialect.Reactions > 0 && (f != c.Findings || c.chosen[room])
	})
	slices.SortStableFunc(rooms, func(a, b *classify.Room) int { return cmp.Compare(b.Dialect.Reactions, a.Dialect.Reactions) })
	total := 0
	for _, room := range rooms {
		total += room.Dialect.Reactions
	}
	c.sayf("There %s %s on messages%s%s.", words.Agree(total, "is", "are"), words.Count(total, "reaction"), c.where(), c.posted())
	if f.Options.Method == classify.Classic {
		c.sayf("The classic method counts only the reactions to shaped messages, within the window.")
	}
	ample := lists.Filter(rooms, func(room *classify.Room) bool { return !room.Dialect.Thin() })
	compared := ample[:min(len(ample), roomsCompared)]
	for i, a := range compared {
		for _, b := range compared[i+1:] {
			c.sayf("%s", compare(a, b))
		}
	}
	if thin := len(rooms) - len(ample); thin > 0 && len(rooms) > 1 {
		c.sayf("%s %s %s to compare.", words.Count(thin, "room"), words.Agree(thin, "has", "have"), classify.TooLittleData)
	}
	if len(ample) > roomsCompared {
		c.notef("Only the %d busiest rooms are compared; name others with --room.", roomsCompared)
	}
	list(c, rooms, dialectFields(busiest), "room,reactions,threads,most used,evidence", func(room *classify.Room) []any {
		d := room.Dialect
		used := lists.Map(lists.Head(d.Emoji, emojiShown), func(u classify.Usage) string {
			return report.EmojiLabel(u.Emoji) + " " + words.Percent(u.Share)
		})
		return []any{report.RoomTitle(room), d.Reactions, d.Threads, strings.Join(used, ", "), evidence(busiest[room].Place)}
	})
	return nil
}

// dialectFields give each room's busiest thread as its evidence.
func dialectFields(busiest map[*classify.Room]*classify.Activity) table.Fields[*classify.Room] {
	type row = *classify.Room
	thread := table.Lift(placeFields[classify.Place](), func(r row) classify.Place { return busiest[r].Place })
	return thread.Only("channel").With(
		table.Count("reactions", "The room's standing reactions", func(r row) int { return r.Dialect.Reactions }),
		table.Count("threads", "The threads that have any", func(r row) int { return r.Dialect.Threads }),
		table.Boolean("too_little_data", "Those are too few to compare", func(r row) bool { return r.Dialect.Thin() }),
		table.Object("emoji", "The reactions, by emoji", byEmoji(func(u classify.Usage) int { return u.Count })),
		table.Object("shares", "Their shares, by emoji", byEmoji(func(u classify.Usage) float64 { return u.Share })),
	).With(thread.Only("thread_id", "url")...)
}

func byEmoji[N any](figure func(classify.Usage) N) func(*classify.Room) map[string]N {
	return func(room *classify.Room) map[string]N {
		figures := map[string]N{}
		for _, u := range room.Dialect.Emoji {
			figures[u.Emoji.String()] = figure(u)
		}
		return figures
	}
}

// narrowed analyses afresh the messages of the call's period, threads and topic,
// so that a dialect's intervals are right for them.
func (c *call) narrowed() (*classify.Findings, error) {
	if c.Args["period"] == "" && c.Args["about"] == "" && c.filter.describe() == "" {
		return c.Findings, nil
	}
	var part corpus.Corpus
	for _, room := range c.rooms {
		kept := *room.Room
		kept.Threads = nil
		for i := range room.Threads {
			t := room.Threads[i]
			t.Messages = lists.Filter(t.Messages, func(m corpus.Message) bool {
				return c.keeps(classify.Place{Room: room, Thread: &room.Threads[i], Message: &m})
			})
			kept.Threads = append(kept.Threads, t)
		}
		part.Rooms = append(part.Rooms, kept)
	}
	return classify.Analyze(&part, c.Findings.Options)
}

func compare(a, b *classify.Room) string {
	pair := report.RoomTitle(a) + " beside " + report.RoomTitle(b) + ": "
	differences := lists.Filter(classify.CompareDialects(a.Dialect, b.Dialect), func(d classify.Difference) bool {
		return d.Evidence != classify.NoDifference
	})
	if len(differences) == 0 {
		return pair + string(classify.NoDifference) + "."
	}
	text := pair + strings.Join(lists.Map(differences[:min(len(differences), differencesShown)], func(d classify.Difference) string {
		shares := words.Percent(d.A.Share) + " against " + words.Percent(d.B.Share)
		return report.EmojiLabel(d.A.Emoji) + " " + shares + " (" + string(d.Evidence) + ")"
	}), ", ") + "."
	if report.FramesDiffer(a, b) {
		text += " Their threads were chosen in different ways."
	}
	return text
}
