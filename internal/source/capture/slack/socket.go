package slack

import (
	"context"
	"encoding/json"
	"errors"
	"math"

	slackapi "github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"

	"github.com/reactions/reactions/internal/source/capture"
	"github.com/reactions/reactions/internal/source/capture/store"
)

// Listen implements [capture.Service].
//
// The library would reconnect by itself, unannounced and at its own pace. So a
// client serves for one connection, and the recorder decides what follows.
func (s *Service) Listen(ctx context.Context, feed *capture.Feed) error {
	client := socketmode.New(s.api, socketmode.OptionDialer(feed.Dialer()),
		socketmode.OptionPingInterval(math.MaxInt64)) // silence is the watchdog's to judge
	running, stop := context.WithCancel(ctx)
	defer stop()
	var runErr error
	go func() {
		runErr = client.RunContext(running)
		close(client.Events)
	}()
	var failure error
	for event := range client.Events {
		if err := s.handle(running, client, feed, event); err != nil && failure == nil {
			failure = err
			stop()
		}
	}
	if failure == nil {
		failure = runErr
	}
	return capture.Essential(explain(failure, appToken))
}

func (s *Service) handle(ctx context.Context, client *socketmode.Client, feed *capture.Feed, event socketmode.Event) error {
	request := event.Request
	switch data := event.Data.(type) {
	case *slackapi.ConnectionErrorEvent:
		return data.ErrorObj
	case *slackapi.IncomingEventError:
		if errors.As(data.ErrorObj, new(*json.SyntaxError)) {
			feed.Unreadable()
		}
	case *socketmode.ErrorBadMessage:
		// The library rejects an event for any field that surprises it, even one
		// that is of no use here.
		if request = new(socketmode.Request); json.Unmarshal(data.Message, request) != nil {
			feed.Unreadable()
		}
	}
	switch {
	case request == nil:
	case request.Type == socketmode.RequestTypeHello:
		return s.greeted(feed, request.NumConnections)
	case request.EnvelopeID != "":
		changes, err := s.decode(feed, request)
		// An acknowledgement that is lost only brings the event again.
		feed.Deliver(func() { _ = client.AckCtx(ctx, request.EnvelopeID, nil) }, changes...)
		return err
	}
	return nil
}

// crowdedTries take about a minute, by when Slack should have stopped counting a connection of ours that died.
const crowdedTries = 7

// greeted listens only with the app to itself, since a share of the events would pass for all of them.
func (s *Service) greeted(feed *capture.Feed, connections int) error {
	now, _ := feed.Receive()
	if connections <= 1 {
		s.aloneAt, s.crowded = now, 0
		feed.Listening()
		return nil
	}
	// Slack counts only when we connect, so the other may have come at any time since we last did.
	if s.crowded++; s.crowded == crowdedTries && s.aloneAt != 0 {
		feed.Missed(store.Dropped, s.aloneAt, now)
	}
	return errors.New("another program is connected to this Slack app, and each would get only some of the events; " +
		"stop it, or give the recorder an app of its own")
}
