// Package webhook posts a digest to Slack, Discord or Teams. Whoever has a webhook's
// address can post to its channel, so no error holds any part of it.
package webhook

import (
	"bytes"
	"encoding/json"
	"net/url"

	"github.com/reactions/reactions/internal/deliver"
	"github.com/reactions/reactions/internal/report/digest"
)

// A Service is a chat that takes messages at a webhook.
type Service struct {
	Name   string
	Caveat string // what its acceptance of a message leaves unproven

	compose   func(digest.Digest) (message object, fits bool)
	query     url.Values // added to the address
	userAgent string     // where the service insists on a form
}

// Message returns the digest as the JSON of one message, cut to the service's limits.
func (s Service) Message(d digest.Digest) []byte {
	message, _ := s.compose(deliver.Fit(d, func(d digest.Digest) bool {
		_, fits := s.compose(d)
		return fits
	}))
	return message.encode()
}

type object map[string]any

func (o object) encode() []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(o) // texts, flags and lists of them cannot fail
	return out.Bytes()
}
