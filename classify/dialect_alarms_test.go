package classify

import (
	"math/rand/v2"
	"testing"

	"github.com/reactions/reactions/corpus"
)

// drawDialect gives 👎 its share of a room's reactions, all of them in one thread in five.
func drawDialect(random *rand.Rand, threads int, share float64) Dialect {
	var tally emojiTally
	up, down := corpus.NameOf("+1"), corpus.NameOf("-1")
	for range threads {
		disputed := random.IntN(5) == 0
		for range 1 + int(2*random.ExpFloat64()) {
			if disputed && random.Float64() < 5*share {
				tally.add(down, 1)
			} else {
				tally.add(up, 1)
			}
		}
		tally.endThread()
	}
	return tally.dialect()
}

func TestEqualRoomsSeldomDifferWhateverTheirSizes(t *testing.T) {
	const rooms = 400
	random := rand.New(rand.NewPCG(17, 1))
	for _, threads := range [][2]int{{10, 1000}, {15, 15}, {60, 1000}} {
		for _, share := range []float64{0.001, 0.01, 0.05, 0.15} {
			alarms := 0
			for range rooms {
				a, b := drawDialect(random, threads[0], share), drawDialect(random, threads[1], share)
				alarms += oneIf(CompareDialects(a, b)[0].Evidence == Established)
			}
			t.Logf("%v threads, share %g: %d of %d", threads, share, alarms, rooms)
			if alarms > rooms*7/100 { // 5%, and the noise of so few rooms
				t.Errorf("%v threads, share %g: %d false alarms in %d", threads, share, alarms, rooms)
			}
		}
	}
}
