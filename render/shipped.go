package render

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

const (
	shippedQuarters = 4 // the latest in which something was closed as completed
	shippedReleases = 12
	deliveredRooms  = 6
	shownFollowUps  = 3
)

type shippedView struct {
	Headline    string
	Hard        []shipmentView
	Quarters    []shippedQuarter
	Earlier     int
	Releases    cutList[shippedRelease]
	Delivered   bool // some quarter says so
	Untimed     bool
	NoReactions bool
}

type shippedQuarter struct {
	Quarter                classify.Quarter
	Running, InPart        bool
	Votes                  int
	Delivered              []deliveryView
	Confirmed, Unconfirmed cutList[shipmentView]
	Draft                  string
}

type shippedRelease struct {
	classify.Place
	Requests, Votes, FollowUps, FollowUpVotes int
	Draft                                     string
}

type shipmentView struct {
	*classify.Shipment
	Summary, FollowUpSummary, Excerpt string
	NamesRoom, Hard                   bool
	FirstFollowUps                    cutList[classify.FollowUp]
}

type deliveryView struct {
	classify.Delivery
	Sentence  string
	NamesRoom bool
	Issues    []deliveredIssue
}

type deliveredIssue struct {
	classify.Place
	Shipped, MayHave bool
}

func (b *builder) planShipped(p *plan) {
	all := b.Shipments()
	if len(all) == 0 {
		return
	}
	view, rest := shippedView{NoReactions: b.Totals.Reactions == 0}, all
	for len(rest) > 0 && len(view.Quarters) < shippedQuarters {
		q := classify.QuarterOf(rest[0].Thread.ClosedAt)
		n := lists.Count(rest, func(s *classify.Shipment) bool { return s.Thread.ClosedAt >= q.Start() })
		view.Quarters, rest = append(view.Quarters, b.newShippedQuarter(p, q)), rest[n:]
	}
	shown := all[:len(all)-len(rest)]
	hard := lists.Filter(shown, func(s *classify.Shipment) bool { return s.Confirmed && report.LandedHard(s) })
	slices.SortStableFunc(hard, func(x, y *classify.Shipment) int { return y.FollowUpVotes - x.FollowUpVotes })
	view.Hard = b.listShipments(p, hard, 3, 0).Shown
	view.Headline, view.Earlier, view.Releases = shippedHeadline(view.Quarters), len(rest), b.listReleases(p, all)
	view.Untimed = slices.ContainsFunc(shown, func(s *classify.Shipment) bool { return s.Untimed > 0 })
	view.Delivered = slices.ContainsFunc(view.Quarters, func(q shippedQuarter) bool { return len(q.Delivered) > 0 })
	p.inFooter("shipped.html", "Shipped")
	p.draw(func() error {
		return b.writePage(page{Path: "shipped.html", Title: "What shipped", Template: "shipped", Section: "roadmap.html", Data: view})
	})
}

func shippedHeadline(quarters []shippedQuarter) string {
	i := slices.IndexFunc(quarters, func(q shippedQuarter) bool { return q.Confirmed.All > 0 })
	if i < 0 {
		n := quarters[0].Unconfirmed.All
		return words.Count(n, "request") + " with votes" + words.Agree(n, " was", " were") + " closed in " + quarters[0].Quarter.String()
	}
	q, verb := quarters[i], " shipped in "
	if q.Running {
		verb = words.Agree(q.Confirmed.All, " has", " have") + verb
	}
	headline := words.Count(q.Confirmed.All, "request") + " with " + words.Count(q.Votes, "vote") + verb + q.Quarter.String()
	if q.InPart {
		return "At least " + headline
	}
	return headline
}

func (b *builder) newShippedQuarter(p *plan, q classify.Quarter) shippedQuarter {
	draft := report.QuarterDraft(b.Findings, q)
	return shippedQuarter{
		Quarter: q, Running: q.End() > b.AsOf, Votes: report.ShippedVotes(draft.Shipments), Delivered: b.deliveriesIn(p, q),
		Confirmed: b.listShipments(p, draft.Shipments, 6, 34), Unconfirmed: b.listShipments(p, draft.Unconfirmed, 0, 20),
		InPart: draft.InPart(), Draft: b.planDraft(p, "shipped-"+q.String(), draft),
	}
}

