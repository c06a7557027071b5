package api

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/reactions/reactions/internal/base/words"
)

const (
	requestTimeout = time.Minute // GitHub itself gives up after 10 s
	maxReplyBytes  = 256 << 20
	maxTries       = 5
)

// A transport returns only whole replies that are not rate limits or server
// faults, so the libraries above it never see those.
type transport struct {
	Config
	cost       Cost
	waited     time.Duration
	spentUntil map[bool]time.Time // when an empty quota refills, by whether it is GraphQL's
	problems   []problem          // of the latest reply; githubv4 drops their types and paths
}

// A reply is a response that has been read to its end.
type reply struct {
	*http.Response
	body     []byte
	isJSON   bool
	message  string
	problems []problem
}

// A problem is one entry in a GraphQL reply's errors.
type problem struct {
	Type, Code, Message string
	Path                []any
	Extensions          struct{ Code string }
}

// An unreachableError is a request that got no answer at all.
type unreachableError struct {
	host  string
	cause error
}

func (e *unreachableError) Error() string {
	return fmt.Sprintf("cannot reach %s: %v; check the network, and run the command again", e.host, e.cause)
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Body != nil {
		defer request.Body.Close()
	}
	if home := t.Server.rest; request.URL.Scheme != home.Scheme || !strings.EqualFold(request.URL.Host, home.Host) {
		return nil, fmt.Errorf("%s redirected to %s://%s, where the token must not go; if that is your server, name it with --api-url",
			home.Host, request.URL.Scheme, t.quote(request.URL.Host))
	}
	ctx := request.Context()
	graphQL := request.Method == http.MethodPost
	pauses := NewBackOff()
	failures := 0
	refusals := 0
	for {
		if err := t.wait(ctx, primaryLimit, t.spentUntil[graphQL].Sub(t.Now())); err != nil {
			return nil, err
		}
		delete(t.spentUntil, graphQL)
		r, err := t.send(request)
		if err == nil {
			if limit, wait := t.refusal(r, refusals); limit != "" {
				refusals++
				if err := t.wait(ctx, limit, wait); err != nil {
					return nil, err
				}
				continue
			}
			t.noteQuota(r, graphQL)
			if err = t.judge(r); err == nil {
				t.problems = r.problems
				r.Body = io.NopCloser(bytes.NewReader(r.body))
				return r.Response, nil
			}
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		// A query that fails goes back to its sender, who can make it smaller.
		_, unreachable := errors.AsType[*unreachableError](err)
		retry := unreachable || (errors.Is(err, ErrServer) && !graphQL)
		if failures++; !retry || failures == maxTries {
			return nil, err
		}
		if err := t.Sleep(ctx, pauses.NextBackOff()); err != nil {
			return nil, err
		}
	}
}

// send makes one attempt.
func (t *transport) send(original *http.Request) (*reply, error) {
	ctx, cancel := context.WithTimeout(original.Context(), requestTimeout)
	defer cancel()
	request := original.Clone(ctx)
	if original.GetBody != nil {
		request.Body, _ = original.GetBody() // both clients send from memory
	}
	request.Header.Set("Authorization", "Bearer "+t.Token.secret)
	request.Header.Set("User-Agent", "reactions")
	// The version that go-github asks for will be retired; the few fields used
	// here are in every version.
	request.Header.Del("X-GitHub-Api-Version")
	t.cost.Requests++
	response, err := t.Transport.RoundTrip(request)
	if err != nil {
		return nil, t.explainSilence(err)
	}
	defer response.Body.Close()
	r := &reply{Response: response}
	if r.body, err = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes)); err != nil {
		return nil, fmt.Errorf("%w: its reply was cut off", ErrServer)
	}
	var envelope struct {
		Message string
		Errors  []problem
	}
	_, malformed := errors.AsType[*json.SyntaxError](json.Unmarshal(r.body, &envelope)) // a list has no envelope
	r.isJSON = !malformed
	r.message = envelope.Message
	r.problems = envelope.Errors
	if len(r.problems) > 0 {
		r.message = cmp.Or(r.message, r.problems[0].Message)
	}
	return r, nil
}

// explainSilence tells a server that cannot be reached from one that hung up.
func (t *transport) explainSilence(err error) error {
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("cannot trust %s: %w; add its authority to this system's certificates", t.Server.rest.Host, err)
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && (op.Op == "dial" || op.Op == "proxyconnect") {
		return &unreachableError{t.Server.rest.Host, op.Err}
	}
	return fmt.Errorf("%w: no reply (%s)", ErrServer, t.quote(err.Error()))
}

func (t *transport) judge(r *reply) error {
	switch {
	case r.StatusCode == http.StatusUnauthorized:
		return fmt.Errorf("%s refused the token from %s (%s); it may have expired, so make a new one or run 'gh auth login'",
			t.Server.Host, t.Token.origin, t.quote(cmp.Or(r.message, r.Status)))
	case r.StatusCode >= http.StatusInternalServerError:
		return fmt.Errorf("%w: HTTP %d", ErrServer, r.StatusCode)
	case r.StatusCode == http.StatusForbidden:
		return fmt.Errorf("%w: %s", ErrForbidden, t.quote(cmp.Or(r.message, r.Status)))
	case r.StatusCode == http.StatusOK && !r.isJSON:
		return fmt.Errorf("%w: its reply was cut off or is not JSON", ErrServer)
	}
	return nil
}

// quote makes the server's words fit for an error.
func (t *transport) quote(text string) string {
	// Dropping control characters could join the parts of a token, so that comes first.
	return words.Line(strings.ReplaceAll(words.Line(text, 0), t.Token.secret, "[token]"), 200)
}
