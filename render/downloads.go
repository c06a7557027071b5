package render

import (
	"cmp"
	"io"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

// A download ends at the first of these limits. Its command gives the whole table.
const (
	downloadRows  = 25000
	downloadBytes = 20 << 20
)

type download struct {
	report.DataTable
	Rows int
	Cut  bool
}

// planDownloads leaves the data page itself to [Site], since it tells what all the others left out.
func (b *builder) planDownloads(p *plan) {
	p.inFooter("data.html", "Data")
	p.draw(b.badges)
	b.downloads = lists.Map(slices.Concat(report.PublicTables(), b.opts.Lens.Tables()), func(t report.DataTable) download {
		return download{DataTable: t}
	})
	for i := range b.downloads {
		p.draw(func() error { return b.writeDownload(&b.downloads[i]) })
	}
}

func (b *builder) dataPage() error {
	leftOut := b.cuts.sentences()
	for _, d := range b.downloads {
		if d.Cut {
			leftOut = append(leftOut, "The “"+d.Name+"” download stops after "+words.Count(d.Rows, "row")+"; its command gives them all.")
		}
	}
	return b.writePage(page{Path: "data.html", Title: "The data", Template: "data", Data: struct {
		*classify.Findings
		TopRooms       []*classify.Room
		Notes, LeftOut []string
		Downloads      []download
		Badges         []badge
		Export         string
	}{
		b.Findings, lists.Head(b.rooms, maxRoomPages), b.dataNotes(), leftOut, b.downloads, b.siteBadges(),
		b.exportCommand("--format bundle --out bundle"),
	}})
}

// writeDownload makes each row once, for both forms. JSON is the larger, so it decides how many rows fit.
func (b *builder) writeDownload(d *download) error {
	t := d.Of(b.Findings)
	return b.out("data/"+d.Name+".json", func(jsonFile io.Writer) error {
		return b.out("data/"+d.Name+".csv", func(csvFile io.Writer) error {
			asJSON, asCSV := table.NewJSONWriter(jsonFile, t.Columns), table.NewCSVWriter(csvFile, t.Columns)
			for row := range t.Rows {
				if d.Cut = d.Rows == downloadRows || asJSON.Bytes > downloadBytes; d.Cut {
					break
				}
				if err := cmp.Or(asJSON.Write(row), asCSV.Write(row)); err != nil {
					return err
				}
				d.Rows++
			}
			return cmp.Or(asJSON.Close(), asCSV.Close())
		})
	})
}

// dataNotes are what a reader should know about the data before trusting a figure.
func (b *builder) dataNotes() []string {
	t, notes := b.Totals, b.LeftOut()
	add := func(n int, noun, rest string) {
		if n > 0 {
			notes = append(notes, words.Count(n, noun)+rest)
		}
	}
	add(t.Reactions-t.Timed, "reaction", " with no time: counted in totals and dialects, never in shapes.")
	add(t.Removed, "removed reaction", ": counted nowhere.")
	add(t.IncompleteThreads, "incomplete thread", ": never called unanswered, since a reply may be missing.")
	add(t.LockedThreads, "locked thread", ": closed to new reactions.")
	add(t.IgnoredThreads, "thread", " ignored by the site’s settings.")
	if !b.Names {
		notes = append(notes, "So that no figure shows how a named person reacted, authors’ reactions to their own messages count at most "+
			"in a room’s totals and dialect. The commands count them unless given --omit-own.")
	}
	scope := ""
	if len(b.LeftOut()) > 0 {
		scope = ", in these rooms or those left out"
	}
	for _, r := range b.Repairs {
		notes = append(notes, "Repaired on reading"+scope+": "+r.What+" ("+words.Number(r.Count)+").")
	}
	return notes
}
