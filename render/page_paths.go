package render

import (
	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/publish"
)

// PagePaths plans a site without drawing it, for links from outside. What it returns gives the page of a
// place's thread, or of its room if it has no thread. That is "" unless the site has it with and without the lens.
func PagePaths(published *publish.Report, teams []report.Part) func(classify.Place) string {
	b := newBuilder(published, SiteOptions{Teams: teams})
	b.planSite()
	// By the ids of room and thread, since the findings of a part hold copies of both.
	paths := map[[2]string]string{}
	for _, p := range lists.Head(b.threads.places, maxThreadPages-buriedShown-endorsedShown) {
		paths[[2]string{p.Room.ID, p.Thread.ID}] = b.threadPath(p.Thread)
	}
	for _, room := range lists.Head(b.rooms, maxRoomPages) {
		paths[[2]string{room.ID}] = roomFile(room)
	}
	return func(p classify.Place) string {
		if p.Thread == nil {
			return paths[[2]string{p.Room.ID}]
		}
		return paths[[2]string{p.Room.ID, p.Thread.ID}]
	}
}
