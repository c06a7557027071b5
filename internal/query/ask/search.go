package ask

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/graph"
	"github.com/reactions/reactions/internal/query/search"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/report/table"
)

func (c *call) search() error {
	query := c.Args["query"]
	if query == "" {
		return misusef("search needs some words: give them in quotes")
	}
	weigh, err := c.weigher()
	if err != nil {
		return err
	}
	g := graph.Private(c.Findings)
	shapes := map[*corpus.Message]string{}
	for _, v := range c.Findings.Verdicts {
		shapes[v.Message] = string(v.Shape)
	}
	wanted := strings.Split(c.Args["shape"], ",")
	keep := func(p classify.Place) bool {
		return c.keeps(p) && (c.Args["shape"] == "" || slices.Contains(wanted, shapes[p.Message]))
	}
	hits := weigh(search.Words(g, query, keep))
	c.sayf("%s%s %s words of “%s”%s.", words.Count(len(hits), "message"), c.where(), words.Agree(len(hits), "matches", "match"),
		words.Line(query, 100), c.posted())
	if near := c.byMeaning(g, keep); near != nil {
		hits = search.Fuse(hits, weigh(near))
		c.sayf("They are ranked together with the %s that Qdrant found nearest in meaning.", words.Count(len(near), "message"))
	}
	list(c, hits, placeFields(
		table.Text("shape", "The message's shape, if it has one", func(h search.Hit) string { return shapes[h.Message] }).OrNull(),
		table.Number("score", "How well it matches", func(h search.Hit) float64 { return h.Score }),
		table.Text("found_by", "The search that found it", func(h search.Hit) string { return h.FoundBy }),
		table.Text("matched", "What sort of text matched", func(h search.Hit) string { kind, _ := h.Match(); return kind }),
		table.Text("match", "That text", func(h search.Hit) string { _, text := h.Match(); return words.Line(text, 400) }),
	), "message,shape,match,evidence", func(h search.Hit) []any {
		return []any{title(h.Place), shapes[h.Message], words.Line(h.Brief(), 90), evidence(h.Place)}
	})
	return nil
}

// byMeaning returns nil, with a warning, where Qdrant or the embedder fails.
func (c *call) byMeaning(g *graph.Graph, keep func(classify.Place) bool) (hits []search.Hit) {
	if c.OpenStore == nil {
		return nil
	}
	var rooms []string
	if c.Args["room"] != "" {
		rooms = roomIDs(c.rooms)
	}
	stale := 0
	store, err := c.OpenStore()
	if err == nil {
		defer store.Close()
		hits, stale, err = store.Meaning(c.ctx, g, c.Args["query"], rooms, keep)
	}
	if err != nil {
		c.Warnings = append(c.Warnings, "falling back to the embedded search: "+err.Error())
	} else if stale > 0 {
		warning := "Qdrant returned " + words.Count(stale, "sentence") + " that this corpus does not bear out; `reactions index` refreshes it"
		c.Warnings = append(c.Warnings, warning)
	}
	return hits
}

// weigher returns what applies the lens to a ranking, if that was asked for.
func (c *call) weigher() (func([]search.Hit) []search.Hit, error) {
	if !c.WeighSearch {
		return func(hits []search.Hit) []search.Hit { return hits }, nil
	}
	c.notef("The lens raised well-received messages, and faded old ones that are not endorsed.")
	l, err := c.Lens()
	return func(hits []search.Hit) []search.Hit {
		return search.Reweigh(hits, func(p classify.Place) float64 {
			s := l.Summarize(p, lens.Community)
			return s.SearchBoost() * s.Fade(0)
		})
	}, err
}
