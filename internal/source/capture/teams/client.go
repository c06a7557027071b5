// Package teams captures from Microsoft Teams, by polling Microsoft Graph.
package teams

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/reactions/reactions/internal/base/httpretry"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/source/capture"
	"github.com/reactions/reactions/internal/source/capture/store"
	"github.com/reactions/reactions/internal/source/loosejson"
)

// Options say how to reach Graph: with a ready Token, or else with an app's credentials.
type Options struct {
	Token                          string
	Tenant, ClientID, ClientSecret string
	APIURL, LoginURL               string // "" for Microsoft's own
	Log                            *slog.Logger
	// Second is the time in which Graph allows one request to a channel, and 20 in all; 1 s if zero.
	Second time.Duration
}

// A Service is a [capture.Poller] for one tenant.
type Service struct {
	options   Options
	api       string
	http      *http.Client
	signIn    *signIn
	pacer     *rate.Limiter
	listPacer *rate.Limiter
	lists     map[string][]entry // by path
	rooms     map[string]*channel
	nameless  atomic.Bool // the app may not read the directory
	warned    sync.Map    // of what, so that each poll does not say it again
}

// New returns a Service. It makes no request.
func New(options Options) *Service {
	options.Second = cmp.Or(options.Second, time.Second)
	policy := capture.HTTPPolicy()
	policy.FirstWait = options.Second
	s := &Service{
		options: options, api: strings.TrimSuffix(cmp.Or(options.APIURL, graph), "/"),
		http: policy.Client(), pacer: rate.NewLimiter(rate.Every(options.Second/20), 1),
		listPacer: rate.NewLimiter(rate.Every(options.Second/3), 2), lists: map[string][]entry{},
	}
	if address, err := url.Parse(s.api); err == nil && address.Path == "" {
		s.api += "/v1.0"
	}
	s.signIn = newSignIn(options, s.http)
	return s
}

// Source implements [capture.Poller].
func (s *Service) Source() string { return store.Teams }

var (
	errUnauthorized       = errors.New("the token was refused")
	errBadRequest   error = unavailable("it took the request for a bad one")
	errForbidden    error = unavailable("the app lacks a permission")
	errNotFound     error = unavailable("there is no such thing")
)

// An unavailable is one of the causes of [capture.ErrUnavailable].
type unavailable string

func (u unavailable) Error() string { return string(u) }

func (unavailable) Unwrap() error { return capture.ErrUnavailable }

// get reads an address of the API. A token that is refused is renewed once.
func (s *Service) get(ctx context.Context, address string, pacers ...*rate.Limiter) (reply loosejson.Value, err error) {
	if !sameOrigin(address, s.api) {
		return reply, fmt.Errorf("a link leads to another host, which must not get the token: %w", capture.ErrStaleCursor)
	}
	token := ""
	for range 2 {
		for _, pacer := range append(pacers, s.pacer) {
			if err := pacer.Wait(ctx); err != nil {
				return reply, err
			}
		}
		if token, err = s.signIn.token(ctx, token); err != nil {
			return reply, err
		}
		if reply, err = s.request(ctx, address, token); !errors.Is(err, errUnauthorized) {
			return reply, err
		}
	}
	return reply, capture.Fatalf("Graph refused a token that was just issued; check the tenant, and that an administrator " +
		"has consented to the app's permissions")
}

func sameOrigin(a, b string) bool {
	first, errFirst := url.Parse(a)
	second, errSecond := url.Parse(b)
	return errFirst == nil && errSecond == nil && first.Scheme == second.Scheme && strings.EqualFold(first.Host, second.Host)
}

func (s *Service) request(ctx context.Context, address, token string) (reply loosejson.Value, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return reply, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	// Without this, a shared channel's type is "unknownFutureValue".
	request.Header.Set("Prefer", "include-unknown-enum-members")
	response, err := s.http.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return reply, fmt.Errorf("cannot reach Graph: %w", failed.Err) // its address can be a page long
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, loosejson.MaxRecordBytes))
	if err == nil {
		reply, err = loosejson.Parse(string(body))
	}
	if response.StatusCode != http.StatusOK {
		return loosejson.Value{}, explain(response, reply.Word("error", "code"))
	}
	if err != nil {
		return loosejson.Value{}, fmt.Errorf("a reply from Graph was cut short, or is not JSON: %w", err)
	}
	return reply, nil
}

// explain sorts Graph's errors into those that package capture tells apart.
func explain(response *http.Response, code string) error {
	answer := words.Line(fmt.Sprint("Graph answered ", response.StatusCode, " ", cmp.Or(code, http.StatusText(response.StatusCode))), 100)
	switch response.StatusCode {
	case http.StatusTooManyRequests:
		return capture.WaitError(httpretry.AskedWait(response))
	case http.StatusUnauthorized:
		return errUnauthorized
	case http.StatusBadRequest, http.StatusGone:
		return fmt.Errorf("%s: %w", answer, errBadRequest)
	case http.StatusForbidden:
		return fmt.Errorf("%s: %w", answer, errForbidden)
	case http.StatusNotFound:
		return fmt.Errorf("%s: %w", answer, errNotFound)
	}
	return errors.New(answer)
}

// collection returns the items of one page, and the address of the next.
func collection(page loosejson.Value) (items []loosejson.Value, next string, err error) {
	if page.Get("value").Kind != loosejson.Array {
		return nil, "", errors.New("a reply from Graph holds no list")
	}
	return page.List("value"), page.Word("@odata.nextLink"), nil
}

// Person implements [capture.Poller].
func (s *Service) Person(ctx context.Context, id string) (store.Person, error) {
	if s.nameless.Load() {
		return store.Person{}, capture.ErrUnavailable
	}
	user, err := s.get(ctx, s.api+"/users/"+url.PathEscape(id)+"?$select=displayName")
	if errors.Is(err, errForbidden) {
		s.nameless.Store(true)
	}
	return store.Person{ID: id, Name: user.Word("displayName")}, err
}
