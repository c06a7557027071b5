// Package slack captures from Slack: events through Socket Mode, and history
// through the Web API.
package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	slackapi "github.com/slack-go/slack"

	"github.com/reactions/reactions/internal/capture"
	"github.com/reactions/reactions/internal/capture/store"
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
	nameless atomic.Bool // the app lacks users:read, which a workspace may withhold
}

// New returns a Service. It makes no request.
func New(options Options) *Service {
	return &Service{api: slackapi.New(options.BotToken,
		slackapi.OptionAppLevelToken(options.AppToken),
		slackapi.OptionAPIURL(strings.TrimSuffix(cmp.Or(options.APIURL, slackapi.APIURL), "/")+"/"),
		slackapi.OptionHTTPClient(capture.NewHTTPClient(nil)))}
}

// Source implements [capture.Service].
func (s *Service) Source() string { return store.Slack }

// pace keeps a method within its tier of Slack's rate limits.
func (s *Service) pace(ctx context.Context, method string) {
	calls := 50
	if method == "users.info" {
		calls = 100
	}
	pacer, _ := s.pacers.LoadOrStore(method, &capture.Pacer{Calls: calls, Per: time.Minute})
	pacer.(*capture.Pacer).Wait(ctx)
}

// Rooms implements [capture.Service].
func (s *Service) Rooms(ctx context.Context, channels []string) ([]store.Room, error) {
	auth, err := s.api.AuthTestContext(ctx)
	if err != nil {
		return nil, explain(err, botToken)
	}
	link := ""
	if strings.HasPrefix(auth.URL, "https://") {
		link = strings.TrimSuffix(auth.URL, "/") + "/archives/"
	}
	granted := strings.FieldsFunc(auth.Header.Get("X-OAuth-Scopes"), func(r rune) bool { return r == ',' || r == ' ' })
	lacks := func(scope string) bool { return len(granted) > 0 && !slices.Contains(granted, scope) }
	joined := sync.OnceValues(func() ([]slackapi.Channel, error) { return s.joinedChannels(ctx, lacks) })

	s.rooms = map[string]bool{}
	var rooms []store.Room
	for _, name := range channels {
		channel, err := s.find(ctx, name, joined)
		if errors.Is(err, capture.ErrUnavailable) {
			return nil, capture.Fatalf("the bot is in no Slack channel called %q; type `/invite @%s` in it, and for a private one see docs/capture.md", name, cmp.Or(auth.User, "reactions"))
		} else if err != nil {
			return nil, err
		}
		// Without these the socket stays healthy, and the events just never come.
		for _, scope := range []string{"reactions:read", historyScope(channel)} {
			if lacks(scope) {
				return nil, missingScope(scope, botToken)
			}
		}
		if !s.rooms[channel.ID] {
			s.rooms[channel.ID] = true
			rooms = append(rooms, store.Room{ID: channel.ID, Name: "#" + cmp.Or(channel.Name, channel.ID), Direct: channel.IsIM || channel.IsMpIM, Link: link})
		}
	}
	return rooms, nil
}

func (s *Service) find(ctx context.Context, name string, joined func() ([]slackapi.Channel, error)) (*slackapi.Channel, error) {
	// Names are in lower case. An id may come as a channel's copied link.
	if id := regexp.MustCompile(`(?:^|/archives/)([CGD][A-Z0-9]+)(?:/|$)`).FindStringSubmatch(name); id != nil {
		channel, err := s.channel(ctx, id[1])
		if id[1] != name || !errors.Is(err, capture.ErrUnavailable) {
			return channel, err
		}
	}
	channels, err := joined()
	if err != nil {
		return nil, err
	}
	for i := range channels {
		if strings.EqualFold(channels[i].Name, strings.TrimPrefix(name, "#")) {
			return &channels[i], nil
		}
	}
	return nil, capture.ErrUnavailable
}

func (s *Service) channel(ctx context.Context, id string) (*slackapi.Channel, error) {
	s.pace(ctx, "conversations.info")
	channel, err := s.api.GetConversationInfoContext(ctx, &slackapi.GetConversationInfoInput{ChannelID: id})
	if err != nil {
		return nil, explain(err, botToken)
	}
	if !channel.IsMember && !channel.IsIM {
		return nil, capture.ErrUnavailable
	}
	return channel, nil
}

func (s *Service) joinedChannels(ctx context.Context, lacks func(scope string) bool) ([]slackapi.Channel, error) {
	request := &slackapi.GetConversationsForUserParameters{Types: []string{"public_channel"}, Limit: 200}
	if !lacks("groups:read") {
		request.Types = append(request.Types, "private_channel")
	}
	var all []slackapi.Channel
	for {
		s.pace(ctx, "users.conversations")
		channels, next, err := s.api.GetConversationsForUserContext(ctx, request)
		if all = append(all, channels...); err != nil || next == "" {
			return all, explain(err, botToken)
		}
		request.Cursor = next
	}
}

func historyScope(channel *slackapi.Channel) string {
	switch {
	case channel.IsIM:
		return "im:history"
	case channel.IsMpIM:
		return "mpim:history"
	case channel.IsPrivate:
		return "groups:history"
	}
	return "channels:history"
}

// Check implements [capture.Service].
func (s *Service) Check(ctx context.Context, room string) error {
	_, err := s.channel(ctx, room)
	return err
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
	if status, ok := errors.AsType[slackapi.StatusCodeError](err); ok && status.Code == http.StatusNotFound {
		return capture.Fatalf("the server is not Slack's API (%s); check --api-url", status.Status)
	}
	switch reply, _ := errors.AsType[slackapi.SlackErrorResponse](err); reply.Err {
	case "invalid_auth", "not_authed", "account_inactive", "token_revoked", "token_expired", "not_allowed_token_type":
		return refused(reply.Err, t)
	case "missing_scope":
		return missingScope(cmp.Or(reply.Needed, "for this request"), t)
	case "channel_not_found", "not_in_channel", "thread_not_found", "message_not_found", "user_not_found", "user_not_visible":
		return fmt.Errorf("%s: %w", reply.Err, capture.ErrUnavailable)
	case "ratelimited":
		return capture.WaitError(time.Minute)
	}
	return err
}
