package render

import (
	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/web/playground"
)

const (
	playableThreads = 100
	fewestPlayers   = 5
	mostPlayers     = 500
	youngestPlayed  = 14 // days
)

// yearsData is read by site/assets/playground/years/scene.ts.
type yearsData struct {
	Defaults playground.LifeRules `json:"defaults"`
	Rules    playground.LifeRules `json:"rules"` // the site's own
	Threads  []playableThread     `json:"threads"`
}

type playableThread struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	RoomName string `json:"roomName"`
	Href     string `json:"href"`
	Opened   string `json:"opened"`
	AsOf     string `json:"asOf"`
	playground.Thread
}

// newYearsData offers the most prominent threads that the scene can reproduce.
func (b *builder) newYearsData() yearsData {
	data := yearsData{playground.LifeRulesOf(classify.DefaultOptions()), playground.LifeRulesOf(b.Options), []playableThread{}}
	for _, p := range b.threads.places {
		if len(data.Threads) == playableThreads {
			break
		}
		p.Message = p.Thread.Opening()
		life := p.Life()
		if n := max(len(life.For)+len(life.Against), len(life.Latecomers)); p.Message == nil || n < fewestPlayers || n > mostPlayers {
			continue
		}
		thread, faithful := playground.ReplayLife(p, b.Options)
		if !faithful || thread.Days < youngestPlayed || len(thread.People) > mostPlayers {
			continue
		}
		id := report.ShortHash(p.Room.ID, p.Thread.ID)
		b.playableYears[p.Thread] = id
		data.Threads = append(data.Threads, playableThread{
			ID: id, Title: words.Line(report.NumberedTitle(p.Thread), 90), RoomName: report.RoomTitle(p.Room),
			Href: b.threadHref(p), Opened: timetext.Format(life.Opened), AsOf: timetext.Format(life.AsOf), Thread: thread,
		})
	}
	return data
}
