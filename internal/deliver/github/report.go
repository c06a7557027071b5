// Package github keeps one report up to date in a repository, as an issue or a discussion.
package github

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/deliver"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/digest"
)

const maxBodyLength = 65536

// A Report is a digest as one thread on GitHub.
type Report struct {
	Digest  digest.Digest
	Part    report.Part // each has a thread of its own
	Private bool        // it draws on a private room
}

// marker is the first line of the body, by which the thread is found again. Posted
// reports carry it, so a change to its form would make a second thread of each.
func (r Report) marker() string {
	return "<!-- reactions:report " + r.Part.Key() + "-->"
}

// Title is given to a new thread. It is never changed, so maintainers may rename it.
func (r Report) Title() string {
	part := cmp.Or(r.Part.Team, strings.Join(slices.Concat(r.Part.Labels, r.Part.Rooms), ", "))
	if part == "" {
		return "Reactions report"
	}
	return "Reactions report: " + report.Unlinked(words.Line(part, 100))
}

// Body returns the thread's text, within GitHub's limit.
func (r Report) Body() string {
	body := func(d digest.Digest) string { return r.marker() + "\n" + d.Markdown() }
	return body(deliver.Fit(r.Digest, func(d digest.Digest) bool { return deliver.Length(body(d)) <= maxBodyLength }))
}

// sameText allows for what GitHub and its editor do to line ends.
func sameText(a, b string) bool {
	plain := func(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")) }
	return plain(a) == plain(b)
}
