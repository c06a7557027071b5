package webhook

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/internal/base/httpretry"
	"github.com/reactions/reactions/internal/base/words"
)

const maxReplyBytes = 64 << 10

// A Hook is one webhook.
type Hook struct {
	service Service
	address *url.URL
	secrets *strings.Replacer
	policy  httpretry.Policy
}

// At returns the service's webhook at an address.
func (s Service) At(address string) (*Hook, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	switch {
	case err != nil || u.Hostname() == "" || (u.Scheme != "https" && u.Scheme != "http"):
		return nil, fmt.Errorf("it is not a web address; copy all of it from %s again, without quotes", s.Name)
	case u.Scheme == "http" && u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback():
		return nil, errors.New("it would be sent unencrypted; use https")
	}
	hook := &Hook{service: s, address: u, secrets: hideParts(u), policy: httpretry.Policy{
		Scope: httpretry.Unsent, Retries: 4, FirstWait: time.Second, MaxWait: 5 * time.Minute, Timeout: 30 * time.Second,
		UserAgent: cmp.Or(s.userAgent, "reactions"),
	}}
	if s.query != nil { // otherwise the query stays byte for byte, as Teams signs it
		query := u.Query()
		maps.Copy(query, s.query)
		u.RawQuery = query.Encode()
	}
	return hook, nil
}

// hideParts blanks an address in a text, whole or in pieces: a server's complaint may quote its path.
func hideParts(u *url.URL) *strings.Replacer {
	decodedQuery, _ := url.QueryUnescape(u.RawQuery)
	parts := strings.FieldsFunc(u.String()+"/"+u.Path+"/"+decodedQuery, func(r rune) bool { return strings.ContainsRune("/?&=@:", r) })
	parts = slices.DeleteFunc(parts, func(part string) bool { return len(part) < 6 })
	parts = append(parts, u.String(), u.Host)
	if len(u.Path) > 1 {
		parts = append(parts, u.Path)
	}
	slices.SortFunc(parts, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, part := range parts {
		pairs = append(pairs, part, "[hidden]")
	}
	return strings.NewReplacer(pairs...)
}

func (h *Hook) quote(text string) string {
	return words.Line(h.secrets.Replace(words.Line(text, 0)), 200)
}

// Send posts a message. It tries again only where that cannot post it twice, and calls onWait before each wait.
func (h *Hook) Send(ctx context.Context, message []byte, onWait func(time.Duration)) error {
	policy := h.policy
	policy.OnWait = onWait
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, h.address.String(), bytes.NewReader(message))
	if err != nil {
		return errors.New(h.quote(err.Error()))
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := policy.Client().Do(request)
	if err != nil {
		return cmp.Or(ctx.Err(), h.explainSilence(err))
	}
	defer response.Body.Close()
	if response.StatusCode/100 == 2 {
		return nil
	}
	return h.explainRefusal(response)
}

func (h *Hook) explainSilence(err error) error {
	name := h.service.Name
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("cannot trust the certificate of the %s webhook; check its address, and this system's certificates", name)
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && httpretry.Unreachable(err) {
		return fmt.Errorf("cannot reach %s (%s); check the network and the webhook's address", name, h.quote(op.Err.Error()))
	}
	return fmt.Errorf("%s did not answer; the message may have been posted, so look before you send it again", name)
}

func (h *Hook) explainRefusal(response *http.Response) error {
	wait := httpretry.AskedWait(response)
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes)) // the status is enough without it
	// Slack answers in a word, Discord and Teams in JSON.
	var reply struct {
		Message string
		Error   struct{ Message string }
	}
	if json.Unmarshal(body, &reply) != nil && !bytes.ContainsRune(body, '<') {
		reply.Message = string(body)
	}
	reason := cmp.Or(h.quote(cmp.Or(reply.Message, reply.Error.Message)), http.StatusText(response.StatusCode))
	name := h.service.Name
	err := fmt.Errorf("%s refused the message (HTTP %d: %s)", name, response.StatusCode, reason)
	switch status := response.StatusCode; {
	case status == http.StatusTooManyRequests, status == http.StatusServiceUnavailable:
		if wait > 0 {
			return fmt.Errorf("%w; it asks for a wait of %s, so run the command again after that", err, words.Duration(wait.Seconds()))
		}
		return fmt.Errorf("%w; run the command again later", err)
	case status >= http.StatusInternalServerError:
		return fmt.Errorf("%w; it may have been posted all the same, so look before you send it again", err)
	case status == http.StatusBadRequest:
		return fmt.Errorf("%w; check that the webhook is one of %s's", err, name)
	}
	return fmt.Errorf("%w; the webhook may have been removed or mistyped, so copy its address from %s again", err, name)
}
