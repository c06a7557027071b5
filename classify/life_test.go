package classify_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

// crowd is n people, each with their own name, who react an hour apart.
func crowd(name, emoji string, n int, from float64) (reactions []corpus.Reaction) {
	for i := range n {
		reactions = append(reactions, reaction(fmt.Sprint(name, i), emoji, from+float64(i)*hour))
	}
	return reactions
}

func said(user, text string, delay float64) corpus.Message {
	m := comment(user, delay)
	m.Text = text
	return m
}

func with(t corpus.Thread, replies ...corpus.Message) corpus.Thread {
	t.Messages = append(t.Messages, replies...)
	return t
}

func duplicate(t corpus.Thread, of string, closed float64) corpus.Thread {
	t.State = "closed"
	t.ClosedAt = after(closed)
	t.DuplicateOf = of
	return t
}

func roomAt(age float64, threads ...corpus.Thread) corpus.Room {
	return corpus.Room{ID: "room", FetchedAt: after(age), Threads: threads}
}

func analyzeAsOf(t *testing.T, age float64, r corpus.Room) *classify.Findings {
	opts := classify.DefaultOptions()
	opts.AsOf = after(age)
	return analyze(t, &corpus.Corpus{Rooms: []corpus.Room{r}}, opts)
}

func votesByThread(f *classify.Findings) string {
	votes := map[string]int{}
	for _, w := range f.Votes {
		votes[w.Thread.ID] = w.Votes
	}
	return fmt.Sprint(votes)
}

func TestEachPersonVotesOnce(t *testing.T) {
	bot, untimed := reaction("robot", "+1", hour), reaction("untimed", "+1", 0)
	bot.Bot = true
	untimed.At = 0
	f := analyzeRooms(t, roomAt(360*day, with(
		issue("1", reaction("rushed", "+1", hour), reaction("late", "+1", 180*day), reaction("author", "+1", day), bot, untimed,
			reaction("fan", "heart", day), reaction("foe", "-1", day)),
		said("late", "+1", 300*day), said("writer", "same here", 360*day), said("author", "bump", 9*day), said("helper", "Try a restart", day),
	)))
	w := f.Wanted[0]
	if w.Votes != 4 || w.MeToos != 2 || w.Against != 1 {
		t.Errorf("%d votes, %d me-toos and %d against; want 4, 2 and 1", w.Votes, w.MeToos, w.Against)
	}
	expectNear(t, "momentum", w.Momentum, 0.1*math.Exp2(-(360*day-hour)/(180*day))+0.5+1)
}

func TestTheSettingsSayWhatIsAVote(t *testing.T) {
	opts := classify.DefaultOptions()
	opts.VoteEmoji = []string{"heart"}
	opts.MeTooPhrases = []string{"moi aussi"}
	thread := with(issue("1", reaction("a", "heart", day), reaction("b", "+1", day)), said("c", "Moi aussi !", day), said("d", "me too", day))
	if got := votesByThread(analyze(t, &corpus.Corpus{Rooms: []corpus.Room{room(thread)}}, opts)); got != "map[1:3]" {
		t.Errorf("got %s", got)
	}
}

func TestDuplicatesHandOnTheirVotes(t *testing.T) {
	planted := func() corpus.Room {
		return room(
			issue("1", crowd("a", "+1", 3, day)...),
			duplicate(issue("2", slices.Concat(crowd("a", "+1", 2, day), crowd("b", "+1", 2, day))...), "1", 10*day),
			duplicate(issue("3", crowd("c", "+1", 4, day)...), "2", 20*day),
			duplicate(issue("4", crowd("d", "+1", 1, day)...), "5", 10*day),
			duplicate(issue("5", crowd("e", "+1", 2, day)...), "4", 10*day),
			duplicate(issue("6", crowd("f", "+1", 2, day)...), "gone", 10*day),
		)
	}
	for age, want := range map[float64]string{
		30 * day: "map[1:9 4:1 5:2 6:2]", 15 * day: "map[1:5 3:4 4:1 5:2 6:2]", 5 * day: "map[1:3 2:4 3:4 4:1 5:2 6:2]",
	} {
		f := analyzeAsOf(t, age, planted())
		if got := votesByThread(f); got != want || len(f.StillWanted) > 0 {
			t.Errorf("on day %v: got %s, want %s", age/day, got, want)
		}
	}
}

