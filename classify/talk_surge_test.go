package classify_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
)

// writtenIn returns an issue in which a new person wrote at each of the times, in seconds after it opened.
func writtenIn(id string, times []float64) corpus.Thread {
	thread := issue(id)
	for i, at := range times {
		thread.Messages = append(thread.Messages, comment(fmt.Sprint("writer", i), at))
	}
	return thread
}

func steadily(random *rand.Rand, perWeek, from, to float64) (times []float64) {
	for at := from + random.ExpFloat64()*7*day/perWeek; at < to; at += random.ExpFloat64() * 7 * day / perWeek {
		times = append(times, at)
	}
	return times
}

func talkSurgesIn(t *testing.T, threads []corpus.Thread, seconds float64) []*classify.Surge {
	r := room(threads...)
	r.FetchedAt = after(seconds)
	return analyzeRooms(t, r).TalkSurges()
}

func TestSteadyWritersRarelyMakeATalkSurgeAndASuddenCrowdDoes(t *testing.T) {
	const threads, years = 60, 3
	random := rand.New(rand.NewPCG(26, 1))
	var steady, sudden []corpus.Thread
	for i := range threads {
		rate := []float64{0.1, 0.5, 2}[i%3]
		steady = append(steady, writtenIn(fmt.Sprint("steady", i), steadily(random, rate, 0, years*365*day)))
		times := append(steadily(random, 0.25, 0, 300*day), steadily(random, 10, 300*day, 307*day)...)
		sudden = append(sudden, writtenIn(fmt.Sprint("sudden", i), times))
	}
	alarms := len(talkSurgesIn(t, steady, years*365*day))
	found := lists.Count(talkSurgesIn(t, sudden, 307*day), func(s *classify.Surge) bool { return s.Last > after(300*day) })
	t.Logf("%d false episodes in %d thread-years; %d of %d crowds found", alarms, threads*years, found, threads)
	if alarms > threads*years/10 || found < threads*9/10 {
		t.Errorf("%d false episodes, and %d crowds found", alarms, found)
	}
}

func TestMaintainersAtWorkAreNoTalkSurge(t *testing.T) {
	thread := writtenIn("old", []float64{300 * day, 300*day + 1, 300*day + 2, 300*day + 3, 300*day + 4})
	if len(talkSurgesIn(t, []corpus.Thread{thread}, 301*day)) != 1 {
		t.Fatal("five new writers in a silent thread are no surge")
	}
	for i := 1; i < len(thread.Messages); i++ {
		thread.Messages[i].Role = "member"
	}
	if surges := talkSurgesIn(t, []corpus.Thread{thread}, 301*day); len(surges) > 0 {
		t.Errorf("got %+v", surges[0])
	}
}

func TestOneDeletedAccountIsNoCrowd(t *testing.T) {
	thread := writtenIn("old", []float64{300 * day, 300*day + 1, 300*day + 2, 300*day + 3, 300*day + 4})
	for i := 1; i < len(thread.Messages); i++ {
		thread.Messages[i].User = corpus.Ghost
	}
	thread.Messages = slices.Insert(thread.Messages, 1, byOwner(said("owner", "I will look into it.", day)))
	f := analyzeAsOf(t, 301*day, roomAt(301*day, thread))
	if len(f.TalkSurges()) > 0 || len(f.Queue) > 0 {
		t.Errorf("got %d surges, and the queue %+v", len(f.TalkSurges()), f.Queue)
	}
}
