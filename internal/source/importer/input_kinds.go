package importer

import (
	"bytes"
	"fmt"
	"slices"
)

// This file words what a file is, where it is none of the formats.

// notAnExport returns an error for a file whose start shows that it is something else.
func notAnExport(head []byte, name string) error {
	const tarMarkAt = 257
	isTar := len(head) > tarMarkAt && bytes.HasPrefix(head[tarMarkAt:], []byte("ustar"))
	var why string
	switch head = bytes.TrimSpace(head); {
	case len(head) == 0:
		return unrecognised(name, "the file is empty")
	case head[0] == '<':
		return unrecognised(name, "this is HTML or XML; choose JSON when you export")
	case bytes.HasPrefix(head, []byte("SQLite format 3")):
		why = "this is a database, not an export; if `reactions capture` made it, " + readAsItIs
	case isTar && (looksLikeGitHub(head) || containsAny(head, "_000001.json", "repositories/", "schema.json")):
		return fromGitHub(name)
	case isTar:
		why = "this is a tar archive; unpack it first"
	case bytes.Count(head[:min(len(head), 16)], []byte{0}) > 2:
		why = "it holds zero bytes, as UTF-16 with no byte-order mark does; if it is text, save it as UTF-8, " +
			"or give --encoding utf-16le"
	case hasRemarkAboveJSON(head):
		why = "it starts with a comment or a Markdown code fence, which is not JSON; remove those lines"
	default:
		return nil
	}
	return unrecognisedError{otherKindError{fmt.Errorf("%s: %s", name, why)}}
}

// An otherKindError says what a file is, which its encoding would not change.
type otherKindError struct{ error }

func hasRemarkAboveJSON(head []byte) bool {
	remarks := 0
	for line := range bytes.Lines(head) {
		switch line = bytes.TrimSpace(line); {
		case len(line) == 0:
		case line[0] == '#', line[0] == '/', line[0] == '`':
			remarks++
		default:
			return remarks > 0 && (line[0] == '{' || line[0] == '[')
		}
	}
	return false
}

// looksLikeGitHub spots the output of gh, a reply of either API, and the files of
// a migration archive. A chat may quote any of these, so no format must fit.
func looksLikeGitHub(head []byte) bool {
	head = head[:min(len(head), 64<<10)]
	return containsAny(head, `"reactionGroups"`, `"node_id"`, `"https://github.com/`, `"https://api.github.com/`) ||
		containsAny(head, `"number"`) && containsAny(head, `"title"`)
}

// A gitHubError is a file that is not recognised, and is GitHub's.
type gitHubError struct{ error }

func fromGitHub(name string) error {
	return unrecognisedError{gitHubError{fmt.Errorf("%s: this is data from GitHub, not a chat export; "+
		"`reactions fetch owner/repo` reads the repository itself, with the time of each reaction", name)}}
}

func containsAny(text []byte, marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(text, []byte(mark)) })
}
