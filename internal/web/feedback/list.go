package feedback

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/internal/source/capture/store"
)

// A Subscriber is a reader who has confirmed their address.
type Subscriber struct {
	Address string
	token   string
}

// An Answer is one of the three replies to an e-mail.
type Answer struct {
	Label string
	name  string // in its link
	emoji string
}

// Question is what each e-mail asks.
const Question = "Was this useful?"

// Answers are the replies to [Question].
var Answers = []Answer{{"Yes", "yes", up}, {"Not really", "not-really", down}, {"Tell me more", "more", tellMore}}

// UnsubscribeLink returns the page that ends the subscription, given the collector's address.
func (s Subscriber) UnsubscribeLink(collector string) string {
	return collector + "/unsubscribe?t=" + s.token
}

// AnswerLink returns the page that gives an answer to one issue.
func (s Subscriber) AnswerLink(collector string, issue Issue, answer Answer) string {
	return collector + "/answer?" + url.Values{"t": {s.token}, "w": {issue.Week()}, "a": {answer.name}}.Encode()
}

// An Issue is one week's e-mail.
type Issue struct {
	AsOf time.Time // of its data
	Part string    // which labels, rooms or teams it is about, with no slash; "" for the whole
}

// Week names the issue by the ISO week of its data, such as "2026-W07", and then its part.
func (i Issue) Week() string {
	year, week := i.AsOf.UTC().ISOWeek()
	return strings.TrimSpace(fmt.Sprintf("%d-W%02d %s", year, week, i.Part))
}

// partOfWeek takes the part out of a stored [Issue.Week].
const partOfWeek = ` substr(week, 10) `

// rerunWithin lets a Sunday's job be fetched and run again on the Monday.
const rerunWithin = 3 * 24 * time.Hour

// InDomains reports whether the address is at one of the domains, or there are none.
func InDomains(address string, domains []string) bool {
	host := address[strings.LastIndexByte(address, '@')+1:]
	return len(domains) == 0 || slices.ContainsFunc(domains, func(domain string) bool { return strings.EqualFold(domain, host) })
}

// Due returns the subscribers who have not had the issue, and counts those who have.
func (db *DB) Due(ctx context.Context, issue Issue) (due []Subscriber, had int, err error) {
	err = db.store.View(ctx, func(tx *sql.Tx) error {
		var s Subscriber
		var sent bool
		return eachRow(tx, []any{&s.Address, &s.token, &sent}, func() {
			if sent {
				had++
			} else {
				due = append(due, s)
			}
		}, `SELECT address, token, EXISTS (SELECT 1 FROM feedback_sends AS e WHERE e.token = s.token
				AND (week = ? OR abs(as_of - ?) < ? AND`+partOfWeek+`= ?))
			FROM feedback_subscribers AS s WHERE confirmed_at != 0 ORDER BY confirmed_at, address`,
			issue.Week(), store.TimeOf(issue.AsOf), rerunWithin.Microseconds(), issue.Part)
	})
	return due, had, err
}

// Claim notes a send before it is made, so that no crash can lead to a second
// copy. It reports false if the reader has unsubscribed in the meantime.
func (db *DB) Claim(ctx context.Context, s Subscriber, issue Issue, now time.Time) (claimed bool, err error) {
	at := store.TimeOf(now)
	claim := store.Annex(func(tx *sql.Tx) error {
		return found(&claimed, tx.QueryRow(`INSERT OR IGNORE INTO feedback_sends (token, week, as_of, at)
			SELECT token, ?, ?, ? FROM feedback_subscribers WHERE token = ? RETURNING 1`, issue.Week(), store.TimeOf(issue.AsOf), at, s.token))
	})
	err = db.store.Apply(ctx, append(issueMessage(issue.Week(), at), claim)...)
	return claimed, err
}

// Release takes back the claim to a send that certainly did not happen.
func (db *DB) Release(ctx context.Context, s Subscriber, issue Issue) error {
	return db.store.Apply(ctx, statement(`DELETE FROM feedback_sends WHERE token = ? AND week = ?`, s.token, issue.Week()))
}

func issueMessage(week string, at store.Time) []store.Change {
	return publication(issuePrefix+week, "The e-mail of "+week, "", at)
}

// askAgainAfter stops the form from being used to fill someone's inbox.
const askAgainAfter = 24 * time.Hour

// ask notes a wish to subscribe, and returns the token to confirm it with. That
// is "" if the address has been written to lately.
func (db *DB) ask(ctx context.Context, address string, now store.Time) (token string, err error) {
	err = db.store.Apply(ctx, store.Annex(func(tx *sql.Tx) error {
		return eachRow(tx, []any{&token}, func() {}, `INSERT INTO feedback_subscribers (address, token, asked_at) VALUES (?1, ?2, ?3)
			ON CONFLICT (address) DO UPDATE SET asked_at = ?3 WHERE asked_at < ?4 RETURNING token`,
			address, rand.Text(), now, now.Add(-askAgainAfter))
	}))
	return token, err
}

// exists reports whether a query has a row.
func (db *DB) exists(ctx context.Context, query string, args ...any) (exists bool, err error) {
	err = db.store.View(ctx, func(tx *sql.Tx) error { return found(&exists, tx.QueryRow(`SELECT 1 FROM `+query, args...)) })
	return exists, err
}

// answer returns the changes for a reader's answer to an issue, which replaces any earlier one.
func (db *DB) answer(ctx context.Context, token, week string, a Answer, text string, now store.Time) ([]store.Change, error) {
	var earlier string
	var sentAt store.Time
	err := db.store.View(ctx, func(tx *sql.Tx) error {
		return tx.QueryRow(`SELECT answer, at FROM feedback_sends WHERE token = ? AND week = ?`, token, week).Scan(&earlier, &sentAt)
	})
	// The room knows neither the address, nor that two weeks' answers are one person's.
	reader := fingerprint(token, week)
	act := func(kind store.ActKind, emoji string) store.Change {
		issue := ref(issuePrefix+week, sentAt, "")
		return store.Act{Message: issue, Kind: kind, User: reader, Emoji: store.Emoji{Key: emoji}, At: now, Timed: true}
	}
	changes := append(issueMessage(week, sentAt),
		statement(`UPDATE feedback_sends SET answer = ? WHERE token = ? AND week = ?`, a.emoji, token, week))
	if earlier != a.emoji {
		if earlier != "" {
			changes = append(changes, act(store.Remove, earlier))
		}
		changes = append(changes, act(store.Add, a.emoji))
	}
	if text != "" {
		changes = append(changes, store.Message{Ref: ref(replyPrefix+week+"/"+reader, now, reader), Text: text, EditedAt: now, Live: true})
	}
	return changes, err
}

// found scans a row that holds 1, if there is one.
func found(result *bool, row *sql.Row) error {
	if err := row.Scan(result); !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	return nil
}

// eachRow scans every row of a query into fields, and calls visit after each.
func eachRow(tx *sql.Tx, fields []any, visit func(), query string, args ...any) error {
	rows, err := tx.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return err
		}
		visit()
	}
	return rows.Err()
}
