// Package publish is the only road from a corpus to a site, digest, bundle, model or
// assistant. It leaves out what package door bars, and hides who reacted.
package publish

import (
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
)

// Options loosen what may be published. Direct conversations never are.
type Options struct {
	IncludePrivate bool     // keep private repositories and chat rooms
	IncludeRooms   []string // keep the private rooms with these ids or names
	Names          bool     // keep reactors' logins
	// Wanted, if set, knows the only rooms that an output is about. Other private rooms are then not analysed, so nothing can name them.
	Wanted func(*corpus.Room) bool
}

// A Report is findings that are fit to publish.
type Report struct {
	*classify.Findings
	Names bool // reactors have their own names

	PrivateLeftOut, WithheldLeftOut, DirectLeftOut int
	ThreadsWithheld                                int
	Unmatched                                      []string // names in IncludeRooms that no room has

	withdrew bool
}

// Prepare analyses the rooms of c that may be published. It leaves c unchanged.
func Prepare(c *corpus.Corpus, analysis classify.Options, opts Options) (*Report, error) {
	report := &Report{Names: opts.Names}
	public := *c
	policy, err := report.policy(c.Rooms, opts)
	if err != nil {
		return nil, err
	}
	public.Rooms = report.choose(c.Rooms, policy)
	tellNamesakesApart(public.Rooms)
	public.Rooms = withoutUnwanted(public.Rooms, opts.Wanted)
	analysis.OmitOwnReactions = !opts.Names
	if report.Findings, err = classify.Analyze(&public, analysis); err != nil {
		return nil, err
	}
	hideText(report.Findings, policy)
	// Places name files on this machine, and perhaps private rooms.
	for i := range report.Repairs {
		report.Repairs[i].First = ""
	}
	return report, nil
}

// WhyEmpty says why a report has no messages.
func (r *Report) WhyEmpty() string {
	switch {
	case r.NothingPublic():
		return "What was shown here is no longer public, so it has been taken down."
	case len(r.LeftOut()) > 0:
		return strings.Join(r.LeftOut(), " ")
	case r.Totals.IgnoredThreads > 0:
		return "The settings ignore every thread."
	case r.Options.AsOf != 0 && len(r.Rooms) > 0:
		return "No message is as old as the as-of time."
	}
	return "There are no messages. “reactions fetch owner/repo” collects them from GitHub, and “reactions import” from a chat export."
}

// LeftOut returns a sentence for each kind of room that was withheld.
func (r *Report) LeftOut() (notes []string) {
	note := func(n int, noun, rest string) {
		if n > 0 {
			notes = append(notes, words.Count(n, noun)+words.Agree(n, " is ", " are ")+rest)
		}
	}
	note(r.PrivateLeftOut, "private room", "left out.")
	note(r.WithheldLeftOut, "repository", "withheld until seen to be public again.")
	note(r.ThreadsWithheld, "thread", "withheld, since the source has stopped showing "+words.Agree(r.ThreadsWithheld, "it.", "them."))
	note(r.DirectLeftOut, "direct conversation", "left out; those are never published.")
	return notes
}
