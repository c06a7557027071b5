// Package playground is what the playground page asks of the classifier, in a
// form that can cross into WebAssembly.
package playground

import (
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

// A Room is everything that a message is judged against. Times are in seconds.
type Room struct {
	Window     float64   `json:"window"`
	Resolution float64   `json:"resolution"`
	Observed   float64   `json:"observed"`
	Thresholds []float64 `json:"thresholds"` // in the order of thresholdList
	Counts     []int     `json:"counts"`     // as classify.NewPace takes them
	// Beyond counts the message's late and untimed reactions, which a replay leaves out. Its explanation mentions the window if it has any.
	Beyond int `json:"beyond"`
}

// A Reaction has a number in place of its person, which means nothing beyond its message.
type Reaction struct {
	Delay  float64 `json:"delay"`
	Emoji  string  `json:"emoji"`
	Person int     `json:"person"`
}

// SimulatedRoom returns a room whose window is a minute. Its pace is chosen
// so that hands can make every shape: an even click every three to five seconds
// fits it, and half of its arrivals are in after about twelve.
func SimulatedRoom() Room {
	return Room{
		Window: 60, Resolution: 0.1, Observed: 60,
		Thresholds: thresholdList(classify.DefaultOptions().Thresholds),
		Counts:     []int{8, 16, 45, 83, 63, 92, 70},
	}
}

// FreshRoom returns a room with the default settings and no history.
func FreshRoom() Room {
	opts := classify.DefaultOptions()
	return roomWith(opts, classify.NewPace(opts.Window, nil))
}

func roomWith(opts classify.Options, pace classify.Pace) Room {
	return Room{
		Window: opts.Window.Seconds(), Resolution: opts.Resolution.Seconds(), Observed: opts.Window.Seconds(),
		Thresholds: thresholdList(opts.Thresholds), Counts: pace.Counts(),
	}
}

// Replay returns what gives the same verdict as v: its room, and the reactions
// that its method reads. The author's and bots' are not marked as theirs.
func Replay(v *classify.Verdict, opts classify.Options) (Room, []Reaction) {
	room := roomWith(opts, v.Pace)
	room.Beyond = v.Tail + v.Message.Tally().Untimed
	if v.Horizon < room.Window {
		room.Observed = v.Horizon - room.Resolution
	}
	var reactions []Reaction
	people := map[corpus.Name]int{}
	for i := range v.Message.Reactions {
		if r := &v.Message.Reactions[i]; v.Counts(r) {
			if _, ok := people[r.User]; !ok || r.User == corpus.Ghost {
				people[r.User] = len(reactions)
			}
			reactions = append(reactions, Reaction{r.At.Since(v.Message.At), r.Emoji.String(), people[r.User]})
		}
	}
	return room, reactions
}

func thresholdList(t classify.Thresholds) []float64 {
	return []float64{
		float64(t.MinArrivals), t.Significance, t.SplitShare, float64(t.SplitPeople),
		float64(t.ThinBaseline), t.MaxDarkShare, t.ClassicCascade, t.ClassicStall,
	}
}

func (r Room) options(method classify.Method) classify.Options {
	opts := classify.DefaultOptions()
	opts.Method, opts.Window, opts.Resolution = method, seconds(r.Window), seconds(r.Resolution)
	if list, t := r.Thresholds, &opts.Thresholds; len(list) == len(thresholdList(*t)) {
		t.MinArrivals, t.Significance, t.SplitShare, t.SplitPeople = int(list[0]), list[1], list[2], int(list[3])
		t.ThinBaseline, t.MaxDarkShare, t.ClassicCascade, t.ClassicStall = int(list[4]), list[5], list[6], list[7]
	}
	return opts
}

// seconds rounds to the corpus's microseconds, and keeps the result in range.
func seconds(s float64) time.Duration {
	const century = 100 * 365 * 86400
	return time.Duration(min(max(s, -century), century) * float64(time.Second)).Round(time.Microsecond)
}