// planDraft returns the path of its file, or "" if it would be empty.
func (b *builder) planDraft(p *plan, name string, draft report.Draft) (path string) {
	if len(draft.Shipments) > 0 {
		path = "drafts/" + strings.ToLower(name) + ".md"
		p.draw(func() error { return b.emit(path, []byte(draft.Markdown())) })
	}
	return path
}

func (b *builder) listShipments(p *plan, shipments []*classify.Shipment, shown, folded int) cutList[shipmentView] {
	list := cut(shipments, shown, folded)
	for _, s := range list.onPage() {
		p.wantPages(asExample, s.Place)
		p.wantPages(asExample, placesOf(cut(s.FollowUps, shownFollowUps, 0).Shown)...)
		if s.Reply.Message != nil {
			p.wantPages(asExample, s.Reply)
		}
	}
	return cutList[shipmentView]{lists.Map(list.Shown, b.newShipmentView), lists.Map(list.Folded, b.newShipmentView), list.All, list.Rest}
}

func (b *builder) newShipmentView(s *classify.Shipment) shipmentView {
	view := shipmentView{
		Shipment: s, Summary: report.DescribeShipment(s), NamesRoom: len(b.rooms) > 1, Hard: report.LandedHard(s),
		FirstFollowUps: cut(s.FollowUps, shownFollowUps, 0),
	}
	if len(s.FollowUps) > 0 {
		view.FollowUpSummary = report.DescribeFollowUps(s)
	}
	if s.Reply.Message != nil {
		view.Excerpt = report.Excerpt(s.Reply.Message)
	}
	return view
}

func (b *builder) listReleases(p *plan, shipments []*classify.Shipment) cutList[shippedRelease] {
	var releases []shippedRelease
	index := map[*corpus.Thread]int{}
	for _, s := range lists.Filter(shipments, func(s *classify.Shipment) bool { return s.Confirmed && s.Release.Thread != nil }) {
		i, known := index[s.Release.Thread]
		if !known {
			i, index[s.Release.Thread] = len(releases), len(releases)
			releases = append(releases, shippedRelease{Place: s.Release})
		}
		r := &releases[i]
		r.Requests++
		r.Votes += s.Votes
		r.FollowUps += len(s.FollowUps)
		r.FollowUpVotes += s.FollowUpVotes
	}
	slices.SortStableFunc(releases, func(x, y shippedRelease) int { return y.Message.At.UTC().Compare(x.Message.At.UTC()) })
	list := cut(releases, shippedReleases, 0)
	for i, r := range list.Shown {
		name := strings.TrimSuffix(fileName("shipped", r.Thread.ID, r.Room.ID, r.Thread.ID), ".html")
		list.Shown[i].Draft = b.planDraft(p, name, report.ReleaseDraft(b.Findings, r.Thread))
		p.wantPages(asExample, r.Place)
	}
	return list
}

// deliveriesIn returns those of the busiest rooms.
func (b *builder) deliveriesIn(p *plan, q classify.Quarter) []deliveryView {
	found := lists.Filter(b.Deliveries(), func(d classify.Delivery) bool { return d.Quarter == q })
	slices.SortFunc(found, func(x, y classify.Delivery) int { return b.roomRank[x.Room] - b.roomRank[y.Room] })
	b.leaveOut(deliveredRooms, len(found), "rooms have their most wanted issues of "+q.String()+" on a page; the “delivered” table has all")
	return lists.Map(lists.Head(found, deliveredRooms), func(d classify.Delivery) deliveryView {
		p.wantPages(restOfList, placesOf(d.Wanted)...)
		issues := lists.Map(d.Wanted, func(w *classify.Want) deliveredIssue {
			i := slices.IndexFunc(d.Shipped, func(s *classify.Shipment) bool { return s.Thread == w.Thread })
			return deliveredIssue{w.Place, i >= 0 && d.Shipped[i].Confirmed, i >= 0 && !d.Shipped[i].Confirmed}
		})
		return deliveryView{d, report.DescribeDelivery(d), len(b.rooms) > 1, issues}
	})
}
