package render

import (
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/needs/similar"
	"github.com/reactions/reactions/internal/report"
)

// sections plan the parts of a site. Their order is that of the navigation, and breaks ties between requests for thread pages.
var sections = []func(*builder, *plan){
	(*builder).planFront,
	(*builder).planWanted,
	(*builder).planRoadmap,
	(*builder).planShipped,
	(*builder).planAreas,
	(*builder).planQueue,
	(*builder).planAttention,
	(*builder).planLists,
	(*builder).planTeams,
	(*builder).planRooms,
	(*builder).planComparisons,
	(*builder).planPlayground,
	(*builder).planSearch,
	(*builder).planProse,
	(*builder).planEndorsed,
	(*builder).planExplorer,
	(*builder).planGraph,
	(*builder).planDownloads,
	(*builder).planFeed,
}

// A plan is what one section wants on the site. A section with nothing to show leaves it empty.
// Sections plan at the same time, and before any thread has a page, so a plan makes no links to threads.
type plan struct {
	jobs           []func() error
	header, footer []link
	requests       [priorities][]classify.Place
}

// A priority says which threads get pages first when there are too many.
type priority int

const (
	onFrontPage priority = iota
	topOfList            // a reader sees it without searching or paging
	asExample            // it illustrates something, or is a notable row further down
	restOfList
	priorities
)

// A list's first threads, up to this many, count as its top.
const listTop = 150

// draw adds a job, which writes files once the plan is frozen. Jobs run in any order, and change nothing that another reads.
func (p *plan) draw(job func() error) { p.jobs = append(p.jobs, job) }

// inHeader adds a link to the navigation above every page.
func (p *plan) inHeader(href, text string) { p.header = append(p.header, link{href, text}) }

// inFooter adds a link to the navigation below every page.
func (p *plan) inFooter(href, text string) { p.footer = append(p.footer, link{href, text}) }

// wantPages asks that the places' threads have pages, and that those show the places' messages.
func (p *plan) wantPages(rank priority, places ...classify.Place) {
	p.requests[rank] = append(p.requests[rank], places...)
}

// wantListed asks for the threads of a long list, those at its top before the rest.
func (p *plan) wantListed(places []classify.Place) {
	top := lists.Head(places, listTop)
	p.wantPages(topOfList, top...)
	p.wantPages(restOfList, places[len(top):]...)
}

// wantStories asks for what the template "story" links to.
func (p *plan) wantStories(rank priority, stories []report.Story) {
	for _, story := range stories {
		p.wantPages(rank, story.Place)
		p.wantPages(rank, itemPlaces(siblings(story))...)
	}
}

func itemPlaces(items []report.Item) []classify.Place {
	return lists.Map(items, func(i report.Item) classify.Place { return i.Place })
}

func verdictPlaces(verdicts []*classify.Verdict) []classify.Place {
	return lists.Map(verdicts, func(v *classify.Verdict) classify.Place { return v.Place })
}

// threadPages are the threads that have a page.
type threadPages struct {
	places  []classify.Place // the most prominent first
	paths   map[*corpus.Thread]string
	linked  map[*corpus.Message]bool // replies that other pages link to, which a long thread's page keeps
	refused int                      // threads that were asked for past the limit
}

// chooseThreadPages grants the requests in their order, up to a limit.
func chooseThreadPages(requests []classify.Place, limit int) *threadPages {
	chosen := &threadPages{paths: map[*corpus.Thread]string{}, linked: map[*corpus.Message]bool{}}
	refused, linksInto := map[*corpus.Thread]bool{}, map[*corpus.Thread]int{}
	for _, p := range requests {
		if chosen.paths[p.Thread] == "" {
			if len(chosen.places) == limit {
				refused[p.Thread] = true
				continue
			}
			chosen.paths[p.Thread] = fileName("thread", p.Thread.ID, p.Room.ID, p.Thread.ID)
			chosen.places = append(chosen.places, p)
		}
		if p.Message != nil && !p.Message.Root && !chosen.linked[p.Message] && linksInto[p.Thread] < threadMessages-1 {
			chosen.linked[p.Message] = true
			linksInto[p.Thread]++
		}
	}
	chosen.refused = len(refused)
	return chosen
}

// planSite settles the navigation and the thread pages, and returns the jobs that draw the site. After it, the builder does not change.
func (b *builder) planSite() (jobs []func() error) {
	plans := make([]plan, len(sections))
	var planning []func() error
	for i, section := range sections {
		planning = append(planning, func() error { section(b, &plans[i]); return nil })
	}
	_ = runAll(planning) // none of them can fail

	var requests []classify.Place
	for rank := range priorities {
		for _, p := range plans {
			requests = append(requests, p.requests[rank]...)
		}
	}
	for _, p := range plans {
		jobs = append(jobs, p.jobs...)
		b.nav = append(b.nav, p.header...)
		b.more = append(b.more, p.footer...)
	}
	if b.Whole() != nil {
		b.threads = b.choosePartPages(requests)
	} else {
		b.threads = chooseThreadPages(requests, maxThreadPages)
		similar.Of(b.Findings).MatchAll()
	}
	b.siteFrame = b.newFrame(b.AsOf, b.Rooms...)
	b.years = b.newYearsData()
	// The thread pages are many and small, so they come last, and keep every core busy to the end.
	return slices.Concat(jobs, b.threadJobs())
}

// choosePartPages gives no page to a thread that a part only names, such as a pull request without its label.
// Some findings point to the whole's copy of a thread, so that leads to the page too.
func (b *builder) choosePartPages(requests []classify.Place) *threadPages {
	var within []classify.Place
	for _, p := range requests {
		b.Adopt(&p)
		if _, held := b.roomRank[p.Room]; held {
			within = append(within, p)
		}
	}
	chosen := chooseThreadPages(within, maxThreadPages)
	for _, room := range b.Whole().Rooms {
		for i := range room.Threads {
			if p := (classify.Place{Thread: &room.Threads[i]}); b.Adopt(&p) {
				chosen.paths[&room.Threads[i]] = chosen.paths[p.Thread]
			}
		}
	}
	return chosen
}
