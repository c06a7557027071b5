package classify

import (
	"cmp"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/corpus"
)

const (
	receptionAge   = 7 * day
	receptionPeers = 100 // the latest releases before one, which are what is usual for it
)

// A Reception is how a release was received, beside the room's earlier releases at the same age.
type Reception struct {
	Place
	Age    float64 // seconds: 7 days, or its age if that is less
	People int     // with any reaction by that age
	Sides  Sides
	Stance Stance

	Earlier                             int     // the releases that it is compared with
	UsualPeople, UsualFor, UsualAgainst float64 // their medians; zero if there are none
}

func compareReceptions(a, b *Reception) int {
	return cmp.Or(cmp.Compare(b.Message.At, a.Message.At), compareThreadIDs(a.Place, b.Place))
}

func findReceptions(room *Room) (receptions []*Reception) {
	var people personMap
	atAge := func(release Place, age corpus.Time) *Reception {
		r := &Reception{Place: release, Age: age.Since(0)}
		r.People, r.Sides, _ = release.audience(release.Message.At+age, &people)
		r.Stance = r.Sides.stance(&room.rules.Thresholds)
		return r
	}
	var peers []*Reception
	for _, release := range room.releases {
		m := release.Message
		end := min(room.AsOf, m.At.Add(receptionAge))
		// Reactions with no time are known to be within the age only while the release is no older.
		if release.mayLackReactions() || (lacksTimes(m) && end < room.AsOf) {
			continue
		}
		r := atAge(release.Place, end-m.At)
		var usualPeople, usualFor, usualAgainst []float64
		for _, peer := range peers[max(len(peers)-receptionPeers, 0):] {
			if peer.Age != r.Age {
				peer = atAge(peer.Place, end-m.At)
			}
			usualPeople = append(usualPeople, float64(peer.People))
			usualFor = append(usualFor, float64(peer.Sides.For))
			usualAgainst = append(usualAgainst, float64(peer.Sides.Against))
		}
		r.Earlier = len(usualPeople)
		r.UsualPeople = stats.Median(usualPeople)
		r.UsualFor = stats.Median(usualFor)
		r.UsualAgainst = stats.Median(usualAgainst)
		receptions = append(receptions, r)
		if !lacksTimes(m) {
			peers = append(peers, r)
		}
	}
	return receptions
}
