package httpretry

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A reply is a status with its Retry-After and body, or an error.
type reply struct {
	status      int
	after, body string
	err         error
}

// A script answers in turn, repeats its last reply, and notes when each whole request came.
type script struct {
	replies []reply
	began   time.Time
	seconds []float64
}

func (s *script) RoundTrip(request *http.Request) (*http.Response, error) {
	if body, _ := io.ReadAll(request.Body); string(body) != "hello" || request.UserAgent() != "ours" {
		return nil, errors.New("the request has changed")
	}
	r := s.replies[min(len(s.seconds), len(s.replies)-1)]
	if s.seconds = append(s.seconds, time.Since(s.began).Seconds()); r.err != nil {
		return nil, r.err
	}
	w := httptest.NewRecorder()
	w.Header().Set("Retry-After", r.after)
	w.Header().Set("Date", "Sun, 01 Mar 2026 09:00:00 GMT")
	w.Header().Set("Location", "https://elsewhere.example")
	w.WriteHeader(r.status)
	_, _ = w.WriteString(r.body)
	return w.Result(), nil
}

func (s *script) post(ctx context.Context, scope Scope) (*http.Response, error) {
	s.began = time.Now()
	policy := Policy{Scope: scope, Retries: 3, FirstWait: time.Second, MaxWait: 5 * time.Minute, UserAgent: "ours", Transport: s}
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, "https://service.example", strings.NewReader("hello"))
	return policy.Client().Do(request)
}

func TestWhenARequestIsMadeAgain(t *testing.T) {
	ok := reply{status: 200}
	for name, c := range map[string]struct {
		scope   Scope
		replies []reply
		seconds []float64
	}{
		"seconds":             {RateLimits, []reply{{status: 429, after: "30"}, ok}, []float64{0, 30}},
		"a date":              {RateLimits, []reply{{status: 503, after: "Sun, 01 Mar 2026 09:01:00 GMT"}, ok}, []float64{0, 60}},
		"Discord's body":      {RateLimits, []reply{{status: 429, body: `{"retry_after":2.5}`}, ok}, []float64{0, 2.5}},
		"Matrix's body":       {RateLimits, []reply{{status: 429, body: `{"retry_after_ms":250}`}, ok}, []float64{0, 0.25}},
		"an endless limit":    {RateLimits, []reply{{status: 429, after: "soon", body: "no"}}, []float64{0, 1, 3, 7}},
		"waits add up":        {RateLimits, []reply{{status: 429, after: "200"}}, []float64{0, 200}},
		"an absurd wait":      {RateLimits, []reply{{status: 429, after: "1e300"}}, []float64{0}},
		"an outage":           {RateLimits, []reply{{status: 503}}, []float64{0}},
		"unreachable":         {Unsent, []reply{{err: &net.OpError{Op: "dial", Err: io.EOF}}, {status: 503}, ok}, []float64{0, 1, 3}},
		"perhaps posted":      {Unsent, []reply{{status: 502, after: "1"}}, []float64{0}},
		"a lost reply":        {ServerErrors, []reply{{err: &net.OpError{Op: "read", Err: io.EOF}}}, []float64{0}},
		"harmless to repeat":  {ServerErrors, []reply{{status: 502}, ok}, []float64{0, 1}},
		"a redirect is final": {ServerErrors, []reply{{status: 307}}, []float64{0}},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := &script{replies: c.replies}
			response, err := s.post(t.Context(), c.scope)
			var got reply
			if err == nil {
				defer response.Body.Close()
				body, _ := io.ReadAll(response.Body)
				got = reply{status: response.StatusCode, body: string(body)}
			}
			last := c.replies[len(c.replies)-1]
			if !slices.Equal(s.seconds, c.seconds) || got.status != last.status || got.body != last.body || !errors.Is(err, last.err) {
				t.Errorf("%s: requests at %v, want %v; ended with %+v, %v", name, s.seconds, c.seconds, got, err)
			}
		})
	}
}

func TestAnInterruptionEndsTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		s := &script{replies: []reply{{status: 429, after: "60"}}}
		response, err := s.post(ctx, Unsent)
		if err == nil {
			_ = response.Body.Close()
		}
		if !errors.Is(err, context.DeadlineExceeded) || time.Since(s.began) != time.Second {
			t.Errorf("got %v after %v", err, time.Since(s.began))
		}
	})
}
