// Package digest sums up what is new in a period, for an issue, a chat or an e-mail.
package digest

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/publish"
)

const (
	sectionItems = 5
	titleLength  = 120
)

// A Digest is the period's findings in plain text, for any format to lay out.
// Titles and room names are other people's words.
type Digest struct {
	Title, Headline, Summary string
	Notice                   string // says that the data is simulated, if it is
	Sections                 []Section
	Notes                    []string
	SiteURL                  string // "" if the site's address is unknown
}

// A Section is the top of one kind's list.
type Section struct {
	Title, Advice string
	Total         int    // before the list was cut
	MoreURL       string // where the rest are; "" if the site's address is unknown
	Items         []Item
}

// An Item is one finding.
type Item struct {
	Title, URL, Room, Reason string
	Marks                    []string
}

// Options name the site that a digest belongs to, and choose what it holds.
type Options struct {
	Title   string // "" names it after its rooms
	BaseURL string // if set, the digest links to the site there
	Part    report.Part
	// Standing adds the top ten of each backlog, for a report that is kept up to date in place.
	Standing bool
}

// New holds what is new in the period, and counts the rest in one line.
func New(published *publish.Report, opts Options) Digest {
	f, site := published.Findings, weburl.Clean(opts.BaseURL)
	found, view := opts.Part.Find(f), opts.Part.View(f)
	d := Digest{
		Title: opts.Part.Title(opts.Title, f), Headline: report.PublicHeadline(published, found), Summary: opts.Part.Summary(published),
		Notes: footnotes(published, found), SiteURL: site,
	}
	if f.Simulated {
		d.Notice = words.SimulatedNotice
	}
	link := func(href string) string {
		if site == "" {
			return ""
		}
		return weburl.Under(site, href)
	}
	if opts.Part.Team != "" {
		d.SiteURL = link(url.PathEscape(opts.Part.Page()))
	} else if len(view) > 0 {
		d.SiteURL = link(report.ListsHref(view, nil))
	}
	for _, list := range found {
		if news := list.News(); len(news) > 0 {
			d.Sections = append(d.Sections, Section{
				Title: cmp.Or(list.NewsTitle, list.Title), Advice: list.NextStep, Total: len(news),
				MoreURL: link(report.NewsHref(list.Kind, view)), Items: lists.Map(lists.Head(news, sectionItems), newItem),
			})
		}
	}
	for _, list := range found {
		if opts.Standing && list.Standing != "" {
			d.Sections = append(d.Sections, Section{
				Title: list.Title, Advice: list.Note, Total: len(list.Stories), MoreURL: link(report.ListHref(list.Kind, view)),
				Items: lists.Map(lists.Head(list.Stories, report.TopTen), newItem),
			})
		}
	}
	return d
}

func newItem(s report.Story) Item {
	item := Item{
		Title: words.Line(report.NumberedTitle(s.Thread), titleLength), URL: weburl.Clean(s.URL()),
		Room: words.Line(report.RoomTitle(s.Room), 60), Reason: s.Sentence(), Marks: append([]string{s.Label}, s.Marks...),
	}
	if s.Kind.Standing != "" && s.NextStep() != s.Kind.NextStep {
		item.Reason += " " + s.NextStep()
	}
	if n := lists.Count(s.Siblings, report.Item.New); n > 0 {
		item.Marks = append(item.Marks, "and "+words.Number(n)+" more in this thread")
	}
	return item
}

// describeRest counts what a digest does not repeat.
func describeRest(found []report.List) (notes []string) {
	var counts []string
	earlier := 0
	for _, list := range found {
		if n := len(list.Stories); list.Standing != "" {
			counts = append(counts, words.Count(n, "thread")+words.Agree(n, " is ", " are ")+list.Standing)
		} else {
			earlier += n - list.New
		}
	}
	if len(counts) > 0 {
		notes = append(notes, "In all, "+words.List(counts)+".")
	}
	if earlier > 0 {
		notes = append(notes, "Not repeated here: "+words.Count(earlier, "earlier finding")+".")
	}
	return notes
}

// describeUntimed says why a headline speaks only of what could be read.
func describeUntimed(published *publish.Report) []string {
	n := published.Totals.Reactions - published.Totals.Timed
	if n == 0 {
		return nil
	}
	note := words.Count(n, "reaction") + words.Agree(n, " has", " have") + " no time, so a rush of reactions may go unseen"
	rewound := func(r *classify.Room) bool { return r.AsOf < r.FetchedAt && r.Totals.Timed < r.Totals.Reactions }
	if slices.ContainsFunc(published.Rooms, rewound) {
		note += ", and the counts may hold some that came later"
	}
	return []string{note + "."}
}

func footnotes(published *publish.Report, found []report.List) []string {
	period, notes := report.PeriodOf(published.Findings), describeRest(found)
	if published.AsOf != 0 {
		notes = append(notes, "This is the "+period.Name+" to "+report.DateTime(published.AsOf)+".")
	}
	if n := published.Totals.IncompleteThreads; n > 0 {
		notes = append(notes, words.Count(n, "thread")+" could not be read whole.")
	}
	if n := lists.Count(published.Rooms, period.MissedIn); n > 0 {
		notes = append(notes, words.Count(n, "room")+" had a recording gap "+period.During+".")
	}
	return slices.Concat(notes, describeUntimed(published), report.Cautions(published), published.LeftOut())
}
