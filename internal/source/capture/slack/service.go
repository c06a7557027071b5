// Package slack captures from Slack: events through Socket Mode, and history
// through the Web API.
package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	slackapi "github.com/slack-go/slack"

	"github.com/reactions/reactions/internal/source/capture"
	"github.com/reactions/reactions/internal/source/capture/store"
)

// Options say how to reach Slack.
type Options struct {
	AppToken string // needed only to listen
	BotToken string
	APIURL   string // "" for Slack's own
}

// A Service is a [capture.Service] for one workspace.
type Service struct {
	api      *slackapi.Client
	rooms    map[string]bool
	pacers   sync.Map    // by method
	aloneAt  store.Time  // when a connection last began as the app's only one
	crowded  int         // the connections since then that were not
	nameless atomic.Bool // users.info is closed to the app, as when a workspace withholds users:read
}

// New returns a Service. It makes no request.
func New(options Options) *Service {
	return &Service{api: slackapi.New(options.BotToken,
		slackapi.OptionAppLevelToken(options.AppToken),
		slackapi.OptionAPIURL(strings.TrimSuffix(cmp.Or(options.APIURL, slackapi.APIURL), "/")+"/"),
		slackapi.OptionHTTPClient(capture.HTTPPolicy().Client()))}
}

// Source implements [capture.Service].
func (s *Service) Source() string { return store.Slack }

// pace keeps a method within its tier of Slack's rate limits, which allow short bursts.
func (s *Service) pace(ctx context.Context, method string) {
	calls := 50
	switch method {
	case "users.info":
		calls = 100
	case "conversations.list":
		calls = 20
	}
	pacer, _ := s.pacers.LoadOrStore(method, rate.NewLimiter(rate.Limit(calls)/60, calls/2))
	_ = pacer.(*rate.Limiter).Wait(ctx) // the request then fails for the same reason
}

// A token is one of the two that an app has.
type token struct{ variable, page string }

var (
	botToken = token{"SLACK_BOT_TOKEN", "OAuth & Permissions"}
	appToken = token{"SLACK_APP_TOKEN", "Basic Information > App-Level Tokens"}
)

func refused(code string, t token) error {
	return capture.Fatalf("Slack refused %s (%s); copy a current token from the app's %s page", t.variable, code, t.page)
}

func missingScope(scope string, t token) error {
	return capture.Fatalf("%s lacks the scope %s; add it on the app's %s page, and reinstall the app", t.variable, scope, t.page)
}

func errorCode(err error) string {
	reply, _ := errors.AsType[slackapi.SlackErrorResponse](err)
	return reply.Err
}

// explain sorts Slack's errors into those that package capture tells apart.
func explain(err error, t token) error {
	if limit, ok := errors.AsType[*slackapi.RateLimitedError](err); ok {
		return capture.WaitError(limit.RetryAfter)
	}
	status, ok := errors.AsType[slackapi.StatusCodeError](err)
	if ok && (status.Code == http.StatusNotFound || status.Code == http.StatusNotImplemented) {
		return fmt.Errorf("%s: %w", status.Status, capture.ErrUnsupported)
	}
	switch reply, _ := errors.AsType[slackapi.SlackErrorResponse](err); reply.Err {
	case "invalid_auth", "not_authed", "account_inactive", "token_revoked", "token_expired", "not_allowed_token_type":
		return refused(reply.Err, t)
	case "missing_scope":
		return missingScope(cmp.Or(reply.Needed, "for this request"), t)
	case "channel_not_found", "not_in_channel", "thread_not_found", "message_not_found", "user_not_found", "user_not_visible":
		return fmt.Errorf("%s: %w", reply.Err, capture.ErrUnavailable)
	case "unknown_method", "method_deprecated", "deprecated_endpoint":
		return fmt.Errorf("%s: %w", reply.Err, capture.ErrUnsupported)
	case "ratelimited":
		return capture.WaitError(time.Minute)
	}
	return err
}