func TestStances(t *testing.T) {
	for _, c := range []struct {
		inFavour, against int
		emoji             string
		want              classify.Stance
	}{
		{13, 12, "-1", classify.Contested}, {2, 85, "-1", classify.Rejected}, {0, 4, "-1", classify.Rejected}, {0, 3, "-1", ""},
		{2, 2, "-1", ""}, {3, 2, "-1", classify.Contested}, {8, 2, "-1", classify.Contested}, {9, 2, "-1", ""}, {0, 9, "confused", ""},
	} {
		thread := issue("1", slices.Concat(crowd("a", "hooray", c.inFavour, 9*day), crowd("b", c.emoji, c.against, 9*day))...)
		var got classify.Stance
		for _, d := range analyzeRooms(t, room(thread)).Stances() {
			got = d.Stance
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
	reply := comment("helper", hour)
	reply.Reactions = crowd("b", "confused", 4, day)
	if f := analyzeRooms(t, room(with(issue("1"), reply))); len(f.Stances()) != 1 || f.Stances()[0].Message.Root {
		t.Errorf("😕 on a reply gave %v", f.Stances())
	}
}

func TestASurgeNamesWhatCameJustBefore(t *testing.T) {
	word := said("owner", "We are choosing what to build.", 299*day)
	word.Role = "owner"
	f := analyzeRooms(t, roomAt(310*day, with(issue("1", append(crowd("new", "+1", 8, 300*day), reaction("old", "+1", 200*day))...), word)))
	if len(f.Surges) != 1 {
		t.Fatalf("got %d surges", len(f.Surges))
	}
	s := f.Surges[0]
	if s.People != 8 || s.Before != 1 || s.Span != 7*day || len(s.Leads) != 1 || s.Leads[0].Kind != classify.MaintainerReplied {
		t.Errorf("got %+v", s)
	}
	share := 7.0 / 187
	expectNear(t, "p", s.P, math.Pow(share, 9)+9*math.Pow(share, 8)*(1-share))
}

// eventful has one finding of each kind on its last two threads, and a year of quiet threads before them.
func eventful() corpus.Room {
	r := roomAt(310 * day)
	for i := range 120 {
		quiet := issue(fmt.Sprint("quiet", i))
		quiet.State = "closed"
		r.Threads = append(r.Threads, quiet)
	}
	young := issue("young", crowd("c", "+1", 6, 306*day)...)
	young.Messages[0].At = after(305 * day)
	r.Threads = append(r.Threads, issue("old", slices.Concat(crowd("a", "+1", 5, 306*day), crowd("b", "-1", 4, 307*day))...), young)
	return r
}

func countFindings(f *classify.Findings) string {
	return fmt.Sprint(len(f.Surges), " surge, ", len(f.Breakouts), " breakout, ", len(f.Stances()), " stance, ", len(f.Rising), " rising, ",
		len(f.Queue), " waiting")
}

func TestNoFindingRestsOnWhatWasNotSeen(t *testing.T) {
	for _, c := range []struct {
		name   string
		change func(*corpus.Room)
		want   string
	}{
		{"whole", func(*corpus.Room) {}, "1 surge, 1 breakout, 1 stance, 2 rising, 2 waiting"},
		{"incomplete", func(r *corpus.Room) {
			for i := range r.Threads {
				r.Threads[i].Incomplete = true
				r.Threads[i].Messages[0].Incomplete = true
			}
		}, "0 surge, 0 breakout, 0 stance, 1 rising, 0 waiting"},
		{"dark until the last week", func(r *corpus.Room) {
			r.Gaps = []corpus.Gap{{Start: after(-day), End: after(304 * day)}}
		}, "0 surge, 0 breakout, 0 stance, 1 rising, 1 waiting"},
		{"with no times", func(r *corpus.Room) {
			for i := range r.Threads {
				for j := range r.Threads[i].Messages[0].Reactions {
					r.Threads[i].Messages[0].Reactions[j].At = 0
				}
			}
		}, "0 surge, 0 breakout, 1 stance, 0 rising, 2 waiting"},
	} {
		r := eventful()
		c.change(&r)
		if got := countFindings(analyzeRooms(t, r)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
	if got := countFindings(analyzeAsOf(t, 304*day, eventful())); got != "0 surge, 0 breakout, 0 stance, 0 rising, 1 waiting" {
		t.Errorf("before it all: got %s", got)
	}
}

func TestAReleaseIsSetBesideEarlierOnesAtItsAge(t *testing.T) {
	release := func(id string, at float64, reactions ...corpus.Reaction) corpus.Thread {
		thread := issue(id, reactions...)
		thread.Kind = corpus.Release
		thread.Messages[0].At = after(at)
		return thread
	}
	f := analyzeRooms(t, room(
		release("v1", 0, slices.Concat(crowd("a", "hooray", 3, hour), crowd("b", "hooray", 9, 4*day))...),
		release("v2", 28*day, slices.Concat(crowd("a", "rocket", 5, 29*day), crowd("b", "-1", 1, 29*day))...),
	))
	if r := f.Receptions[0]; r.People != 6 || r.Sides.Against != 1 || r.UsualPeople != 3 || len(f.Wanted)+len(f.Queue) > 0 {
		t.Errorf("got %+v", r)
	}
}
