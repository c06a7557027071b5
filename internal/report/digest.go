package report

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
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

// NewDigest sums up the period. Each thread is told once, under its strongest finding.
func NewDigest(published *publish.Report, opts DigestOptions) Digest {
	f := published.Findings
	found := findAmong(f, opts.keeps)
	d := Digest{
		Title: opts.title(f), Headline: PublicHeadline(published, found), Summary: summaryAmong(published, opts.keeps),
		Notes: digestNotes(published, found), SiteURL: weburl.Clean(opts.BaseURL),
	}
	if f.Simulated {
		d.Notice = words.SimulatedNotice
	}
	told := map[*corpus.Thread]bool{}
	for _, list := range found {
		stories := lists.Filter(list.Stories, func(s Story) bool { return inDigest(s) && !told[s.Thread] })
		section := DigestSection{Title: list.Title, Advice: strings.TrimSpace(list.NextStep + " " + list.Note), Total: len(stories)}
		if d.SiteURL != "" {
			section.MoreURL = weburl.Under(d.SiteURL, list.Href())
		}
		for _, story := range lists.Head(stories, digestItems) {
			told[story.Thread] = true
			section.Items = append(section.Items, newDigestItem(story))
		}
		if section.Total > 0 {
			d.Sections = append(d.Sections, section)
		}
	}
	return d
}

// inDigest keeps the news, and the top of each ranked list, which is worth seeing every time.
func inDigest(s Story) bool { return s.New() || (s.Kind.Ranked && !s.Past) }

func newDigestItem(s Story) DigestItem {
	item := DigestItem{
		Title: words.Line(NumberedTitle(s.Thread), digestTitleLength), URL: weburl.Clean(s.URL()),
		Room: words.Line(RoomTitle(s.Room), 60), Reason: s.Sentence(), Marks: append([]string{s.Label}, s.Marks...),
	}
	if s.Kind.Ranked && s.New() {
		item.Marks = append(item.Marks, "new")
	}
	if n := lists.Count(s.Siblings, Item.New); n > 0 {
		item.Marks = append(item.Marks, "and "+words.Number(n)+" more in this thread")
	}
	return item
}

func digestNotes(published *publish.Report, found []List) (notes []string) {
	period := PeriodOf(published.Findings)
	if published.AsOf != 0 {
		notes = append(notes, "The "+period.Name+" to "+DateTime(published.AsOf)+"; "+DescribeMethod(published.Findings)+".")
	}
	earlier := 0
	for _, list := range found {
		earlier += len(list.Stories) - lists.Count(list.Stories, inDigest)
	}
	if earlier > 0 {
		notes = append(notes, words.Count(earlier, "earlier finding")+words.Agree(earlier, " is", " are")+" not repeated here.")
	}
	if n := published.Totals.IncompleteThreads; n > 0 {
		notes = append(notes, words.Count(n, "thread")+" could not be read whole.")
	}
	if n := lists.Count(published.Rooms, period.wasDark); n > 0 {
		notes = append(notes, words.Count(n, "room")+" had a recording gap "+period.During+".")
	}
	return slices.Concat(notes, Cautions(published), published.LeftOut())
}
