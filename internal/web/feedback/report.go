package feedback

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/capture/store"
	"github.com/reactions/reactions/internal/source/chatid"
)

// A Report sums up a database for its owner. It names no reader.
type Report struct {
	Words       []WordCount    `json:"words"`    // the commonest first
	Kinds       []KindCount    `json:"kinds"`    // those with most misses first
	Findings    []FindingCount `json:"findings"` // the same
	Subscribers int            `json:"subscribers"`
	Emails      []EmailCount   `json:"emails"`  // the latest first
	Replies     []Reply        `json:"replies"` // the latest first
	Variants    []Health       `json:"variants"`
}

// A WordCount is an answer to the one-word question, in lower case, without quotes or a sentence's last mark.
type WordCount struct {
	Word  string `json:"word"`
	Count int    `json:"count"`
}

// A KindCount counts the choices made about one kind of finding.
type KindCount struct {
	Kind        string `json:"kind"`
	ChangedMind int    `json:"changed_my_mind"`
	Useful      int    `json:"useful"`
	SpotOn      int    `json:"spot_on"`
	Missed      int    `json:"missed"`
	Up          int    `json:"up"`
	Down        int    `json:"down"`
}

func (k *KindCount) add(choice string, n int) {
	counts := map[string]*int{changedMind: &k.ChangedMind, useful: &k.Useful, spotOn: &k.SpotOn, missed: &k.Missed, up: &k.Up, down: &k.Down}
	if count := counts[choice]; count != nil {
		*count += n
	}
}

func (k KindCount) misses() int { return k.Missed + k.Down }

// A FindingCount counts the choices made about one finding.
type FindingCount struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Link  string `json:"link"` // its page on the site, or ""
	KindCount
}

// An EmailCount counts the copies of one week's e-mail, and the answers to it.
type EmailCount struct {
	Week       string `json:"week"`
	Sent       int    `json:"sent"`
	Yes        int    `json:"yes"`
	NotReally  int    `json:"not_really"`
	TellMeMore int    `json:"tell_me_more"`
}

// A Reply is what a reader wrote with "Tell me more".
type Reply struct {
	Week string `json:"week"`
	Text string `json:"text"`
}

// ReadReport sums up the database at path, also while its collector runs.
func ReadReport(ctx context.Context, path string, now time.Time) (*Report, error) {
	r := &Report{Words: []WordCount{}, Kinds: []KindCount{}, Findings: []FindingCount{}, Emails: []EmailCount{}, Replies: []Reply{}}
	if err := view(ctx, path, r.readTables); err != nil {
		return nil, err
	}
	c, err := store.ReadCorpus(ctx, path, now)
	if err != nil {
		return nil, err
	}
	for i := range c.Rooms {
		r.readRoom(&c.Rooms[i])
	}
	return r, nil
}

func (r *Report) readTables(tx *sql.Tx) (err error) {
	if r.Variants, err = readHealth(tx); err != nil {
		return err
	}
	if err := r.readChoices(tx); err != nil {
		return err
	}
	if err := tx.QueryRow(`SELECT count(*) FROM feedback_subscribers WHERE confirmed_at != 0`).Scan(&r.Subscribers); err != nil {
		return err
	}
	var e EmailCount
	return eachRow(tx, []any{&e.Week, &e.Sent, &e.Yes, &e.NotReally, &e.TellMeMore}, func() { r.Emails = append(r.Emails, e) },
		`SELECT week, count(*), sum(answer = ?), sum(answer = ?), sum(answer = ?) FROM feedback_sends GROUP BY week ORDER BY week DESC`,
		up, down, tellMore)
}

func (r *Report) readChoices(tx *sql.Tx) error {
	var occasion, choice string
	var n int
	err := eachRow(tx, []any{&occasion, &choice, &n}, func() {
		kind, id, _ := strings.Cut(strings.TrimPrefix(occasion, findingPrefix), "/")
		if last := len(r.Kinds) - 1; last < 0 || r.Kinds[last].Kind != kind {
			r.Kinds = append(r.Kinds, KindCount{Kind: kind})
		}
		if last := len(r.Findings) - 1; last < 0 || r.Findings[last].Kind != kind || r.Findings[last].ID != id {
			r.Findings = append(r.Findings, FindingCount{ID: id, KindCount: KindCount{Kind: kind}})
		}
		r.Kinds[len(r.Kinds)-1].add(choice, n)
		r.Findings[len(r.Findings)-1].add(choice, n)
	}, standingSteps+`SELECT occasion, step, count(*) FROM standing WHERE NOT plain GROUP BY occasion, step ORDER BY occasion`)
	slices.SortStableFunc(r.Kinds, func(a, b KindCount) int { return b.misses() - a.misses() })
	slices.SortStableFunc(r.Findings, func(a, b FindingCount) int { return b.misses() - a.misses() })
	return err
}

func (r *Report) readRoom(readers *corpus.Room) {
	said := map[string]int{}
	published := map[string]string{} // the text of each finding, by kind and id
	for _, thread := range slices.Backward(readers.Threads) {
		m := &thread.Messages[0]
		family, rest, _ := strings.Cut(strings.TrimPrefix(m.ID, chatid.Message(readers.ID, "")), "/")
		switch family + "/" {
		case wordPrefix:
			said[foldWord(m.Text)]++
		case replyPrefix:
			week, _, _ := strings.Cut(rest, "/")
			r.Replies = append(r.Replies, Reply{Week: week, Text: m.Text})
		case findingPrefix:
			published[rest] = m.Text
		}
	}
	for _, word := range slices.Sorted(maps.Keys(said)) {
		r.Words = append(r.Words, WordCount{word, said[word]})
	}
	slices.SortStableFunc(r.Words, func(a, b WordCount) int { return b.Count - a.Count })
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Title, f.Link, _ = strings.Cut(published[f.Kind+"/"+f.ID], "\n")
	}
}

// foldWord makes "Useful!" and "useful" one answer. Other signs may be the point, as in "-1", "C#", ".NET" and ":)", so they stay.
func foldWord(text string) string {
	text = norm.NFC.String(strings.ToLower(text))
	isWrapping := func(r rune) bool { return unicode.In(r, unicode.Quotation_Mark, unicode.White_Space) }
	word := strings.TrimLeftFunc(text, func(r rune) bool { return isWrapping(r) || r == '¡' || r == '¿' })
	word = strings.TrimRightFunc(word, func(r rune) bool {
		return isWrapping(r) || unicode.Is(unicode.Sentence_Terminal, r) || r == ',' || r == '…'
	})
	return cmp.Or(word, text)
}
