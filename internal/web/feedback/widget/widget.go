// Package widget describes what a site's pages ask their readers. It is all that
// a site needs to know of package feedback.
package widget

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/internal/base/words"
)

// The channels through which a page can ask.
const (
	Word   = "word"
	Picker = "picker"
	Micro  = "micro"
)

// Name matches the name of a variant, or of a kind of finding.
var Name = regexp.MustCompile(`^[A-Za-z0-9_-]{1,40}$`)

// A Variant is one way of using a channel. The variants of a channel share out
// its readers, and each channel is drawn independently. Times are milliseconds.
type Variant struct {
	Name    string  `json:"name"`
	Channel string  `json:"channel"`
	Weight  float64 `json:"weight"` // the percentage of readers who get it

	Prompt string `json:"prompt,omitempty"`
	Delay  int64  `json:"delay"`           // of idleness, of a press, or of a pause, before it comes
	Stay   int64  `json:"stay,omitempty"`  // until it goes unanswered
	Every  int    `json:"every,omitempty"` // findings read for each micro-prompt
	Hint   bool   `json:"hint,omitempty"`  // tell each reader once that there is a picker
}

// Defaults returns a variant for each channel, named after it.
func Defaults() []Variant {
	return []Variant{
		{Name: Word, Channel: Word, Weight: 100, Prompt: "In one word, how did this land?", Delay: 10 * 60 * 1000},
		{Name: Picker, Channel: Picker, Weight: 20, Delay: 500, Stay: 3000},
		{Name: Micro, Channel: Micro, Weight: 0, Prompt: "Was that worth reading?", Delay: 2000, Stay: 5000, Every: 5},
	}
}

// Settings turn feedback on for a site. Its script reads them as JSON.
type Settings struct {
	Collector string        `json:"collector"` // its address, with no slash at the end
	Variants  []Variant     `json:"variants"`
	Retention time.Duration `json:"-"`
	Email     bool          `json:"-"` // readers can ask for the weekly e-mail
}

// Origin returns an address's origin as a browser writes it.
func Origin(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return ""
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usualPort)
}

// Asks reports whether any reader is asked anything.
func (s *Settings) Asks() bool {
	return slices.ContainsFunc(s.Variants, func(v Variant) bool { return v.Weight > 0 })
}

// AskEveryone raises the weights of each channel that is on to 100 in all, keeping its variants in proportion.
func (s *Settings) AskEveryone() {
	totals := map[string]float64{}
	for _, v := range s.Variants {
		totals[v.Channel] += v.Weight
	}
	for i, v := range s.Variants {
		if v.Weight > 0 {
			s.Variants[i].Weight = 100 * v.Weight / totals[v.Channel]
		}
	}
}

// Notice says what the pages send, for their footer. It is "" if they send nothing.
func (s *Settings) Notice() string {
	if !s.Asks() {
		return ""
	}
	_, host, _ := strings.Cut(Origin(s.Collector), "://")
	return "This site may ask what you thought. It sends " + host + " your answers, the findings that they are about, " +
		"which questions you were offered, and a random id from this browser. They are kept for " + words.Duration(s.Retention.Seconds()) +
		", and your IP address is not kept. Global Privacy Control turns this off."
}
