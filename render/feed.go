package render

import (
	"cmp"
	"encoding/xml"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

const feedEntries = 100

type atomFeed struct {
	XMLName  xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID       string      `xml:"id"`
	Title    string      `xml:"title"`
	Subtitle string      `xml:"subtitle,omitempty"`
	Updated  string      `xml:"updated"`
	Author   string      `xml:"author>name"`
	Links    []atomLink  `xml:"link"`
	Entries  []atomEntry `xml:"entry"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

type atomEntry struct {
	ID      string     `xml:"id"`
	Title   string     `xml:"title"`
	Updated string     `xml:"updated"`
	Links   []atomLink `xml:"link"`
	Content string     `xml:"content"`
}

func (b *builder) planFeed(p *plan) {
	p.inFooter("feed.xml", "Feed")
	p.draw(b.feed)
}

func (b *builder) feed() error {
	feed := atomFeed{
		ID:    cmp.Or(b.opts.BaseURL, "urn:reactions:feed:"+report.ShortHash(b.opts.Title)),
		Title: b.opts.Title, Author: b.opts.Title, Updated: timetext.Format(cmp.Or(b.AsOf, corpus.UnixMicro(0))),
		Links: []atomLink{
			{"self", weburl.Under(b.opts.BaseURL, "feed.xml")},
			{"alternate", weburl.Under(b.opts.BaseURL, "index.html")},
		},
	}
	prefix := ""
	if b.Simulated {
		feed.Subtitle, prefix = words.SimulatedNotice, "[simulated] "
	}
	var news []report.Item
	for _, list := range b.lists {
		for _, story := range list.Stories {
			news = append(news, lists.Filter(story.Items(), func(item report.Item) bool { return item.Since != 0 })...)
		}
	}
	slices.SortStableFunc(news, func(x, y report.Item) int { return cmp.Compare(y.Since, x.Since) })
	for _, item := range lists.Head(news, feedEntries) {
		feed.Entries = append(feed.Entries, b.feedEntry(item, prefix))
	}
	text, err := xml.MarshalIndent(feed, "", "  ")
	if err != nil {
		return err
	}
	return b.emit("feed.xml", slices.Concat([]byte(xml.Header), text, []byte("\n")))
}

// feedEntry links only to what outlasts the finding: the original, and the kind's list.
func (b *builder) feedEntry(item report.Item, titlePrefix string) atomEntry {
	list := weburl.Under(b.opts.BaseURL, item.Kind.Href())
	entry := atomEntry{
		ID: "urn:reactions:finding:" + item.ID(), Updated: timetext.Format(item.Since),
		Title:   titlePrefix + item.Kind.Title + ": " + report.NumberedTitle(item.Thread),
		Links:   []atomLink{{"alternate", cmp.Or(weburl.Clean(item.URL()), list)}, {"related", list}},
		Content: report.RoomTitle(item.Room) + ". " + item.Sentence() + " " + item.NextStep(),
	}
	if item.Episode != 0 {
		entry.ID += ":" + item.Episode.UTC().Format("20060102")
	}
	return entry
}
