package render

import (
	"cmp"
	"encoding/xml"
	"net/url"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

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
	p.wantPages(topOfList, itemPlaces(report.News(b.lists))...)
	p.draw(func() error { return b.feed("feed.xml", report.Part{}, b.lists) })
}

// newsTime is when an item became news, as far as is known.
func newsTime(item report.Item) corpus.Time {
	if at := cmp.Or(item.Episode, item.Since); item.Room.InPeriod(at) {
		return at
	}
	return item.Room.AsOf
}

// feedStories returns each thread's news under its most striking finding, the latest first.
func feedStories(found []report.List) []report.Story {
	stories := report.ByThread(report.News(found))
	slices.SortStableFunc(stories, func(x, y report.Story) int { return cmp.Compare(newsTime(y.Item), newsTime(x.Item)) })
	return stories
}

func (b *builder) feed(path string, part report.Part, found []report.List) error {
	title := b.opts.Title
	id := cmp.Or(b.opts.BaseURL, "urn:reactions:feed:"+report.ShortHash(title))
	if part.Team != "" {
		title, id = title+": "+part.Team, id+"#"+url.PathEscape(part.Slug())
	}
	feed := atomFeed{
		ID: id, Title: title, Author: b.opts.Title, Updated: timetext.Format(cmp.Or(b.AsOf, corpus.UnixMicro(0))),
		Links: []atomLink{
			{"self", weburl.Under(b.opts.BaseURL, url.PathEscape(path))},
			{"alternate", weburl.Under(b.opts.BaseURL, url.PathEscape(part.Page()))},
		},
	}
	prefix := ""
	if b.Simulated {
		feed.Subtitle, prefix = words.SimulatedNotice, "[simulated] "
	}
	view := part.View(b.Findings)
	for _, story := range feedStories(found) {
		feed.Entries = append(feed.Entries, b.feedEntry(story, view, prefix))
	}
	text, err := xml.MarshalIndent(feed, "", "  ")
	if err != nil {
		return err
	}
	return b.emit(path, slices.Concat([]byte(xml.Header), text, []byte("\n")))
}

// feedEntry tells all of a thread's news at once, so that it has one entry.
func (b *builder) feedEntry(story report.Story, view url.Values, titlePrefix string) atomEntry {
	item, list := story.Item, weburl.Under(b.opts.BaseURL, report.ListHref(story.Kind, view))
	entry := atomEntry{
		ID: "urn:reactions:finding:" + item.ID(), Updated: timetext.Format(newsTime(item)),
		Title:   titlePrefix + cmp.Or(item.Kind.NewsTitle, item.Kind.Title) + ": " + report.NumberedTitle(item.Thread),
		Links:   []atomLink{{"alternate", list}, {"related", list}},
		Content: report.RoomTitle(item.Room) + ". " + item.Sentence() + " " + item.NextStep(),
	}
	if href := b.messageHref(item.Place); href != "" {
		entry.Links[0].Href = weburl.Under(b.opts.BaseURL, href)
	}
	// A thread's page lasts only as long as some list holds it.
	if original := weburl.Clean(item.URL()); original != "" {
		entry.Links = append(entry.Links, atomLink{"via", original})
	}
	for _, other := range story.Siblings {
		entry.Content += "\n\n" + other.Kind.Title + ": " + other.Sentence()
	}
	if item.Episode != 0 {
		entry.ID += ":" + item.Episode.UTC().Format("20060102")
	}
	return entry
}
