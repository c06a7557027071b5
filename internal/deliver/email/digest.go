package email

import (
	"context"
	"embed"
	"errors"
	htmltemplate "html/template"
	"io"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/wneessen/go-mail"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/digest"
	"github.com/reactions/reactions/internal/web/feedback"
)

// perConnection stays under what mail servers commonly allow.
const perConnection = 50

// A Mailing is one issue of the digest, on its way to the subscribers.
type Mailing struct {
	Digest    digest.Digest
	Issue     feedback.Issue
	List      *feedback.DB
	Collector string   // its address, for the links
	Domains   []string // if any, only subscribers there get it
	Now       func() time.Time
}

// An Outcome counts what became of each subscriber's copy.
type Outcome struct {
	Sent    int
	Had     int       // an earlier run sent it
	Outside int       // not at one of the domains
	Refused []Refusal // another run will try these again
	Bounced []Refusal // the server says that the address takes no mail
	Unsure  []error   // the server may have taken these, so no run will
}

// A Refusal is a copy that the server would not take.
type Refusal struct {
	To    feedback.Subscriber
	Cause error
	// Permanent says that the server refuses this address for good, so that its owner should be told which it is.
	Permanent bool
}

// SendDigest writes to each subscriber who has not had the issue. It would rather
// lose a copy than send two. The outcome holds even when there is an error.
func (m *Mailer) SendDigest(ctx context.Context, mailing Mailing) (Outcome, error) {
	due, had, err := mailing.List.Due(ctx, mailing.Issue)
	allowed := lists.Filter(due, func(s feedback.Subscriber) bool { return feedback.InDomains(s.Address, mailing.Domains) })
	outcome := Outcome{Had: had, Outside: len(due) - len(allowed)}
	for len(allowed) > 0 && err == nil {
		var tried int
		tried, err = m.sendSome(ctx, mailing, lists.Head(allowed, perConnection), &outcome)
		allowed = allowed[tried:]
	}
	if outcome.Sent+outcome.Had == 0 { // the fault may well be the server's
		outcome.Refused, outcome.Bounced = append(outcome.Refused, outcome.Bounced...), nil
	}
	return outcome, err
}

// sendSome uses one connection, and stops at its first failure, which may have broken it.
func (m *Mailer) sendSome(ctx context.Context, mailing Mailing, to []feedback.Subscriber, outcome *Outcome) (tried int, err error) {
	client, err := m.dial(ctx)
	if err != nil {
		return 0, err
	}
	defer client.Close()
	for i, s := range to {
		message, err := m.digestMessage(mailing, s)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return i, err
		}
		if claimed, err := mailing.List.Claim(ctx, s, mailing.Issue, mailing.Now()); err != nil {
			return i, err
		} else if !claimed {
			continue
		}
		failure := client.Send(message)
		switch {
		case message.IsDelivered():
			outcome.Sent++
		case mayHaveLeft(failure):
			outcome.Unsure = append(outcome.Unsure, m.explain(failure, s.Address))
		default:
			outcome.refuse(s, failure, m.explain(failure, s.Address))
			err = mailing.List.Release(ctx, s, mailing.Issue)
		}
		if failure != nil {
			return i + 1, err
		}
	}
	return len(to), nil
}

// byPolicy matches a refusal that is the server's own rule, such as not to relay, and says nothing of the address.
var byPolicy = regexp.MustCompile(`(?i)\b5\.7\.\d|relay|authenticat`)

func (o *Outcome) refuse(s feedback.Subscriber, failure, cause error) {
	reply, _ := errors.AsType[*mail.SendError](failure) // any other may have left
	refusal := Refusal{To: s, Cause: cause, Permanent: reply.Reason == mail.ErrSMTPRcptTo && reply.ErrorCode()/100 == 5}
	if refusal.Permanent && !byPolicy.MatchString(cause.Error()) {
		o.Bounced = append(o.Bounced, refusal)
	} else {
		o.Refused = append(o.Refused, refusal)
	}
}

// mayHaveLeft reports whether the server was given the message, and never replied to it.
func mayHaveLeft(err error) bool {
	failure, ok := errors.AsType[*mail.SendError](err)
	return !ok || (slices.Contains([]mail.SendErrReason{mail.ErrSMTPDataClose, mail.ErrWriteContent}, failure.Reason) &&
		failure.ErrorCode() == 0)
}

//go:embed digest.txt digest.html
var layouts embed.FS

var (
	functions  = map[string]any{"line": func(text string) string { return words.Line(text, 0) }}
	textLayout = template.Must(template.New("digest.txt").Funcs(functions).ParseFS(layouts, "digest.txt"))
	htmlLayout = htmltemplate.Must(htmltemplate.New("digest.html").Funcs(functions).ParseFS(layouts, "digest.html"))
)

type link struct{ Label, URL string }

// A letter is one subscriber's copy.
type letter struct {
	digest.Digest
	Question    string
	Answers     []link
	Unsubscribe string
}

func (mailing Mailing) letterTo(s feedback.Subscriber) letter {
	l := letter{Digest: mailing.Digest, Question: feedback.Question, Unsubscribe: s.UnsubscribeLink(mailing.Collector)}
	for _, answer := range feedback.Answers {
		l.Answers = append(l.Answers, link{answer.Label, s.AnswerLink(mailing.Collector, mailing.Issue, answer)})
	}
	return l
}

// Preview writes the text of the e-mail, with links that belong to nobody.
func (mailing Mailing) Preview(w io.Writer) error {
	return textLayout.Execute(w, mailing.letterTo(feedback.Subscriber{}))
}

func (m *Mailer) digestMessage(mailing Mailing, s feedback.Subscriber) (*mail.Msg, error) {
	l := mailing.letterTo(s)
	var text, html strings.Builder
	if err := errors.Join(textLayout.Execute(&text, l), htmlLayout.Execute(&html, l)); err != nil {
		return nil, err
	}
	subject := l.Title + ": " + l.Headline
	if l.Notice != "" {
		subject = "(Simulated) " + subject
	}
	message, err := m.message(s.Address, subject, text.String())
	if err != nil {
		return nil, err
	}
	message.AddAlternativeString(mail.TypeTextHTML, html.String())
	// The library's one-click setter refuses the plain HTTP of a collector on this machine.
	message.SetListUnsubscribe(l.Unsubscribe)
	message.SetListUnsubscribePost()
	return message, nil
}
