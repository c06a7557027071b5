package discord

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"github.com/reactions/reactions/internal/base/httpretry"
	"github.com/reactions/reactions/internal/source/capture"
)

// windDown is how long the library is given to let go of a dead connection. It
// sleeps for a second as it does.
const windDown = 3 * time.Second

// Listen implements [capture.Service].
func (s *Service) Listen(ctx context.Context, feed *capture.Feed) error {
	if err := s.spareLogins(); err != nil {
		return err
	}
	if s.gateway == nil {
		s.gateway = s.newSession()
		s.gateway.SyncEvents = true // or else each event gets a goroutine, and order is lost
		s.gateway.Identify.Intents = s.intents()
	}
	gateway := s.gateway
	gateway.Dialer = feed.Dialer()
	// The library has no setting for the handshake's headers, and this is the one hook that sees them.
	gateway.Dialer.Proxy = func(handshake *http.Request) (*url.URL, error) {
		handshake.Header.Set("User-Agent", httpretry.DiscordUserAgent())
		return http.ProxyFromEnvironment(handshake)
	}
	c := &connection{Service: s, feed: feed}
	defer c.detach()
	defer gateway.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) { c.dispatch(e) })()
	closed := make(chan struct{}, 1)
	defer gateway.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) {
		select {
		case closed <- struct{}{}:
		default:
		}
	})()

	opened := make(chan error, 1)
	go func() { opened <- gateway.Open() }()
	var giveUp <-chan time.Time
	for done := ctx.Done(); ; {
		select {
		case err := <-opened:
			if err != nil {
				return s.explainClose(err)
			}
		case <-closed:
			return ctx.Err()
		case <-done:
			done = nil
			giveUp = time.After(windDown)
		case <-giveUp:
			// Open deadlocks if it is told to reconnect before it is ready.
			s.gateway = nil
			return ctx.Err()
		}
	}
}

func (s *Service) intents() discordgo.Intent {
	intents := discordgo.IntentGuilds | discordgo.IntentGuildMessages | discordgo.IntentGuildMessageReactions
	if !s.options.NoText {
		intents |= discordgo.IntentMessageContent
	}
	for _, room := range s.rooms {
		if room.isDirect() {
			intents |= discordgo.IntentDirectMessages | discordgo.IntentDirectMessageReactions
		}
	}
	return intents
}

// spareLogins slows a flapping connection down. Discord resets the token of a bot
// that starts over 1,000 sessions a day, and this allows about 920.
func (s *Service) spareLogins() error {
	const freely, thenEvery = 200, 2 * time.Minute
	s.logins = slices.DeleteFunc(s.logins, func(at time.Time) bool { return time.Since(at) > 24*time.Hour })
	if n := len(s.logins); n >= freely && time.Since(s.logins[n-1]) < thenEvery {
		return capture.WaitError(thenEvery - time.Since(s.logins[n-1]))
	}
	return nil
}

// explainClose reads the code with which the gateway turned a connection away. The
// library hides the code of a later close, but the next attempt meets it again.
func (s *Service) explainClose(err error) error {
	closed, ok := errors.AsType[*websocket.CloseError](err)
	if !ok {
		return capture.Essential(explain(err))
	}
	switch closed.Code {
	case 4004:
		return refused()
	case 4014:
		return capture.Fatalf("Discord refused the Message Content intent; " +
			"turn it on in the application's Bot page, or record without text")
	case 4010, 4011, 4012, 4013:
		return capture.Fatalf("Discord will not serve this bot (%d %s); a bot in many servers needs shards, "+
			"so give the recorder a bot of its own", closed.Code, closed.Text)
	case 4003, 4007, 4009:
		s.gateway = nil // its session cannot be resumed
	}
	return err
}
