package phrase

import (
	"strings"
	"unicode/utf8"
)

// A Reference is a thread that a text names, as "#12", "owner/repo#12" or by its address.
type Reference struct {
	Room   string // "" for the writer's own
	Number string
	Before string // the line up to the "#", or up to the address's path
}

// AppendReferences adds those in the writer's own words, outside quotes, code and comments.
func AppendReferences(found []Reference, text string) []Reference {
	inCode, inComment := false, false
	for line := range strings.Lines(text) {
		own := strings.TrimSpace(line)
		if strings.HasPrefix(own, "```") && strings.Count(own, "```") == 1 {
			inCode = !inCode
		}
		inComment = inComment || strings.HasPrefix(own, "<!--")
		if !inCode && !inComment && !strings.HasPrefix(own, ">") {
			found = appendFromLine(found, own)
		}
		inComment = inComment && !strings.Contains(own, "-->")
	}
	return found
}

func appendFromLine(found []Reference, line string) []Reference {
	inSpan := false
	for i := 0; i+1 < len(line); i++ {
		inSpan = inSpan != (line[i] == '`')
		if inSpan || (line[i] != '#' && line[i] != '/') || line[i+1] < '1' || line[i+1] > '9' {
			continue
		}
		rest := strings.TrimLeft(line[i+1:], "0123456789")
		// "#1 0x7f…" is a frame of a backtrace. The text of a link is not one itself: its address says where it leads.
		if (rest != "" && isLetterOrDigit(rest[0])) || strings.HasPrefix(strings.TrimLeft(rest, " "), "0x") ||
			(line[i] == '#' && (strings.HasPrefix(rest, "](") || strings.HasPrefix(rest, "</a>"))) {
			continue
		}
		if room, start, ok := roomBefore(line[:i], line[i] == '/'); ok {
			found = append(found, Reference{room, line[i+1 : len(line)-len(rest)], line[:start]})
		}
	}
	return found
}

// roomBefore reads what stands before a number's "#", or before the last "/" of an address.
func roomBefore(before string, isAddress bool) (room string, start int, ok bool) {
	const longest = 200 // so that a line of many numbers takes no more than linear time
	start = len(before)
	for start > max(len(before)-longest, 0) && isInPath(before[start-1]) {
		start--
	}
	parts := strings.Split(before[start:], "/")
	if !isAddress {
		if name := strings.Trim(before[start:], "/._-"); name == "" {
			return "", len(before), !strings.HasSuffix(before, "&")
		}
		return before[start:], start, len(parts) == 2
	}
	n := len(parts)
	if n < 4 || (parts[n-1] != "issues" && parts[n-1] != "pull" && parts[n-1] != "discussions") {
		return "", 0, false
	}
	room = parts[n-3] + "/" + parts[n-2]
	return room, len(before) - len(parts[n-1]) - len(room) - 2, true
}

func isLetterOrDigit(c byte) bool { return c < utf8.RuneSelf && isInWord(rune(c)) }

func isInPath(c byte) bool { return isLetterOrDigit(c) || strings.IndexByte("/._-", c) >= 0 }
