package report

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/publish"
)

const (
	digestItems       = 5
	digestTitleLength = 120
)

// A Digest is the period's findings in plain text, for any format to lay out.
// Titles and room names are other people's words.
type Digest struct {
	Title, Headline, Summary string
	Notice                   string // says that the data is simulated, if it is
	Sections                 []DigestSection
	Notes                    []string
	SiteURL                  string // "" if the site's address is unknown
}

// A DigestSection is the top of one kind's list.
type DigestSection struct {
	Title, Advice string
	Total         int    // before the list was cut
	MoreURL       string // where the rest are; "" if the site's address is unknown
	Items         []DigestItem
}

// A DigestItem is one finding.
type DigestItem struct {
	Title, URL, Room, Reason string
	Marks                    []string
}

// DigestOptions name the site that a digest belongs to, and choose what it holds.
type DigestOptions struct {
	Title   string // "" names it after its rooms
	BaseURL string // if set, the digest links to the site there
	Part    Part
	// Standing adds the top ten of each backlog, for a report that is kept up to date in place.
	Standing bool
}

// NewDigest holds what is new in the period, and counts the rest in one line.
func NewDigest(published *publish.Report, opts DigestOptions) Digest {
	f, site := published.Findings, weburl.Clean(opts.BaseURL)
	found, view := opts.Part.Find(f), opts.Part.View(f)
	d := Digest{
		Title: opts.Part.Title(opts.Title, f), Headline: PublicHeadline(published, found), Summary: opts.Part.Summary(published),
		Notes: digestNotes(published, found), SiteURL: site,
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
		d.SiteURL = link("lists.html#" + view.Encode())
	}
	for _, list := range found {
		if news := list.News(); len(news) > 0 {
			d.Sections = append(d.Sections, DigestSection{
				Title: cmp.Or(list.NewsTitle, list.Title), Advice: list.NextStep, Total: len(news), MoreURL: link(ListHref(list.Kind, view, true)),
				Items: lists.Map(lists.Head(news, digestItems), newDigestItem),
			})
		}
	}
	for _, list := range found {
		if opts.Standing && list.Standing != "" {
			d.Sections = append(d.Sections, DigestSection{
				Title: list.Title, Advice: list.Note, Total: len(list.Stories), MoreURL: link(ListHref(list.Kind, view, false)),
				Items: lists.Map(lists.Head(list.Stories, TopTen), newDigestItem),
			})
		}
	}
	return d
}

func newDigestItem(s Story) DigestItem {
	item := DigestItem{
		Title: words.Line(NumberedTitle(s.Thread), digestTitleLength), URL: weburl.Clean(s.URL()),
		Room: words.Line(RoomTitle(s.Room), 60), Reason: s.Sentence(), Marks: append([]string{s.Label}, s.Marks...),
	}
	if s.Kind.rank != nil && s.step != "" {
		item.Reason += " " + s.step
	}
	if n := lists.Count(s.Siblings, Item.New); n > 0 {
		item.Marks = append(item.Marks, "and "+words.Number(n)+" more in this thread")
	}
	return item
}

// describeRest counts what a digest does not repeat.
func describeRest(found []List) (notes []string) {
	var counts []string
	earlier := 0
	for _, list := range found {
		if n := len(list.Stories); list.Standing != "" {
			counts = append(counts, words.Count(n, "thread")+words.Agree(n, " is ", " are ")+list.Standing)
		} else {
			earlier += n - list.New
		}
	}
	if earlier > 0 {
		counts = append(counts, words.Count(earlier, "earlier finding")+words.Agree(earlier, " is", " are")+" not repeated here")
	}
	if len(counts) == 0 {
		return nil
	}
	return []string{"In all, " + words.List(counts) + "."}
}

func digestNotes(published *publish.Report, found []List) []string {
	period, notes := PeriodOf(published.Findings), describeRest(found)
	if published.AsOf != 0 {
		notes = append(notes, "This is the "+period.Name+" to "+DateTime(published.AsOf)+".")
	}
	if n := published.Totals.IncompleteThreads; n > 0 {
		notes = append(notes, words.Count(n, "thread")+" could not be read whole.")
	}
	if n := lists.Count(published.Rooms, period.wasDark); n > 0 {
		notes = append(notes, words.Count(n, "room")+" had a recording gap "+period.During+".")
	}
	return slices.Concat(notes, Cautions(published), published.LeftOut())
}
