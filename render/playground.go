package render

import (
	"html/template"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/web/playground"
)

const (
	playableMessages = 200
	playableArrivals = 200
)

var playgroundEmoji = []string{
	"+1", "-1", "heart", "hooray", "laugh", "eyes", "rocket", "confused", "white_check_mark", "x", "fire", "thinking",
}

// playgroundData is read by site/assets/playground/scene.ts.
type playgroundData struct {
	Method    classify.Method   `json:"method"` // the one that gave the messages their shapes
	Simulated playground.Room   `json:"simulated"`
	Fresh     playground.Room   `json:"fresh"`
	Messages  []playableMessage `json:"messages"`
	Glyphs    map[string]string `json:"glyphs"`
	Steps     map[string]string `json:"steps"` // the next step for each shape
}

type playableMessage struct {
	ID        string                `json:"id"`
	Title     string                `json:"title"`
	RoomName  string                `json:"roomName"`
	Shape     classify.Shape        `json:"shape"`
	Href      string                `json:"href"`
	Room      playground.Room       `json:"room"`
	Reactions []playground.Reaction `json:"reactions"`
}

func (b *builder) planPlayground(p *plan) {
	p.inHeader("playground.html", "Playground")
	verdicts := b.playableVerdicts()
	for _, v := range verdicts {
		b.playable[v.Message] = true
	}
	p.wantPages(restOfList, verdictPlaces(verdicts)...)
	p.draw(func() error { return b.playgroundPage(verdicts) })
}

func (b *builder) playgroundPage(verdicts []*classify.Verdict) error {
	data := playgroundData{
		Method: b.Options.Method, Simulated: playground.SimulatedRoom(), Fresh: playground.FreshRoom(),
		Messages: []playableMessage{}, Glyphs: map[string]string{}, Steps: map[string]string{},
	}
	for _, entry := range report.ShapeGuide {
		data.Steps[string(entry.Shape)] = entry.NextStep
	}
	var buttons []link
	for _, name := range playgroundEmoji {
		data.Glyphs[name] = report.EmojiLabel(corpus.NameOf(name))
		buttons = append(buttons, link{name, data.Glyphs[name]})
	}
	for _, v := range verdicts {
		room, reactions := playground.Replay(v, b.Options)
		for _, r := range reactions {
			data.Glyphs[r.Emoji] = report.EmojiLabel(corpus.NameOf(r.Emoji))
		}
		data.Messages = append(data.Messages, playableMessage{
			ID: messageAnchor(v.Message), Title: words.Line(report.NumberedTitle(v.Thread), 90), RoomName: report.RoomTitle(v.Room),
			Shape: v.Shape, Href: b.messageHref(v.Place), Room: room, Reactions: reactions,
		})
	}
	const onTheMessage = 6
	module := append([]byte{}, b.opts.Playground...) // as JSON, a string of base64
	return b.writePage(page{Path: "playground.html", Title: "Playground", Template: "playground", Data: struct {
		Buttons, Picker     []link
		JSON, Years, Module template.JS
	}{buttons[:onTheMessage], buttons, scriptData(data), scriptData(b.years), scriptData(module)}})
}

// playableVerdicts are the newest findings, with room left for some ordinary messages.
func (b *builder) playableVerdicts() []*classify.Verdict {
	candidates := report.NewestFirst(lists.Filter(b.Verdicts, func(v *classify.Verdict) bool {
		return v.Shaped() && len(v.Arrivals) <= playableArrivals
	}))
	findings := lists.Head(lists.Filter(candidates, report.IsFinding), playableMessages*2/3)
	ordinary := lists.Filter(candidates, func(v *classify.Verdict) bool { return !report.IsFinding(v) })
	return lists.Head(slices.Concat(findings, ordinary), playableMessages)
}
