package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/source/chattext"
	"github.com/reactions/reactions/internal/source/scrub"
)

func isListenerEvent(v value) bool {
	switch strings.ToLower(v.Word("kind")) {
	case "message":
		return v.Has("ts") && v.Has("channel")
	case "reaction_added", "reaction_removed":
		return v.Has("event_ts")
	}
	return false
}

// A listenerReader reads the log of the original Reaction Dynamics listener for Slack.
type listenerReader struct {
	*job
	messages log
	heard    []corpus.Time // when the listener is known to have run
}

func newListenerReader(j *job) reader { return &listenerReader{job: j} }

func (l *listenerReader) record(v value, at place) error {
	user := cmp.Or(scrub.Person(cmp.Or(v.Word("user_id"), v.Word("user"))), corpus.Ghost)
	switch kind := strings.ToLower(v.Word("kind")); kind {
	case "message":
		m := l.message(v, "ts", at)
		if m == nil {
			l.skip(malformedRecords, at)
			return nil
		}
		l.heard = append(l.heard, m.At)
		markup := v.Get("text").Text
		m.aside, m.User, m.thread.ID = false, user, v.Word("thread_ts")
		m.Text, m.Mentions = chattext.Slack(markup, nil), chattext.Mentions(markup)
		if v.Word("user") != v.Word("user_id") && v.Word("user_id") != "" {
			m.UserName = v.Word("user")
		}
	case "reaction_added", "reaction_removed":
		r := corpus.Reaction{User: user, Emoji: l.emoji.Fold(v.Word("emoji")), At: v.Time("event_ts")}
		if !r.Timed() || v.Word("emoji") == "" || v.Time("message_ts") == 0 {
			l.skip(malformedReactions, at)
			return nil
		}
		l.heard = append(l.heard, r.At)
		if kind == "reaction_removed" {
			r.At, r.RemovedAt = 0, r.At
		}
		m := l.message(v, "message_ts", at)
		m.Reactions = append(m.Reactions, r)
	default:
		l.skip("events of other kinds", at)
	}
	return nil
}

// message returns the message that a field names, or nil if it names none.
func (l *listenerReader) message(v value, field string, at place) *reading {
	if v.Time(field) == 0 {
		return nil
	}
	channel := cmp.Or(v.Word("channel"), l.defaultRoom())
	r := l.room(slack, scrub.ID(channel))
	r.Direct = r.Direct || channel[0] == 'D' && len(channel) >= 9 && channel == strings.ToUpper(channel)
	m, isNew := l.messages.message(r, slackID(v.Word(field)), at)
	if isNew {
		m.aside, m.At = true, v.Time(field)
	}
	return m
}

func (l *listenerReader) end(value, place) error {
	messages := l.messages.drain()
	l.markOutages(messages)
	for _, m := range messages {
		m.thread.ID = slackID(m.thread.ID)
		m.thread.Incomplete = m.aside
		l.addSlack(m.room, m)
	}
	return nil
}

// markOutages finds where the listener was down, which its log does not say. The one trace
// is a later reaction or reply to a message that was posted meanwhile, and so never logged.
func (l *listenerReader) markOutages(messages []*reading) {
	heard := slices.Sorted(slices.Values(l.heard))
	l.heard = nil
	logged, hasMessages := map[[2]string]bool{}, map[*room]bool{}
	for _, m := range messages {
		logged[[2]string{m.room.ID, m.ID}] = !m.aside
		hasMessages[m.room] = hasMessages[m.room] || !m.aside
	}
	found := map[int]bool{}
	for _, m := range messages {
		posted := m.At
		if opening := slackID(m.thread.ID); !m.aside && opening != "" && !logged[[2]string{m.room.ID, opening}] {
			posted = slackTime(opening)
		} else if !m.aside || !hasMessages[m.room] { // it may have been given only that room's reactions
			continue
		}
		next, _ := slices.BinarySearch(heard, posted)
		if next == 0 || next == len(heard) || found[next] {
			continue
		}
		found[next] = true
		l.warn("stretches in which the listener missed a message, marked as gaps", m.from)
		for r := range hasMessages {
			r.Gaps = append(r.Gaps, corpus.Gap{Start: heard[next-1], End: heard[next], Reason: "listener_down"})
		}
	}
}

// slackID restores the six decimals of a ts that was stored as a number.
func slackID(ts string) string {
	if ts == "" || strings.Trim(ts, "0123456789.") != "" {
		return ts
	}
	seconds, fraction, _ := strings.Cut(ts, ".")
	return seconds + "." + (fraction + "000000")[:max(6, len(fraction))]
}

// slackTime returns the time in a message's id, or 0.
func slackTime(id string) corpus.Time {
	at, _, err := timetext.Parse(id)
	if err != nil {
		return 0
	}
	return corpus.TimeOf(at)
}
