// Package discord captures from Discord: events through the gateway, and history
// through the REST API.
package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/bwmarrin/discordgo"

	"github.com/reactions/reactions/internal/base/httpretry"
	"github.com/reactions/reactions/internal/source/capture"
	"github.com/reactions/reactions/internal/source/capture/store"
)

// Options say how to reach Discord.
type Options struct {
	Token  string
	APIURL string // "" for Discord's own
	NoText bool   // do not ask for the privileged intent that message text needs
}

// A Service is a [capture.Service] for one bot.
type Service struct {
	options Options
	rest    *discordgo.Session
	pacer   *rate.Limiter
	rooms   map[string]channel
	threads sync.Map // the id of each thread's room, by the thread's id

	gateway *discordgo.Session // kept between connections, so that it can resume
	session string             // the gateway's id for that session
	logins  []time.Time        // new sessions in the last day
	away    map[string]bool    // the servers that are unavailable
}

// New returns a Service. It makes no request.
func New(options Options) *Service {
	// The rate and the burst come to the 50 requests a second that Discord allows.
	s := &Service{options: options, away: map[string]bool{}, pacer: rate.NewLimiter(40, 10)}
	s.rest = s.newSession()
	return s
}

func (s *Service) newSession() *discordgo.Session {
	session, _ := discordgo.New("Bot " + strings.TrimPrefix(s.options.Token, "Bot ")) // it cannot fail
	policy := capture.HTTPPolicy()
	policy.Transport, policy.UserAgent = rebased(s.options.APIURL), httpretry.DiscordUserAgent()
	session.Client = policy.Client()
	session.LogLevel = -1 // its log can quote events
	session.StateEnabled = false
	// Its own waits cannot be interrupted, and it would retry a revoked token for ever.
	session.ShouldRetryOnRateLimit = false
	session.ShouldReconnectOnError = false
	session.MaxRestRetries = 0
	return session
}

// rebased sends requests to another base URL. The library's own are fixed at start-up.
type rebased string

func (base rebased) RoundTrip(r *http.Request) (*http.Response, error) {
	if path, ok := strings.CutPrefix(r.URL.String(), discordgo.EndpointAPI); ok && base != "" {
		target, err := url.Parse(strings.TrimSuffix(string(base), "/") + "/" + path)
		if err != nil {
			return nil, err
		}
		r = r.Clone(r.Context())
		r.URL = target
		r.Host = target.Host
	}
	return http.DefaultTransport.RoundTrip(r)
}

// Source implements [capture.Service].
func (s *Service) Source() string { return store.Discord }

// get reads a resource into our own types, since the library's reject any message
// with a component newer than they are. Rate limits are tracked by bucket.
func (s *Service) get(ctx context.Context, bucket, path string, into any) error {
	if err := s.pacer.Wait(ctx); err != nil {
		return err
	}
	body, err := s.rest.RequestWithBucketID(http.MethodGet, discordgo.EndpointAPI+path, nil, bucket, discordgo.WithContext(ctx))
	if err != nil {
		return explain(err)
	}
	return json.Unmarshal(body, into)
}

// Rooms implements [capture.Service].
func (s *Service) Rooms(ctx context.Context, channels []string) ([]store.Room, error) {
	visible := sync.OnceValues(func() ([]channel, error) { return s.visibleChannels(ctx) })
	s.rooms = map[string]channel{}
	var rooms []store.Room
	for _, name := range channels {
		c, err := s.find(ctx, name, visible)
		switch {
		case errors.Is(err, capture.ErrUnavailable):
			return nil, capture.Fatalf("the bot can see no Discord channel %q; add it to the server, "+
				"and give it View Channel and Read Message History there", name)
		case err != nil:
			return nil, err
		case c.isThread() && !c.isPrivateThread():
			return nil, capture.Fatalf("%q is a thread, and threads are recorded with their channel; name the channel %s", name, c.ParentID)
		case c.Type == discordgo.ChannelTypeGuildCategory:
			return nil, capture.Fatalf("%q is a category; name the channels in it", name)
		}
		if _, repeated := s.rooms[c.ID]; !repeated {
			s.rooms[c.ID] = c
			rooms = append(rooms, s.describe(ctx, c))
		}
	}
	return rooms, nil
}

