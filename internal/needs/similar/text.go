package similar

import (
	"hash/maphash"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/needs/terms"
)

// These weights were tuned on half of the known duplicates; see docs/search.md.
const (
	errorWeight = 2.5 // of a line that reports a failure, wherever it stands
	halfWay     = 100 // after so many terms, other lines count half
	mostTerms   = 600 // of an opening post
	mostBytes   = 32 << 10
)

// A text is what counts of a thread's title and opening post.
type text struct {
	terms []terms.ID
	lines []line // the first is the title
}

type line struct {
	end    int32 // in terms
	weight float32
}

// An outline is what is kept of a text once it is a vector.
type outline struct {
	title     []terms.ID // sorted, each once
	titleOnly bool
	failure   bool // the post reports one
}

func (t text) outline() outline {
	title := slices.Clone(t.terms[:t.lines[0].end])
	slices.Sort(title)
	failure := slices.ContainsFunc(t.lines, func(l line) bool { return l.weight == errorWeight })
	return outline{slices.Compact(title), len(title) == len(t.terms), failure}
}

// OpeningText returns the start of an opening post, or "" if a moderator hid it.
func OpeningText(p classify.Place) string {
	if p.Message.Hidden != "" {
		return ""
	}
	return p.Message.Text[:min(len(p.Message.Text), mostBytes)]
}

// linesOf yields a post's lines, without the comments in which a template gives its instructions.
func linesOf(p classify.Place) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := OpeningText(p); rest != ""; {
			shown, comment, _ := strings.Cut(rest, "<!--")
			for line := range strings.Lines(shown) {
				if line = strings.TrimSpace(line); line != "" && !yield(line) {
					return
				}
			}
			_, rest, _ = strings.Cut(comment, "-->")
		}
	}
}

var lineSeed = maphash.MakeSeed()

// lineKey is the same for a box whether it is ticked or not.
func lineKey(p classify.Place, line string) uint64 {
	if isCheckbox(line) {
		line = line[len("- [x]"):]
	}
	return maphash.Comparable(lineSeed, [2]string{p.Room.ID, line})
}

func isCheckbox(line string) bool { return len(line) > 5 && line[1:3] == " [" && line[4] == ']' }

// looksLikeForm knows a heading, a bold prompt and a box to tick.
func looksLikeForm(line string) bool {
	return strings.HasPrefix(line, "##") || strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "**") || isCheckbox(line)
}

// boilerplate tells the lines that many threads of a room share.
type boilerplate struct {
	uses    map[uint64]int // of the lines that several threads have
	threads map[*classify.Room]int
}

func findBoilerplate(threads []classify.Place) boilerplate {
	b := boilerplate{map[uint64]int{}, map[*classify.Room]int{}}
	var keys, own []uint64
	for _, p := range threads {
		b.threads[p.Room]++
		own = own[:0]
		for line := range linesOf(p) {
			own = append(own, lineKey(p, line))
		}
		slices.Sort(own)
		keys = append(keys, slices.Compact(own)...)
	}
	slices.Sort(keys)
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1] {
			b.uses[keys[i]] = max(b.uses[keys[i]], 1) + 1
		}
	}
	return b
}

// has asks for more uses of code and errors, since duplicates share those too. Three people do not write the same prose.
func (b boilerplate) has(p classify.Place, line string, inCode bool) bool {
	switch uses := b.uses[lineKey(p, line)]; {
	case uses < 2:
		return false
	case inCode || (reportsFailure(line) && !looksLikeForm(line)):
		return uses >= min(max(b.threads[p.Room]/10, 3), 20)
	default:
		return uses >= 3 || looksLikeForm(line)
	}
}

var stackFrame = regexp.MustCompile(`0x[0-9a-f]{5}|^#?\d+:|^at \S+ ?\(.*\)$`)

// isStackFrame knows the lines of a backtrace, which unrelated crashes have in common.
func isStackFrame(line string) bool {
	suspect := line[0] == '#' || (line[0] >= '0' && line[0] <= '9') || strings.HasPrefix(line, "at ") || strings.Contains(line, "0x")
	return suspect && stackFrame.MatchString(line)
}

func reportsFailure(line string) bool {
	line = strings.ToLower(line)
	return slices.ContainsFunc([]string{"error", "panic", "fail", "exception", "assert"}, func(word string) bool {
		return strings.Contains(line, word)
	})
}

func readTexts(threads []classify.Place, vocabulary *terms.Vocabulary) []text {
	shared := findBoilerplate(threads)
	texts := make([]text, len(threads))
	var t text
	seen := map[string]bool{}
	for i, p := range threads {
		clear(seen)
		t.terms = vocabulary.Append(t.terms[:0], p.Thread.Title[:min(len(p.Thread.Title), 1024)])
		t.lines = append(t.lines[:0], line{end: int32(len(t.terms))})
		inTitle, inCode := len(t.terms), false
		for written := range linesOf(p) {
			isFence := strings.HasPrefix(written, "```")
			if inCode = inCode != isFence; isFence || seen[written] || isStackFrame(written) || shared.has(p, written, inCode) {
				continue
			}
			seen[written] = true
			weight := halfWay / float32(halfWay+len(t.terms)-inTitle)
			if reportsFailure(written) {
				weight = errorWeight
			}
			t.terms = vocabulary.Append(t.terms, written)
			t.terms = t.terms[:min(len(t.terms), inTitle+mostTerms)]
			t.lines = append(t.lines, line{int32(len(t.terms)), weight})
			if len(t.terms) == inTitle+mostTerms {
				break
			}
		}
		texts[i] = text{slices.Clone(t.terms), slices.Clone(t.lines)}
	}
	return texts
}
