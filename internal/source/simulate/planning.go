package simulate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
)

// areaWords give each repository its own way of naming areas, and the words in a title that call for each.
var areaWords = [][][2]string{
	{
		{"area/editing", "cursor,wrapping,indent,bracket,folding,snippets,vim,spell,undo,typ,right-to-left,format,edit together"},
		{"area/workspace", "panes,file tree,session,minimap,palette,search,settings move"},
		{"area/tools", "terminal,diff,diagnostics,debugger"},
		{"area/remote", "remote,ssh,container"},
		{"area/themes", "theme"},
	},
	{
		{"A-query", "planner,indexes,json,prepared,statistics,foreign,vector,parallel,slow-query"},
		{"A-replication", "replica,failover,stream,capture,queue"},
		{"A-storage", "write-ahead,compaction,locks,schema,vacuum,import"},
		{"A-operations", "recovery,backup,pooling,certificates,windows"},
	},
	{
		{"component: axes", "axis,axes,scales,zoom"},
		{"component: charts", "multiples,projections,stacked,heat maps,pie,3d,streaming,webgl"},
		{"component: styling", "themes,legend,annotations,transitions,colour,svg,watermark"},
		{"component: accessibility", "keyboard,tooltip,accessible,voiceover,alt text"},
	},
}

var (
	risingRequests = []string{
		"Open a folder inside a container", "Forward ports from a remote machine", "Reconnect to a remote host after sleep",
		"Run plug-ins on the remote side", "Remote work through a jump host", "Attach to a running container",
		"Copy files to a remote host by dragging", "Use hardware keys for remote hosts", "A list of recent remote hosts",
		"Show the delay to a remote host", "Rebuild a container from its recipe", "Remote hosts with no internet access",
	}
	fadingRequests = []string{
		"A high-contrast theme", "Follow the system's light or dark theme", "Import a theme from another editor", "A theme for each project",
		"Preview a theme before choosing it", "Italic comments in the default theme", "A gallery of themes", "Icon themes",
		"A theme for printing", "Reload a theme when its file changes", "Transparent backgrounds in themes", "A theme for colour blindness",
	}
	declinings = []string{
		"We talked this over, and the cost of keeping it working is more than we can take on.",
		"A plug-in can do this today, and that is where we would like it to live.",
		"This would slow down the common case for everyone, so we are going to leave it.",
		"It depends on a part that the next major release removes. Sorry.",
	}
)

// A link is a thread that refers to another, both by their places in the room's list.
type link struct {
	from, to int
	phrase   string // that the number completes
}

// plantPlanning gives the first repository a rising area and a fading one, work
// in progress, and a request that shipped well beside one that did not.
func (g *generator) plantPlanning(threads []corpus.Thread) ([]corpus.Thread, []link) {
	const needed = 2000 // reactions, so that a small corpus keeps some for its ordinary threads
	if g.index > 0 || g.budget < needed {
		return threads, nil
	}
	add := func(about genre, title, body string, s story) int {
		threads = append(threads, g.thread(len(threads), s, topic{about, title, body}))
		return len(threads) - 1
	}
	first := len(threads)
	for i, title := range risingRequests {
		age := float64(330-22*i) * day
		add(feature, title, "More and more of my work is on other machines.", story{
			age: age, replies: 2, waves: []wave{{age - 3*day, age - 40*day, i % 2, 0}, {min(age-3*day, 170*day), 0, 15 - i, 0}},
		})
	}
	for i, title := range fadingRequests {
		age := float64(700-25*i) * day
		add(feature, title, "I look at {tool} all day, and would like it to suit me.", story{
			age: age, replies: 2, waves: []wave{{age - 3*day, 360 * day, 5, 0}, {360 * day, 190 * day, 4 + i%4, 0}, {180 * day, 0, i % 3 / 2, 0}},
		})
	}
	pull := story{age: 9 * day, crowd: 3, replies: 2}
	forward := add(change, "Forward remote ports over the existing connection", "This needs no second login.", pull)
	attach := add(change, "Attach to containers by name", "It works with the two most common engines.", pull)

	good := add(feature, "Search inside archives", "I unpack files only to search them.", story{
		age: 400 * day, replies: 3, waves: []wave{{395 * day, 15 * day, 41, 0}}, closed: true, closedAge: 12 * day, reason: corpus.Completed,
	})
	g.afterword(&threads[good], 5*day, "I have used this every day since the release, and it is just what I hoped for. Thank you!", 11)
	botched := add(feature, "Save automatically while typing", "I lost an hour's work today.", story{
		age: 520 * day, replies: 3, waves: []wave{{515 * day, 90 * day, 36, 0}}, closed: true, closedAge: 86 * day, reason: corpus.Completed,
	})
	g.afterword(&threads[botched], 54*day, "This now saves half-written files, and each save sets off our build. Can it be turned off?", 19)
	lost := add(regression, "Auto-save overwrites changes made by other programs while typing", "A checkout of another branch was undone.",
		story{age: 55 * day, replies: 3, waves: []wave{{53 * day, 9 * day, 27, 0}}})
	off := add(feature, "A way to turn off saving while typing", "Not every file should be written at once.",
		story{age: 51 * day, replies: 2, waves: []wave{{49 * day, 9 * day, 18, 0}}})
	return threads, []link{
		{forward, first + 1, "Closes"}, {attach, first + 5, "Closes"}, {lost, botched, "It began with"}, {off, botched, "This follows"},
	}
}

// afterword adds a reply that many agree with to a closed thread.
func (g *generator) afterword(t *corpus.Thread, age float64, text string, inFavour int) {
	m := g.comment(ago(age), text)
	g.takeSides(&m, inFavour, 0)
	insertReply(t, m)
}

func insertReply(t *corpus.Thread, m corpus.Message) {
	t.Messages = append(t.Messages, m)
	slices.SortStableFunc(t.Messages[1:], func(a, b corpus.Message) int { return cmp.Compare(a.At, b.At) })
}

// triage does what a project's maintainers would: it labels areas, and gives a reason for what it declines. It draws no random number.
func (g *generator) triage(threads []corpus.Thread) {
	for i := 0; i < len(threads) && !g.chat; i++ {
		t := &threads[i]
		title := strings.ToLower(t.Title)
		area := slices.IndexFunc(areaWords[g.index], func(area [2]string) bool {
			return slices.ContainsFunc(strings.Split(area[1], ","), func(word string) bool { return strings.Contains(title, word) })
		})
		if area >= 0 && len(t.Labels) > 0 {
			t.Labels = append(slices.Clone(t.Labels), areaWords[g.index][area][0])
		}
		explained := slices.ContainsFunc(t.Messages, func(m corpus.Message) bool { return m.At == t.ClosedAt })
		if t.StateReason == corpus.NotPlanned && t.Kind == corpus.Issue && !explained {
			insertReply(t, corpus.Message{
				Kind: "comment", User: g.maintainers[i%len(g.maintainers)], Role: "member", At: t.ClosedAt, Text: declinings[i%len(declinings)],
			})
		}
	}
}

// refer writes the links into a room whose threads have their numbers.
func refer(threads []corpus.Thread, links []link) {
	for _, l := range links {
		from, to := &threads[l.from], &threads[l.to]
		opening := &from.Messages[0]
		opening.Text += "\n\n" + l.phrase + " " + to.ID[strings.IndexByte(to.ID, '#'):] + "."
		to.Events = append(to.Events, corpus.Event{Kind: corpus.EventReferenced, User: opening.User, At: opening.At, Value: from.ID})
	}
}
