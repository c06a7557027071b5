package chart

import (
	"fmt"
	"math"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

// A picture for a row of a listing is a list of paths, in a box of this size.
const pictureWidth, pictureHeight = 100, 24

var rowSize = lifeSize{plot: pictureHeight - 2, step: 0.04}

// The classes of the paths that [RowLife] and [RowStrip] return.
var (
	RowLifeClasses  = []string{"ground", "people-for", "people-against", "surges"}
	RowStripClasses = []string{"ground", "points"}
)

// RowLife draws a life line in few bytes and with no words. It is empty if too few people's times are known.
func RowLife(p classify.Place) []string {
	l := lifeLine{Life: p.Life(), size: rowSize}
	people := len(l.For) + len(l.Against)
	if people == 0 || l.nobody() {
		return nil
	}
	perPerson := float64(l.size.plot) / float64(max(people, 4))
	height := func(n int) int { return int(math.Ceil(perPerson * float64(n))) }
	zero := pictureHeight - 1 - height(len(l.Against))
	side := func(times []corpus.Time, direction int) string {
		if len(times) == 0 {
			return ""
		}
		path := fmt.Appendf(nil, "M0 %d", zero)
		for x, n := range l.risers(times) {
			path = fmt.Appendf(path, "H%dV%d", int(x*pictureWidth), zero+direction*height(n))
		}
		return string(fmt.Appendf(path, "H%dV%dZ", pictureWidth, zero))
	}
	var surges []byte
	for _, s := range l.Surges {
		from := min(l.x(s.Began), 1-l.size.step)
		to := max(l.x(s.Last), from+l.size.step)
		surges = fmt.Appendf(surges, "M%[1]d 0H%[2]dV%[3]dH%[1]dZ", int(from*pictureWidth), int(to*pictureWidth), pictureHeight)
	}
	return []string{fmt.Sprintf("M0 %dH%d", zero, pictureWidth), side(l.For, -1), side(l.Against, 1), string(surges)}
}

// RowStrip is a small strip. A line of no length is drawn as a dot by its round ends.
func RowStrip(v *classify.Verdict) []string {
	const mostDots = 24
	var path []byte
	count, axis := min(len(v.Arrivals), mostDots), delayAxis(v.Pace.Window())
	for i := range count {
		arrival := v.Arrivals[i*(len(v.Arrivals)-1)/max(count-1, 1)]
		path = fmt.Appendf(path, "M%d %dh0", int(pictureWidth*axis.x(arrival.Delay)), 8+i%3*4)
	}
	return []string{"M0 12H100", string(path)}
}
