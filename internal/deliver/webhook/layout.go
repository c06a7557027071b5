package webhook

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/deliver"
	"github.com/reactions/reactions/internal/report/digest"
)

// No service has room for more than this of one text.
const (
	maxSpanLength = 400
	maxLinkLength = 400
)

// A span is plain text in one style.
type span struct {
	text, url string
	bold      bool
}

// A line is spans with spaces between them.
type line []span

// A part is lines that stay together, with space above them.
type part []line

func plain(text string) span { return span{text: words.Line(text, maxSpanLength)} }

func bold(text string) span { return span{text: words.Line(text, maxSpanLength), bold: true} }

func linked(text, address string) span {
	s := plain(text)
	if len(address) <= maxLinkLength {
		s.url = weburl.Clean(address)
	}
	return s
}

// layOut gives the digest in the order that every service shows it.
func layOut(d digest.Digest) []part {
	parts := []part{
		{{bold(d.Title)}, {plain(d.Notice)}},
		{{bold(d.Headline + ".")}, {plain(d.Summary)}},
	}
	for _, section := range d.Sections {
		list := part{{bold(section.Heading())}, {plain(section.Advice)}}
		for _, item := range section.Items {
			list = append(list, line{plain("•"), linked(item.Title, item.URL), plain(item.Detail())})
		}
		if more := section.More(); more != "" {
			list = append(list, line{plain("•"), linked(more, section.MoreURL)})
		}
		parts = append(parts, list)
	}
	notes := lists.Map(d.Notes, func(note string) line { return line{plain(note)} })
	if evidence := linked("See the evidence", d.SiteURL); evidence.url != "" {
		notes = append(notes, line{evidence})
	}
	parts = append(parts, notes)
	for i := range parts {
		parts[i] = slices.DeleteFunc(parts[i], func(l line) bool { return l[0].text == "" })
	}
	return slices.DeleteFunc(parts, func(p part) bool { return len(p) == 0 })
}

// blocks writes the digest in a service's markup, joining parts into texts of up to limit characters.
func blocks(d digest.Digest, limit int, markup func(span) string) (texts []string) {
	for _, p := range layOut(d) {
		text := strings.Join(lists.Map(p, func(l line) string { return strings.Join(lists.Map(l, markup), " ") }), "\n")
		if last := len(texts) - 1; last >= 0 && deliver.Length(texts[last]+"\n\n"+text) <= limit {
			texts[last] += "\n\n" + text
		} else {
			texts = append(texts, text)
		}
	}
	return texts
}

// within reports whether no text is longer than each, and all together no longer than total.
func within(texts []string, each, total int) bool {
	for _, text := range texts {
		if deliver.Length(text) > each {
			return false
		}
	}
	return deliver.Length(strings.Join(texts, "")) <= total
}
