package render

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/corpus/reconcile"
	"github.com/reactions/reactions/internal/needs/index"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

// More parts make a search lighter, and these keep a site of any size under 5,000 files.
const (
	maxTermParts      = 500
	maxThreadParts    = 1250
	leastThreadsAPart = 8

	searchPath = "search.html"
	finderPath = "search/finder.js"
)

// A searchHead tells the browser which part holds what. site/assets/search/store.ts reads it.
type searchHead struct {
	Prefix         string       `json:"prefix"`
	Threads        int          `json:"threads"`
	ThreadsPerPart int          `json:"threadsPerPart"`
	FirstTerms     []string     `json:"firstTerms"`
	Rooms          []searchRoom `json:"rooms"`
}

type searchRoom struct {
	Title  string `json:"title"`
	Base   string `json:"base"`
	GitHub bool   `json:"github"`
}

// finder is where pages load the search from, or "" if there is nothing to search.
// The time keeps a browser from using the one that it cached before the last fetch.
func (b *builder) finder() string {
	if b.Totals.Messages == 0 {
		return ""
	}
	return fmt.Sprint(finderPath, "?", b.AsOf.UTC().Unix())
}

func (b *builder) planSearch(p *plan) {
	if b.finder() == "" {
		return
	}
	p.inFooter(searchPath, "Search")
	p.draw(func() error {
		x := index.Of(b.Findings)
		if err := b.writeIndex(x); err != nil {
			return err
		}
		partial := !b.opts.Part.IsWhole() || slices.ContainsFunc(b.Rooms, func(r *classify.Room) bool {
			return r.Source == "github" && !reconcile.HoldsEveryThread(r.Room)
		})
		return b.writePage(page{Path: searchPath, Title: "Search", Template: "search", Data: struct {
			Finder  string
			Threads int
			Partial bool
		}{b.finder(), len(x.Items), partial}})
	})
}

func (b *builder) writeIndex(x *index.Index) error {
	head := searchHead{
		Threads: len(x.Items), ThreadsPerPart: max(leastThreadsAPart, (len(x.Items)+maxThreadParts-1)/maxThreadParts),
		FirstTerms: []string{}, Rooms: lists.Map(b.rooms, newSearchRoom),
	}
	type file struct {
		name    string
		content []byte
	}
	var files []file
	version, comment := sha256.New(), "// Part of the site's search"+b.ifSimulated(", simulated")+".\n"
	add := func(name string, n int, value any) {
		content := slices.Concat([]byte(comment+"document.currentScript.rows="), table.Marshal(value), []byte(";\n"))
		files = append(files, file{fmt.Sprintf("%s-%d.js", name, n), content})
		version.Write(content)
	}
	for n, part := range x.Parts(maxTermParts) {
		head.FirstTerms = append(head.FirstTerms, part.First)
		add("terms", n, part.Text)
	}
	for n, items := range slices.Collect(slices.Chunk(x.Items, head.ThreadsPerPart)) {
		add("threads", n, lists.Map(items, func(item index.Item) []any { return b.searchRecord(item, head.Rooms) }))
	}
	// The names follow the content, so a finder from before a rebuild cannot load parts from after it.
	head.Prefix = fmt.Sprintf("search/%x-", version.Sum(nil)[:4])
	for _, f := range files {
		if err := b.emit(head.Prefix+f.name, f.content); err != nil {
			return err
		}
	}
	return b.emit(finderPath,
		fmt.Appendf(nil, "%sdocument.currentScript.head=%s;\n%s", comment, table.Marshal(head), b.opts.Bundles["finder"].JS))
}

// newSearchRoom takes a repository's address from one of its threads, since the server need not be github.com.
func newSearchRoom(r *classify.Room) searchRoom {
	room := searchRoom{Title: report.RoomTitle(r), GitHub: r.Source == "github"}
	for i := 0; i < len(r.Threads) && room.Base == ""; i++ {
		if host, _, ok := strings.Cut(weburl.Clean(r.Threads[i].URL), "/"+r.ID+"/"); ok && r.ID != "" {
			room.Base = host + "/" + r.ID
		}
	}
	return room
}

// searchRecord is a Thread of site/assets/search/store.ts.
func (b *builder) searchRecord(item index.Item, rooms []searchRoom) []any {
	t, number, url := item.Thread, report.ThreadNumber(item.Thread), weburl.Clean(report.OriginalURL(item.Place))
	room, held := b.roomRank[item.Room]
	if !held { // an original outside the site's part
		room = slices.IndexFunc(b.rooms, func(r *classify.Room) bool { return r.ID == item.Room.ID })
	}
	if room < 0 {
		number = words.Line(t.ID, 80) // the browser then names no room
	} else if path, ok := strings.CutPrefix(url, rooms[room].Base+"/"); ok {
		url = "/" + path
	}
	votes, takesVotes := item.Votes(), 0
	if t.Kind == corpus.Chat || t.Kind == corpus.Release {
		votes = 0 // a 👍 there asks for nothing
	} else if !t.Closed() && !t.Answered && !t.Locked {
		takesVotes = 1
	}
	record := []any{room, number, report.ThreadTitle(t), url, b.threadPath(t), b.describeItem(item), votes, takesVotes}
	if item.Original.Thread != nil {
		record = append(record, b.searchRecord(index.Item{Place: item.Original}, rooms))
	}
	return record
}

// describeItem gives a hit's state. The name of its original follows, if it has one.
func (b *builder) describeItem(item index.Item) string {
	state := report.DescribeState(b.Findings, item.Place)
	switch {
	case item.OnlyCalled:
		return "closed, and called a duplicate of"
	case item.Original.Thread != nil:
		return report.DescribeHandedOn(b.Findings, item.Place)
	case item.Thread.Kind == corpus.Pull:
		return strings.TrimSpace(state + " pull request")
	case item.Thread.Kind == corpus.Release:
		return "release"
	}
	return state
}
