package feedback

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/source/capture/store"
	"github.com/reactions/reactions/internal/web/feedback/widget"
)

// The steps that are not a choice of emoji.
const (
	shown    = "shown" // for the picker: a page had it
	opened   = "opened"
	skipped  = "skipped"
	answered = "answered"
)

// The emoji that readers choose among, by their names in a corpus.
const (
	changedMind = "ocean"
	useful      = "yellow_heart"
	spotOn      = "eye"
	missed      = "no_mouth"
	up          = "+1"
	down        = "-1"
	tellMore    = "speech_balloon"
)

// What each channel can report. Of its choices, a reader has one on each finding: the latest.
var (
	steps   = map[string][]string{widget.Word: {shown, skipped, answered}, widget.Picker: {shown, opened}, widget.Micro: {shown, skipped}}
	choices = map[string][]string{widget.Picker: {changedMind, useful, spotOn, missed}, widget.Micro: {up, down}}
)

const (
	maxWord      = 50 // characters
	maxFindingID = 500
	maxTitle     = 120
	maxLink      = 500
)

var randomID = regexp.MustCompile(`^[0-9a-f]{32}$`)

// A signal is one thing that a page reports.
type signal struct {
	Reader, Visit    string
	Channel, Variant string
	Step             string
	Text             string
	Kind, Finding    string
	Title, Link      string    // of the finding, as its page showed them
	Published        time.Time // the date of the page's data
}

// parseSignal reads what a page at origin sent.
func parseSignal(body []byte, origin string) (*signal, error) {
	s := &signal{}
	if json.Unmarshal(body, s) != nil {
		return nil, errors.New("the body is not a signal in JSON")
	}
	s.Text = words.Line(s.Text, 0)
	s.Title = words.Line(s.Title, maxTitle)
	// Anyone can send a signal, and the owner will follow the link.
	if s.Link = weburl.Clean(s.Link); !strings.HasPrefix(s.Link, origin+"/") || len(s.Link) > maxLink {
		s.Link = ""
	}
	switch length := utf8.RuneCountInString(s.Text); {
	case !randomID.MatchString(s.Reader) || !randomID.MatchString(s.Visit):
		return nil, errors.New("reader and visit must each be 32 hexadecimal digits")
	case !widget.Name.MatchString(s.Variant) || (!slices.Contains(steps[s.Channel], s.Step) && !s.isChoice()):
		return nil, errors.New("the variant, channel or step is not known")
	case length > maxWord || (length > 0) != (s.Step == answered):
		return nil, errors.New("only an answer has text, of 1 to 50 characters")
	case (s.isChoice() || s.Channel == widget.Micro) && !s.namesFinding():
		return nil, errors.New("the kind and id of a finding are needed")
	}
	return s, nil
}

func (s *signal) isChoice() bool { return slices.Contains(choices[s.Channel], s.Step) }

func (s *signal) namesFinding() bool {
	return widget.Name.MatchString(s.Kind) && s.Finding != "" && len(s.Finding) <= maxFindingID && s.Finding == words.Printable(s.Finding)
}

// changes returns what to store. A repeat of the signal adds nothing to it.
func (s *signal) changes(now store.Time) []store.Change {
	finding := findingPrefix + s.Kind + "/" + s.Finding
	occasion := ""
	if s.Channel == widget.Word {
		occasion = s.Visit
	} else if s.isChoice() || s.Channel == widget.Micro {
		occasion = finding
	}
	changes := []store.Change{statement(`INSERT OR IGNORE INTO feedback_steps VALUES (?, ?, ?, ?, ?, ?)`,
		s.Channel, s.Variant, s.Reader, occasion, s.Step, now)}
	switch {
	case s.Step == answered:
		word := ref(wordPrefix+fingerprint(s.Reader, s.Visit), now, s.Reader)
		changes = append(changes, store.Message{Ref: word, Text: s.Text, Live: true})
	case s.isChoice():
		// A page with no date makes the finding older than the recording, so it gets no shape.
		published := min(max(store.TimeOf(s.Published), 1), now)
		changes = append(changes, publication(finding, cmp.Or(s.Title, s.Kind+": "+s.Finding), s.Link, published)...)
		for _, other := range choices[s.Channel] {
			if other != s.Step {
				changes = append(changes, store.Retraction{Message: ref(finding, published, ""), User: s.Reader, Emoji: other},
					statement(`DELETE FROM feedback_steps WHERE (channel, variant, reader, occasion, step) = (?, ?, ?, ?, ?)`,
						s.Channel, s.Variant, s.Reader, finding, other))
			}
		}
		changes = append(changes, store.Act{
			Message: ref(finding, published, ""), Kind: store.Add, User: s.Reader, Emoji: store.Emoji{Key: s.Step},
			At: now, Timed: true, Delivery: fingerprint(s.Reader, finding, s.Step),
		})
	}
	return changes
}
