package slack

import (
	"context"
	"encoding/json"
	"errors"
	"math"

	slackapi "github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"

	"github.com/reactions/reactions/internal/source/capture"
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
		// A share of the events would pass for all of them. After a reconnection, though, the other may be our own last one.
		if request.NumConnections > 1 && !s.wasAlone.Load() {
			return errors.New("another program is connected to this Slack app, and each would get only some of the events; " +
				"stop it, or give the recorder an app of its own")
		}
		if s.wasAlone.Store(true); request.NumConnections > 1 {
			feed.Log.Warn("Slack shares events out among an app's connections; stop any other program that uses this app",
				"connections", request.NumConnections)
		}
		feed.Listening()
	case request.EnvelopeID != "":
		changes, err := s.decode(feed, request)
		// An acknowledgement that is lost only brings the event again.
		feed.Deliver(func() { _ = client.AckCtx(ctx, request.EnvelopeID, nil) }, changes...)
		return err
	}
	return nil
}
