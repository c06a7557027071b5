package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	slackapi "github.com/slack-go/slack"

	"github.com/reactions/reactions/internal/source/capture"
	"github.com/reactions/reactions/internal/source/capture/store"
)

const pageSize = 200

type historyRequest = slackapi.GetConversationHistoryParameters

// History implements [capture.Service].
func (s *Service) History(ctx context.Context, room string, oldest store.Time, cursor string) (capture.Page, error) {
	request := &historyRequest{ChannelID: room, Cursor: cursor, Limit: pageSize, Inclusive: true}
	if oldest > 0 {
		request.Oldest = fmt.Sprintf("%d.%06d", oldest/1e6, oldest%1e6)
	}
	reply, err := s.history(ctx, request)
	if errorCode(err) == "invalid_cursor" && cursor != "" {
		return s.History(ctx, room, oldest, "") // it expired while the backfill was stopped
	}
	if err != nil {
		return capture.Page{}, explain(err, botToken)
	}
	page := newPage(room, reply.Messages, reply.ResponseMetaData.NextCursor)
	for i := range reply.Messages {
		if m := &reply.Messages[i]; m.ReplyCount > 0 {
			page.Threads = append(page.Threads, capture.Thread{Opening: ref(room, m.Timestamp), LastReply: parseTS(m.LatestReply)})
		}
		if m := &reply.Messages[i]; m.SubType == "tombstone" { // all that is left of a deleted message that has replies
			page.Learnt = append(page.Learnt, store.Deletion{Ref: ref(room, m.Timestamp), DeletedAt: parseTS(m.Timestamp)})
		}
	}
	return page, nil
}

func (s *Service) history(ctx context.Context, request *historyRequest) (*slackapi.GetConversationHistoryResponse, error) {
	s.pace(ctx, "conversations.history")
	return s.api.GetConversationHistoryContext(ctx, request)
}

// Replies implements [capture.Service].
func (s *Service) Replies(ctx context.Context, thread capture.Thread, cursor string) (capture.Page, error) {
	s.pace(ctx, "conversations.replies")
	messages, _, next, err := s.api.GetConversationRepliesContext(ctx, &slackapi.GetConversationRepliesParameters{
		ChannelID: thread.Opening.Room, Timestamp: thread.Opening.ID, Cursor: cursor, Limit: pageSize,
	})
	return newPage(thread.Opening.Room, messages, next), explain(err, botToken)
}

// newPage leaves out Slack's own notices, unless people responded to them.
func newPage(room string, messages []slackapi.Message, next string) capture.Page {
	page := capture.Page{Next: next}
	for i := range messages {
		if m, notice := listed(room, &messages[i]); !notice || len(m.Tallies) > 0 || messages[i].ReplyCount > 0 {
			page.Messages = append(page.Messages, m)
		}
	}
	return page
}

// Message implements [capture.Service]. It asks for replies first, since unlike
// history they include a message that is in a thread.
func (s *Service) Message(ctx context.Context, ref store.Ref) (store.Message, error) {
	s.pace(ctx, "conversations.replies")
	messages, _, _, err := s.api.GetConversationRepliesContext(ctx, &slackapi.GetConversationRepliesParameters{
		ChannelID: ref.Room, Timestamp: ref.ID, Oldest: ref.ID, Latest: ref.ID, Inclusive: true, Limit: 2,
	})
	if errors.Is(explain(err, botToken), capture.ErrUnavailable) {
		var reply *slackapi.GetConversationHistoryResponse
		request := &historyRequest{ChannelID: ref.Room, Oldest: ref.ID, Latest: ref.ID, Inclusive: true, Limit: 1}
		if reply, err = s.history(ctx, request); err == nil {
			messages = reply.Messages
		}
	}
	if err != nil {
		return store.Message{}, explain(err, botToken)
	}
	for i := range messages {
		if messages[i].Timestamp == ref.ID {
			m, _ := listed(ref.Room, &messages[i])
			return m, nil
		}
	}
	return store.Message{}, capture.ErrUnavailable
}

// Reactors implements [capture.Service].
func (s *Service) Reactors(ctx context.Context, m *store.Message) error {
	if !slices.ContainsFunc(m.Tallies, func(t store.Tally) bool { return len(t.Users) < t.Count }) {
		return nil
	}
	s.pace(ctx, "reactions.get")
	item, err := s.api.GetReactionsContext(ctx, slackapi.NewRefToMessage(m.Room, m.ID), slackapi.GetReactionsParameters{Full: true})
	if err == nil && len(item.Reactions) > 0 {
		m.Tallies = tallies(item.Reactions)
	}
	return explain(err, botToken)
}

// Person implements [capture.Service].
func (s *Service) Person(ctx context.Context, id string) (store.Person, error) {
	if s.nameless.Load() {
		return store.Person{}, capture.ErrUnavailable
	}
	s.pace(ctx, "users.info")
	user, err := s.api.GetUserInfoContext(ctx, id)
	if errorCode(err) == "missing_scope" || errorCode(err) == "unknown_method" {
		s.nameless.Store(true)
		return store.Person{}, capture.ErrUnavailable
	}
	if err != nil {
		return store.Person{}, explain(err, botToken)
	}
	return store.Person{ID: id, Name: cmp.Or(user.Profile.DisplayName, user.RealName, user.Name), Bot: user.IsBot || id == "USLACKBOT"}, nil
}
