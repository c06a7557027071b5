package report

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/publish"
)

// A Part is the threads that one team looks after. The zero Part is all of them.
// Its patterns match without regard to case, and "*" in one stands for anything.
type Part struct {
	Team   string   // its name in the settings, if it has one
	Labels []string // if set, only threads with one of these labels
	Rooms  []string // if set, only the rooms with these ids or names
}

// IsWhole reports whether it leaves nothing out.
func (p Part) IsWhole() bool { return len(p.Labels)+len(p.Rooms) == 0 }

// Keeps reports whether a thread belongs to it.
func (p Part) Keeps(place classify.Place) bool {
	return p.KeepsRoom(place.Room) && p.KeepsLabels(place.Thread.Labels)
}

// KeepsLabels reports whether what has these labels belongs to it, if its room does.
func (p Part) KeepsLabels(labels []string) bool {
	return len(p.Labels) == 0 || slices.ContainsFunc(labels, p.keepsLabel)
}

// KeepsRoom reports whether a room belongs to it.
func (p Part) KeepsRoom(room *classify.Room) bool {
	return len(p.Rooms) == 0 || slices.ContainsFunc(p.Rooms, func(pattern string) bool { return roomMatches(pattern, room) })
}

func (p Part) keepsLabel(label string) bool {
	return slices.ContainsFunc(p.Labels, func(pattern string) bool { return words.Matches(pattern, label) })
}

func roomMatches(pattern string, room *classify.Room) bool {
	return publish.IsCalled(room.Room, pattern) || words.Matches(pattern, room.ID) ||
		(room.Name != "" && words.Matches(strings.TrimPrefix(pattern, "#"), strings.TrimPrefix(room.Name, "#")))
}

