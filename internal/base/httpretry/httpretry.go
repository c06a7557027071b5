// Package httpretry is the HTTP client for every service but GitHub. It waits as
// long as a server asks, gives up in the end, and never posts anything twice.
package httpretry

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

// A Scope says which failures are tried again. Each takes in those before it.
type Scope int

const (
	// RateLimits are HTTP 429, and a 503 that names a wait. It suits a caller that outlasts outages by itself.
	RateLimits Scope = iota
	// Unsent requests are sure to have had no effect: any 503, and a server that could not be reached.
	Unsent
	// ServerErrors are any 5xx. They are only for requests that do no harm if they take effect twice.
	ServerErrors
)

// A Policy says when to try again, and for how long.
type Policy struct {
	Scope     Scope
	Retries   int
	FirstWait time.Duration // where the server names none; it doubles each time
	MaxWait   time.Duration // for one request's waits together
	Timeout   time.Duration // of each attempt
	UserAgent string        // replaces a library's own, unless it is ""
	Transport http.RoundTripper
	OnWait    func(time.Duration) // may be nil
}

// Client returns a client that gives back the last reply or error when it gives up.
// It follows no redirect, since that could carry a token or a message to another host.
func (p Policy) Client() *http.Client {
	return &http.Client{Transport: transport{p}, CheckRedirect: stay}
}

func stay(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

type transport struct{ Policy }

// RoundTrip makes a client for each request, since each has its own allowance of waiting.
func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if t.UserAgent != "" {
		request = request.Clone(request.Context())
		request.Header.Set("User-Agent", t.UserAgent)
	}
	var wait, waited time.Duration
	unasked := t.FirstWait
	client := &retryablehttp.Client{
		// Wrapped, so that the library cannot close the idle connections of a transport that others share.
		HTTPClient:   &http.Client{Transport: shared{cmp.Or(t.Transport, http.DefaultTransport)}, Timeout: t.Timeout, CheckRedirect: stay},
		RetryMax:     t.Retries,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
		CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
			if ctx.Err() != nil || !t.Scope.covers(response, err) {
				return false, nil //nolint:nilerr // the library then hands on the attempt's own error
			}
			wait = cmp.Or(AskedWait(response), unasked)
			unasked *= 2
			waited += wait
			return waited <= t.MaxWait, nil
		},
		Backoff: func(time.Duration, time.Duration, int, *http.Response) time.Duration {
			if t.OnWait != nil {
				t.OnWait(wait)
			}
			return wait
		},
	}
	return (&retryablehttp.RoundTripper{Client: client}).RoundTrip(request)
}

type shared struct{ http.RoundTripper }

func (s Scope) covers(response *http.Response, err error) bool {
	switch {
	case err != nil:
		return s >= Unsent && Unreachable(err)
	case response.StatusCode == http.StatusServiceUnavailable:
		return s >= Unsent || AskedWait(response) > 0
	}
	return response.StatusCode == http.StatusTooManyRequests || s >= ServerErrors && response.StatusCode >= http.StatusInternalServerError
}

// Unreachable reports whether a request failed before any of it was sent.
func Unreachable(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && (op.Op == "dial" || op.Op == "proxyconnect")
}

// AskedWait returns the wait that a refusal names, or 0. That is in its Retry-After header,
// or in its body as Discord and older Matrix servers put it. The body can still be read.
func AskedWait(response *http.Response) time.Duration {
	if response == nil {
		return 0
	}
	head, _ := io.ReadAll(io.LimitReader(response.Body, 4096)) // the header will do without it
	response.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(head), response.Body), response.Body}
	var body struct {
		Seconds float64 `json:"retry_after"`
		Millis  float64 `json:"retry_after_ms"`
	}
	_ = json.Unmarshal(head, &body)
	const year = 365 * 24 * 3600 // so that sums of waits cannot overflow
	if seconds := max(headerSeconds(response.Header), body.Seconds, body.Millis/1000); seconds > 0 {
		return time.Duration(min(seconds, year) * float64(time.Second))
	}
	return 0
}

// headerSeconds reads Retry-After as a number, or as a date by the server's own clock.
func headerSeconds(header http.Header) float64 {
	if n, err := strconv.ParseFloat(header.Get("Retry-After"), 64); err == nil {
		return n
	}
	until, err := http.ParseTime(header.Get("Retry-After"))
	if err != nil {
		return 0
	}
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return until.Sub(now).Seconds()
}