// describe names a private thread after its channel too, if that can be read.
func (s *Service) describe(ctx context.Context, c channel) store.Room {
	if !c.isPrivateThread() {
		return c.room()
	}
	parent, _ := s.channel(ctx, c.ParentID)
	return c.privateRoom(parent)
}

func (s *Service) find(ctx context.Context, name string, visible func() ([]channel, error)) (channel, error) {
	// An id may come as a channel's copied link.
	if id := regexp.MustCompile(`^(?:https://.*/channels/[^/]+/(\d+)[/\d]*|(\d+))$`).FindStringSubmatch(name); id != nil {
		return s.channelOr(ctx, channel{ID: id[1] + id[2]})
	}
	channels, err := visible()
	var ids []string
	var found channel
	for _, c := range channels {
		hasMessages := c.Type != discordgo.ChannelTypeGuildCategory && c.Type != discordgo.ChannelTypeGuildVoice
		if hasMessages && strings.EqualFold(c.Name, strings.TrimPrefix(name, "#")) {
			ids = append(ids, c.ID)
			found = c
		}
	}
	switch {
	case errors.Is(err, capture.ErrUnsupported):
		return channel{}, capture.Fatalf("the server cannot list channels; check the API's address, or give the id of %q", name)
	case err != nil:
		return channel{}, err
	case len(ids) == 0:
		return channel{}, capture.ErrUnavailable
	case len(ids) > 1:
		return channel{}, capture.Fatalf("several Discord channels are called %q; give the id: %s", name, strings.Join(ids, " or "))
	}
	// A server lists even the channels that the bot may not open.
	return s.channelOr(ctx, found)
}

// channelOr looks a channel up, and makes do with what is known if the server cannot.
func (s *Service) channelOr(ctx context.Context, known channel) (channel, error) {
	c, err := s.channel(ctx, known.ID)
	if errors.Is(err, capture.ErrUnsupported) {
		return known, nil
	}
	return c, err
}

func (s *Service) channel(ctx context.Context, id string) (c channel, err error) {
	err = s.get(ctx, "channel "+id, "channels/"+id, &c)
	return c, err
}

func (s *Service) visibleChannels(ctx context.Context) ([]channel, error) {
	const most = 200
	var all []channel
	for after := "0"; ; {
		var guilds []struct{ ID string }
		if err := s.get(ctx, "guilds", fmt.Sprintf("users/@me/guilds?limit=%d&after=%s", most, after), &guilds); err != nil {
			return nil, err
		}
		for _, guild := range guilds {
			var channels []channel
			if err := s.get(ctx, "guild "+guild.ID, "guilds/"+guild.ID+"/channels", &channels); err != nil {
				return nil, err
			}
			all = append(all, channels...)
			after = guild.ID
		}
		if len(guilds) < most {
			return all, nil
		}
	}
}

// Check implements [capture.Service].
func (s *Service) Check(ctx context.Context, room string) (store.Room, error) {
	c, err := s.channel(ctx, room)
	return s.describe(ctx, c), err
}

func refused() error {
	return capture.Fatalf("Discord refused DISCORD_TOKEN; press Reset Token on the application's Bot page, and use the new one")
}

// explain sorts the REST API's errors into those that package capture tells apart.
func explain(err error) error {
	if limit, ok := errors.AsType[*discordgo.RateLimitError](err); ok {
		return capture.WaitError(limit.RetryAfter)
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		// Its address is the library's own, and not the one that was tried.
		return fmt.Errorf("cannot reach the API: %w", failed.Err)
	}
	reply, ok := errors.AsType[*discordgo.RESTError](err)
	if !ok {
		return err
	}
	// An unknown channel, message or user has a code of its own. An unknown route has none.
	if reply.Response.StatusCode == http.StatusNotFound && (reply.Message == nil || reply.Message.Code == 0) {
		return fmt.Errorf("%s: %w", reply.Response.Status, capture.ErrUnsupported)
	}
	switch reply.Response.StatusCode {
	case http.StatusUnauthorized:
		return refused()
	case http.StatusBadRequest, http.StatusForbidden, http.StatusNotFound:
		return fmt.Errorf("%s: %w", reply.Response.Status, capture.ErrUnavailable)
	}
	return fmt.Errorf("the service answered %s", reply.Response.Status)
}
