// Package email sends the weekly digest, and the links that confirm a subscription, by SMTP.
package email

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/wneessen/go-mail"

	"github.com/reactions/reactions/internal/base/words"
)

// A Server is where mail is handed in, and as whom.
type Server struct {
	URL            string // smtp://host:587 for STARTTLS, or smtps://host:465
	User, Password string // both "" for a server that asks for none
	From           string
	Tokens         oauth2.TokenSource // if set, User signs in by XOAUTH2, and needs no password
}

// A Mailer sends through one server. It is safe for concurrent use.
type Mailer struct {
	server  Server
	host    string
	options []mail.Option
}

// New checks the server's address, and does not connect yet. Only a server on this machine may go without TLS.
func New(server Server) (*Mailer, error) {
	u, err := url.Parse(server.URL)
	if err != nil || u.Hostname() == "" || (u.Scheme != "smtp" && u.Scheme != "smtps") {
		// The address is not quoted, since it may hold a password.
		return nil, errors.New("it is not the address of a mail server; write one like smtp://mail.example.org:587")
	}
	if u.User != nil {
		return nil, errors.New("it holds a user name; give that and the password apart from it")
	}
	m := &Mailer{server: server, host: u.Hostname(), options: []mail.Option{mail.WithTimeout(20 * time.Second)}}
	port, auth := 587, mail.SMTPAuthAutoDiscover
	if u.Scheme == "smtps" {
		port = 465
		m.options = append(m.options, mail.WithSSL())
	} else if m.host == "localhost" || net.ParseIP(m.host).IsLoopback() {
		auth = mail.SMTPAuthPlainNoEnc
		m.options = append(m.options, mail.WithTLSPolicy(mail.NoTLS))
	}
	if u.Port() != "" {
		port, _ = strconv.Atoi(u.Port()) // the library checks its range
	}
	m.options = append(m.options, mail.WithPort(port))
	if server.Tokens != nil {
		auth = mail.SMTPAuthXOAUTH2
	}
	if server.User != "" {
		m.options = append(m.options, mail.WithSMTPAuth(auth), mail.WithUsername(server.User), mail.WithPassword(server.Password))
	}
	_, err = mail.NewClient(m.host, m.options...)
	return m, err
}

func (m *Mailer) dial(ctx context.Context) (*mail.Client, error) {
	options, token := m.options, ""
	if m.server.Tokens != nil {
		issued, err := m.server.Tokens.Token()
		if err != nil {
			return nil, explainSignIn(err)
		}
		token = issued.AccessToken
		options = append(slices.Clone(options), mail.WithPassword(token))
	}
	client, err := mail.NewClient(m.host, options...)
	if err == nil {
		err = client.DialWithContext(ctx)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, fmt.Errorf("%w; check the mail server's address, the user, and the password or token", m.explain(err, token))
	}
	return client, nil
}

// explain names the server, and takes out the password and one more secret, such as the reader's address.
func (m *Mailer) explain(err error, other string) error {
	text := err.Error()
	if refusal, ok := errors.AsType[*mail.SendError](err); ok {
		text, _, _ = strings.Cut(refusal.Error(), ", affected ")
	}
	for _, secret := range []string{m.server.Password, other, strings.ToLower(other)} {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "…")
		}
	}
	return fmt.Errorf("%s: %s", m.host, words.Line(text, 300))
}

func (m *Mailer) message(to, subject, text string) (*mail.Msg, error) {
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if err := errors.Join(message.From(m.server.From), message.To(to)); err != nil {
		return nil, m.explain(err, to)
	}
	message.Subject(words.Line(subject, 150))
	message.SetGenHeader("Auto-Submitted", "auto-generated") // asks for no out-of-office replies
	message.SetBodyString(mail.TypeTextPlain, text)
	return message, nil
}

// SendConfirmation sends the link with which a reader confirms their address. The site's title may be "".
func (m *Mailer) SendConfirmation(ctx context.Context, title, to, link string) error {
	what := "the weekly e-mail"
	if title != "" {
		what += " of " + words.Line(title, 100)
	}
	message, err := m.message(to, "Confirm that you want "+what, "Someone asked for "+what+" to be sent to this address.\n\n"+
		"If it was you, open this link and press Subscribe:\n"+link+"\n\n"+
		"If it was not, do nothing. You will not be subscribed, and the request is forgotten in a week.\n")
	if err != nil {
		return err
	}
	client, err := m.dial(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	if err := client.Send(message); err != nil && !message.IsDelivered() {
		return m.explain(err, to)
	}
	return nil
}
