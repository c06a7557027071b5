package teams

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/time/rate"

	"github.com/reactions/reactions/internal/source/capture"
	"github.com/reactions/reactions/internal/source/capture/store"
	"github.com/reactions/reactions/internal/source/loosejson"
)

// A Channel is one that the app can see.
type Channel struct {
	Team, TeamID, Name, ID string
	MembersOnly            bool // it is private or shared
}

// A channel is a recorded one.
type channel struct {
	address string
	pacer   *rate.Limiter
}

// An entry is a team or a channel.
type entry struct{ id, name, membership string }

func (e entry) is(name string) bool { return e.id == name || strings.EqualFold(e.name, name) }

func (s *Service) entries(ctx context.Context, path string) (all []entry, err error) {
	followed := map[string]bool{}
	for address := s.api + path; address != "" && !followed[address]; {
		followed[address] = true
		page, err := s.get(ctx, address, s.listPacer)
		if err != nil {
			return nil, err
		}
		var items []loosejson.Value
		if items, address, err = collection(page); err != nil {
			return nil, err
		}
		for _, item := range items {
			all = append(all, entry{item.Word("id"), item.Word("displayName"), item.Word("membershipType")})
		}
	}
	return all, nil
}

func channelsPath(team string) string { return "/teams/" + url.PathEscape(team) + "/channels" }

func describe(team, c entry) Channel {
	return Channel{
		Team: cmp.Or(team.name, team.id), TeamID: team.id, Name: cmp.Or(c.name, c.id), ID: c.id,
		MembersOnly: c.membership != "" && !strings.EqualFold(c.membership, "standard"),
	}
}

// Channels lists the channels of the named teams, or with none named of every team.
// retry is given each call, which it may repeat.
func (s *Service) Channels(ctx context.Context, names []string, retry func(call func() error) error) ([]Channel, error) {
	var teams []entry
	err := retry(func() (err error) {
		teams, err = s.entries(ctx, "/teams")
		return err
	})
	if err != nil && (len(names) == 0 || !errors.Is(err, capture.ErrUnavailable)) {
		return nil, fmt.Errorf("listing teams, which needs the permission Team.ReadBasic.All: %w", err)
	}
	if len(names) > 0 {
		listed := teams
		teams = make([]entry, len(names))
		for i, name := range names {
			if teams[i], err = findTeam(listed, name); err != nil {
				return nil, err
			}
		}
	}
	var all []Channel
	for _, team := range teams {
		var channels []entry
		err := retry(func() (err error) {
			channels, err = s.entries(ctx, channelsPath(team.id))
			return err
		})
		if errors.Is(err, errNotFound) && len(names) == 0 {
			continue // deleted since it was listed
		} else if err != nil {
			return nil, fmt.Errorf("listing the channels of %s, which needs the permission Channel.ReadBasic.All: %w",
				cmp.Or(team.name, team.id), err)
		}
		for _, c := range channels {
			all = append(all, describe(team, c))
		}
	}
	slices.SortStableFunc(all, func(a, b Channel) int { return cmp.Or(cmp.Compare(a.Team, b.Team), cmp.Compare(a.Name, b.Name)) })
	return all, nil
}

// findTeam takes a name for an id if no list of teams is to be had.
func findTeam(teams []entry, name string) (entry, error) {
	found := slices.DeleteFunc(slices.Clone(teams), func(team entry) bool { return !team.is(name) })
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return entry{}, capture.Fatalf("several teams are called %q; give the id: %s or %s", name, found[0].id, found[1].id)
	case len(teams) == 0 || regexp.MustCompile(`^[[:xdigit:]-]{36}$`).MatchString(name):
		return entry{id: name}, nil
	}
	return entry{}, capture.Fatalf("no team is called %q; `reactions capture teams` lists the teams and their channels", name)
}

// Split reads "team/channel", in names or ids, or a channel's copied link. The channel is "" if none is named.
func Split(name string) (team, channel string) {
	if link, err := url.Parse(name); err == nil && link.Scheme == "https" {
		if parts := strings.Split(link.Path, "/"); len(parts) > 3 && link.Query().Has("groupId") {
			return link.Query().Get("groupId"), parts[3]
		}
	}
	// A team's name may have a slash, and a channel's may not.
	i := strings.LastIndexByte(name, '/')
	if i < 0 {
		return name, ""
	}
	return strings.TrimSpace(name[:i]), strings.TrimSpace(name[i+1:])
}

// Rooms implements [capture.Poller].
func (s *Service) Rooms(ctx context.Context, names []string) ([]store.Room, error) {
	teams, err := s.optionalEntries(ctx, "/teams")
	if err != nil {
		return nil, err
	}
	s.rooms = map[string]*channel{}
	var rooms []store.Room
	for _, name := range names {
		teamName, channelName := Split(name)
		team, err := findTeam(teams, teamName)
		if err != nil {
			return nil, err
		}
		room, err := s.findChannel(ctx, team, channelName)
		if err != nil {
			return nil, err
		}
		if s.rooms[room.ID] == nil {
			// A little over the limit, since requests do not all take equally long to arrive.
			pace := s.options.Second + s.options.Second/20
			s.rooms[room.ID] = &channel{
				address: s.api + channelsPath(team.id) + "/" + url.PathEscape(room.ID), pacer: rate.NewLimiter(rate.Every(pace), 1),
			}
			rooms = append(rooms, room)
		}
	}
	return rooms, nil
}

// optionalEntries does without a list that the app may not read. It remembers the
// lists that it has, so that a retry carries on where a rate limit stopped it.
func (s *Service) optionalEntries(ctx context.Context, path string) ([]entry, error) {
	if known, ok := s.lists[path]; ok {
		return known, nil
	}
	all, err := s.entries(ctx, path)
	if err != nil && !errors.Is(err, capture.ErrUnavailable) {
		return nil, err
	}
	s.lists[path] = all
	return all, nil
}

func (s *Service) findChannel(ctx context.Context, team entry, name string) (store.Room, error) {
	channels, err := s.optionalEntries(ctx, channelsPath(team.id))
	if err != nil {
		return store.Room{}, err
	}
	if i := slices.IndexFunc(channels, func(c entry) bool { return c.is(name) }); i >= 0 {
		c := describe(team, channels[i])
		return store.Room{ID: c.ID, Name: c.Team + "/" + c.Name, MembersOnly: c.MembersOnly}, nil
	}
	if len(channels) > 0 && !strings.HasPrefix(name, "19:") {
		return store.Room{}, capture.Fatalf("%s has no channel called %q; `reactions capture teams` lists the channels",
			cmp.Or(team.name, team.id), name)
	}
	s.options.Log.Warn("the app cannot list this channel, which needs the permission Channel.ReadBasic.All, so it is taken to be members-only",
		"channel", name)
	return store.Room{ID: name, Name: cmp.Or(team.name, team.id) + "/" + name, MembersOnly: true, Unverified: true}, nil
}
