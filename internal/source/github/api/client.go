package api

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/google/go-github/v62/github"
	"github.com/shurcooL/githubv4"
)

// Config holds what a client takes from outside. Every field must be set.
type Config struct {
	Server    Server
	Token     Token
	Transport http.RoundTripper
	MaxWait   time.Duration // for all rate limits together
	Now       func() time.Time
	Sleep     func(context.Context, time.Duration) error
	// OnWait is called each second of a wait, and with zero when it ends.
	OnWait func(limit string, left time.Duration)
}

// Cost is what a client has spent.
type Cost struct {
	Requests   int
	Points     int
	PointsLeft int // negative if the server has not said
}

// A Client makes one request at a time, as GitHub advises.
type Client struct {
	transport *transport
	graphQL   *githubv4.Client
	rest      *github.Client
	refusals  map[string]int
}

// New returns a client for the configured server.
func New(config Config) *Client {
	t := &transport{Config: config, cost: Cost{PointsLeft: -1}, spentUntil: map[bool]time.Time{}}
	web := &http.Client{Transport: t}
	rest := github.NewClient(web)
	rest.BaseURL = config.Server.rest
	return &Client{t, githubv4.NewEnterpriseClient(config.Server.graphQL, web), rest, map[string]int{}}
}

// Cost returns what the client has spent so far.
func (c *Client) Cost() Cost { return c.transport.cost }

// Refusals counts, by name, the fields that were left out of answers for lack of permission.
func (c *Client) Refusals() map[string]int { return c.refusals }

// NewBackOff returns the pauses to make between tries.
func NewBackOff() backoff.BackOff {
	b := backoff.NewExponentialBackOff()
	b.MaxInterval = 15 * time.Second
	return b
}

// Pause sleeps for the next of b's pauses.
func (c *Client) Pause(ctx context.Context, b backoff.BackOff) error {
	return c.transport.Sleep(ctx, b.NextBackOff())
}

// unwrapURL drops the method and address that net/http puts before the
// transport's own words.
func unwrapURL(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}
