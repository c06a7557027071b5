package batch

// A Load is what a request asks of GitHub.
type Load struct {
	Openings int // connections that it could open, by which points are charged
	Rows     int // a rough measure of the time that it takes
}

// fullLoad is the most that one request asks. Points are openings divided by
// 100 and rounded, so 149 is the most that one point buys.
var fullLoad = Load{Openings: 149, Rows: 2500}

func (l Load) plus(other Load, times int) Load {
	return Load{l.Openings + other.Openings*times, l.Rows + other.Rows*times}
}

func (l Load) exceeds(budget Load) bool { return l.Openings > budget.Openings || l.Rows > budget.Rows }

// fit returns how many items, up to wanted, can be added to used within l.
func (l Load) fit(used, item Load, wanted int) int {
	for wanted > 0 && used.plus(item, wanted).exceeds(l) {
		wanted--
	}
	return wanted
}

const (
	minShare    = 1.0 / 256
	minPatience = 2
	maxPatience = 64
)

// A Throttle is what a fetch has learned of how much GitHub will take in one
// request. One serves every repository of a run.
type Throttle struct {
	weight  weight
	breadth breadth
}

// NewThrottle returns one that starts with modest requests.
func NewThrottle() *Throttle {
	return &Throttle{weight{share: 1, patience: minPatience}, breadth{most: firstBreadth, patience: 1}}
}

// firstBreadth is under 25, the fewest aliases at which GitHub is reported to have given up.
const firstBreadth = 16

// A breadth finds how many reads GitHub will check in one query. That goes by the
// query's text, whatever the size of its pages.
type breadth struct{ most, patience, streak int }

// succeeded doubles the most until the first failure, and then adds a quarter.
func (b *breadth) succeeded(reads int) {
	if reads < b.most {
		return // it proves nothing
	}
	if b.streak++; b.streak < b.patience {
		return
	}
	b.streak = 0
	if b.patience == 1 {
		b.most *= 2
	} else {
		b.most += 1 + b.most/4
	}
}

func (b *breadth) failed(reads int) {
	*b = breadth{most: max(1, reads*2/3), patience: min(2*b.patience, maxPatience)}
}

// A weight finds the size of request that GitHub can manage. A failure halves
// it, and successes double it again. A timeout costs ten seconds and extra
// points, so each time that growing fails, the next try comes later.
type weight struct {
	share    float64 // of fullLoad
	patience int     // the successes needed to grow
	streak   int
	grown    bool // the latest request was the first at a greater size
}

func (t *weight) budget() Load {
	return Load{max(1, int(t.share*float64(fullLoad.Openings))), int(t.share * float64(fullLoad.Rows))}
}

func (t *weight) atFloor() bool { return t.share <= minShare }

func (t *weight) succeeded() {
	if t.grown {
		t.patience = minPatience
	}
	t.streak++
	if t.grown = t.share < 1 && t.streak >= t.patience; t.grown {
		t.share = min(1, 2*t.share)
		t.streak = 0
	}
}

func (t *weight) failed(load Load) {
	if t.grown {
		t.patience = min(2*t.patience, maxPatience)
	}
	asked := max(float64(load.Openings)/float64(fullLoad.Openings), float64(load.Rows)/float64(fullLoad.Rows))
	t.share = max(minShare, min(t.share, asked)/2)
	t.streak = 0
	t.grown = false
}

// excuse notes that the failures were the fault of one read, and not of size.
func (t *weight) excuse() { t.patience = 1 }
