package render

import (
	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/publish"
)

// PagePaths plans a site without drawing it, for links from outside. What it returns gives the page of a
// place's thread, or of its room if it has no thread. That is "" unless the site has it with and without the lens.
func PagePaths(published *publish.Report, teams []report.Part) func(classify.Place) string {
	b := newBuilder(published, SiteOptions{Teams: teams})
	b.planSite()
	threads, rooms := map[*corpus.Thread]string{}, map[*classify.Room]string{}
	for _, p := range lists.Head(b.threads.places, maxThreadPages-buriedShown-endorsedShown) {
		threads[p.Thread] = b.threadPath(p.Thread)
	}
	for _, room := range lists.Head(b.rooms, maxRoomPages) {
		rooms[room] = roomFile(room)
	}
	return func(p classify.Place) string {
		if p.Thread == nil {
			return rooms[p.Room]
		}
		return threads[p.Thread]
	}
}
