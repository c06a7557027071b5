package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/oauth2"

	"github.com/reactions/reactions/cmd/reactions/internal/config"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/deliver/email"
	"github.com/reactions/reactions/internal/web/feedback"
)

const smtpVariable = "REACTIONS_SMTP_URL"

// sendEmail sends the digest to the subscribers in a collector's database.
func (a *app) sendEmail(ctx context.Context, opts *digestOptions, d delivery) error {
	settings, err := config.Load(a.configPath)
	if err != nil {
		return err
	}
	table := settings.Feedback
	switch {
	case table == nil || table.URL == "" || table.From == "":
		return errors.New("the weekly e-mail needs url and from under [feedback] in the settings; see docs/feedback.md")
	case d.private && len(table.Domains) == 0:
		return errors.New("this digest holds private rooms, and anyone can subscribe; list who may under [feedback] domains")
	}
	mailing := email.Mailing{
		Digest: d.Digest, Issue: feedback.Issue{AsOf: d.asOf, Part: strings.TrimSpace(opts.part.Key())},
		Collector: table.Widget().Collector, Domains: table.Domains, Now: a.now,
	}
	if opts.dryRun {
		return mailing.Preview(a.stdout)
	}
	mailer, err := a.mailer(table.From)
	if err != nil {
		return err
	}
	if mailing.List, err = feedback.OpenList(ctx, opts.db); err != nil {
		return err
	}
	defer mailing.List.Close()
	outcome, err := mailer.SendDigest(ctx, mailing)
	return a.reportMailing(mailing, outcome, err)
}

func (a *app) reportMailing(mailing email.Mailing, outcome email.Outcome, err error) error {
	fmt.Fprintf(a.stdout, "Sent the e-mail of %s to %s; %s had it already.\n",
		mailing.Issue.Week(), words.Count(outcome.Sent, "subscriber"), words.Number(outcome.Had))
	if outcome.Outside > 0 {
		a.notef("Left out, as outside [feedback] domains: %s.", words.Count(outcome.Outside, "subscriber"))
	}
	for _, r := range slices.Concat(outcome.Bounced, outcome.Refused) {
		if r.Permanent {
			a.warnf("the mail server will not take mail for %s (%v); to remove them, open %s",
				words.Line(r.To.Address, 0), r.Cause, r.To.UnsubscribeLink(mailing.Collector))
		}
	}
	if n := len(outcome.Unsure); n > 0 {
		err = errors.Join(err, fmt.Errorf("%s may not have arrived, and will not be sent again: %w", words.Count(n, "e-mail"), outcome.Unsure[0]))
	}
	if n := len(outcome.Refused); n > 0 {
		err = errors.Join(err, fmt.Errorf("%s not accepted: %w; run this again to send only those",
			words.Count(n, "e-mail"), outcome.Refused[0].Cause))
	}
	return err
}

// confirmer returns what sends a new subscriber their link, or nil if the site has no e-mail.
func (a *app) confirmer(settings *config.Config) (func(ctx context.Context, address, link string) error, error) {
	if settings.Feedback == nil || settings.Feedback.From == "" {
		return nil, nil
	}
	mailer, err := a.mailer(settings.Feedback.From)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, address, link string) error {
		return mailer.SendConfirmation(ctx, settings.Title, address, link)
	}, nil
}

func (a *app) mailer(from string) (*email.Mailer, error) {
	server := email.Server{
		URL: a.env(smtpVariable), User: a.env("REACTIONS_SMTP_USER"), Password: a.env("REACTIONS_SMTP_PASSWORD"), From: from,
	}
	if server.URL == "" {
		return nil, errors.New("the weekly e-mail needs a mail server; set " + smtpVariable + " to one like smtp://mail.example.org:587")
	}
	var err error
	if server.Tokens, err = a.mailTokens(); err != nil {
		return nil, err
	} else if server.Tokens != nil && server.User == "" {
		return nil, errors.New("XOAUTH2 needs REACTIONS_SMTP_USER; set it to the address of the mailbox")
	}
	mailer, err := email.New(server)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", smtpVariable, err)
	}
	return mailer, nil
}

// mailTokens returns nil unless the mail server is to be signed in to by XOAUTH2.
func (a *app) mailTokens() (oauth2.TokenSource, error) {
	client := email.App{
		TokenURL: a.env("REACTIONS_SMTP_TOKEN_URL"), Scope: a.env("REACTIONS_SMTP_SCOPE"),
		ClientID: a.env("REACTIONS_SMTP_CLIENT_ID"), ClientSecret: a.env("REACTIONS_SMTP_CLIENT_SECRET"),
	}
	switch ready := a.env("REACTIONS_SMTP_TOKEN"); {
	case ready != "":
		return oauth2.StaticTokenSource(&oauth2.Token{AccessToken: ready}), nil
	case client == email.App{}:
		return nil, nil
	case client.TokenURL == "" || client.ClientID == "" || client.ClientSecret == "":
		return nil, errors.New("XOAUTH2 needs all of REACTIONS_SMTP_TOKEN_URL, REACTIONS_SMTP_CLIENT_ID and REACTIONS_SMTP_CLIENT_SECRET")
	}
	return client.Tokens(), checkChatURL("REACTIONS_SMTP_TOKEN_URL", client.TokenURL)
}