// labelsIn returns the labels of the part's rooms, sorted.
func (p Part) labelsIn(f *classify.Findings) []string {
	labels := map[string]bool{}
	for _, room := range lists.Filter(f.Rooms, p.KeepsRoom) {
		for i := range room.Threads {
			for _, label := range room.Threads[i].Labels {
				labels[label] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(labels))
}

// Check returns an error for a pattern that matches nothing, which would else pass for a quiet week.
func (p Part) Check(f *classify.Findings) error {
	switch rooms, labels := p.idle(f); {
	case len(rooms) > 0:
		return unmatched("room", rooms[0], lists.Map(f.Rooms, RoomTitle))
	case len(labels) > 0:
		return unmatched("label", labels[0], p.labelsIn(f))
	}
	return nil
}

// idle returns the patterns that match nothing.
func (p Part) idle(f *classify.Findings) (rooms, labels []string) {
	rooms = lists.Filter(p.Rooms, func(pattern string) bool {
		return !slices.ContainsFunc(f.Rooms, func(room *classify.Room) bool { return roomMatches(pattern, room) })
	})
	if len(p.Labels) == 0 {
		return rooms, nil
	}
	used := p.labelsIn(f)
	return rooms, lists.Filter(p.Labels, func(pattern string) bool {
		return !slices.ContainsFunc(used, func(label string) bool { return words.Matches(pattern, label) })
	})
}

// Trim returns the part without the patterns that match nothing. If it can keep no thread, it is unchanged, and ok is false.
func (p Part) Trim(f *classify.Findings) (trimmed Part, ok bool) {
	rooms, labels := p.idle(f)
	if (len(rooms) > 0 && len(rooms) == len(p.Rooms)) || (len(labels) > 0 && len(labels) == len(p.Labels)) {
		return p, false
	}
	p.Rooms = lists.Filter(p.Rooms, func(pattern string) bool { return !slices.Contains(rooms, pattern) })
	p.Labels = lists.Filter(p.Labels, func(pattern string) bool { return !slices.Contains(labels, pattern) })
	return p, true
}

func unmatched(what, pattern string, names []string) error {
	if len(names) == 0 {
		return fmt.Errorf("no %s matches %q, since there are none here; leave it out", what, pattern)
	}
	bare := strings.ToLower(strings.Trim(pattern, "*"))
	distance := func(name string) int {
		name = strings.ToLower(name)
		// "docs" is nearer to "area/docs" than to "good", and "kestrel" to "owner/kestrel-db" than to any.
		if len(bare) > 2 && strings.Contains(name, bare) {
			return 1
		}
		return min(levenshtein.ComputeDistance(bare, name), 1+levenshtein.ComputeDistance(bare, name[strings.LastIndexAny(name, "/:- ")+1:]))
	}
	nearest := slices.MinFunc(names, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
	return fmt.Errorf("no %s matches %q; did you mean %q?", what, pattern, words.Line(nearest, 80))
}

// View returns the filters that show the part in one of the site's tables.
func (p Part) View(f *classify.Findings) url.Values {
	view := url.Values{}
	if p.Team != "" {
		view.Set("team", p.Team)
		return view
	}
	if len(p.Rooms) > 0 {
		view["room"] = lists.Map(lists.Filter(f.Rooms, p.KeepsRoom), func(r *classify.Room) string { return words.Line(r.ID, 0) })
	}
	if len(p.Labels) > 0 {
		view["label"] = lists.Map(lists.Filter(p.labelsIn(f), p.keepsLabel), func(label string) string { return words.Line(label, 60) })
	}
	return view
}

// ListHref leads to the whole of a kind's list, under the filters of a view.
func ListHref(kind *Kind, view url.Values) string {
	if kind.Page == "" {
		return ListsHref(view, url.Values{"kind": {kind.ID}})
	}
	return strings.TrimSuffix(kind.Page+"#"+view.Encode(), "#")
}

// NewsHref is [ListHref] for the list's news alone.
func NewsHref(kind *Kind, view url.Values) string {
	return ListsHref(view, url.Values{"kind": {kind.ID}, "new": {"yes"}})
}

// ListsHref leads to the table of findings that a view's part has, under more filters, which may be nil.
func ListsHref(view, filters url.Values) string {
	all := url.Values{}
	maps.Copy(all, view)
	maps.Copy(all, filters)
	all.Del("team")
	return strings.TrimSuffix(url.PathEscape(Part{Team: view.Get("team")}.ListsPage())+"#"+all.Encode(), "#")
}

// ListsPage is the path of the table of findings. A team has its own, since what enters its top ten need be no news to the whole.
func (p Part) ListsPage() string {
	if p.Team == "" {
		return "lists.html"
	}
	return "lists-" + p.Slug() + ".html"
}

var notInSlug = regexp.MustCompile(`[^\p{L}\p{N}]+`)

// Slug is a team's name as it stands in the names of its files.
func (p Part) Slug() string {
	return strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(p.Team), "-"), "-")
}

// Page is the site's page for the part.
func (p Part) Page() string {
	if p.Team == "" {
		return "index.html"
	}
	return "team-" + p.Slug() + ".html"
}

// Title names a site's or a digest's part of the findings.
func (p Part) Title(configured string, f *classify.Findings) string {
	title, names := SiteTitle(configured, BusiestRooms(lists.Filter(f.Rooms, p.KeepsRoom))), p.Labels
	switch {
	case p.Team != "":
		names = []string{p.Team}
	case configured != "":
		names = slices.Concat(p.Rooms, p.Labels)
	}
	if len(names) > 0 {
		title += ": " + words.Line(words.List(names), 80)
	}
	return title
}

// Key tells the part from others in what is stored: a posted report's marker, and the record of
// e-mails sent. It is "" for the whole. A team keeps its key when its labels change.
func (p Part) Key() string {
	names := map[string][]string{"label": p.Labels, "room": p.Rooms}
	if p.Team != "" {
		names = map[string][]string{"team": {p.Slug()}}
	}
	var pairs []string
	for key := range names {
		for _, name := range names[key] {
			pairs = append(pairs, key+"="+url.QueryEscape(strings.ToLower(name))+" ")
		}
	}
	slices.Sort(pairs)
	return strings.Join(slices.Compact(pairs), "")
}

// Of returns the findings about the part alone.
func (p Part) Of(f *classify.Findings) *classify.Findings {
	if p.IsWhole() {
		return f
	}
	return f.Only(p.KeepsRoom, p.Keeps)
}

// Flags are the arguments that choose the part on a command line.
func (p Part) Flags() (args []string) {
	for _, label := range p.Labels {
		args = append(args, "--label", label)
	}
	for _, room := range p.Rooms {
		args = append(args, "--room", room)
	}
	return args
}
