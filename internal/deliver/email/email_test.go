package email

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"database/sql"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wneessen/go-mail"

	"github.com/reactions/reactions/internal/report/digest"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/mailpit"
	"github.com/reactions/reactions/internal/web/feedback"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newMailer(t *testing.T, server Server) *Mailer {
	server.From = "Reactions <digest@example.org>"
	m, err := New(server)
	must(t, err)
	return m
}

// newMailing goes to the subscribers of the version 1 fixture, a, b and c at example.org, and to any others.
func newMailing(t *testing.T, others ...string) Mailing {
	content, err := os.ReadFile("../../web/feedback/testdata/v1.db")
	must(t, err)
	path := filepath.Join(t.TempDir(), "feedback.db")
	testkit.WriteFile(t, path, string(content))
	db, err := sql.Open("sqlite", path)
	must(t, err)
	for _, address := range others {
		_, err := db.Exec(`INSERT INTO feedback_subscribers VALUES (?, hex(randomblob(8)), 1, 1)`, address)
		must(t, err)
	}
	must(t, db.Close())
	list, err := feedback.OpenList(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { _ = list.Close() })
	const hostile = "<img src=x>\r\nBcc: thief@example.org\n.\n"
	return Mailing{
		List: list, Collector: "https://say.example.org", Now: time.Now,
		Issue: feedback.Issue{AsOf: time.Date(2026, 3, 9, 0, 0, 0, 0, time.UTC)},
		Digest: digest.Digest{Title: "Café " + hostile, Headline: hostile, Notice: "This data is simulated.", Sections: []digest.Section{{
			Title: "Surges", Total: 7, MoreURL: "https://example.org/more",
			Items: []digest.Item{{Title: hostile, Room: hostile, Reason: hostile, URL: "https://example.org/1"}},
		}}},
	}
}

func expectOutcome(t *testing.T, m *Mailer, mailing Mailing, want string) Outcome {
	t.Helper()
	o, err := m.SendDigest(t.Context(), mailing)
	must(t, err)
	got := fmt.Sprintf("sent %d, had %d, outside %d, refused %d, unsure %d", o.Sent, o.Had, o.Outside, len(o.Refused), len(o.Unsure))
	if got != want {
		t.Fatalf("%s, want %s: %+v", got, want, o)
	}
	return o
}

func TestARerunSendsOnlyWhatWasRefused(t *testing.T) {
	t.Parallel()
	server := mailpit.Start(t, "--enable-chaos", "--smtp-allowed-recipients", "^[abc]@")
	m, mailing := newMailer(t, Server{URL: "smtp://" + server.SMTP}), newMailing(t, "gone@example.org", "a@example.net")
	mailing.Domains = []string{"Example.org"}
	server.SetChaos(`{"Sender": {"ErrorCode": 451, "Probability": 100}}`)
	expectOutcome(t, m, mailing, "sent 0, had 0, outside 1, refused 4, unsure 0")
	server.SetChaos(`{"Sender": {"ErrorCode": 451, "Probability": 0}}`)
	expectOutcome(t, m, mailing, "sent 3, had 0, outside 1, refused 0, unsure 0")
	bounced := expectOutcome(t, m, mailing, "sent 0, had 3, outside 1, refused 0, unsure 0").Bounced
	if len(bounced) != 1 || bounced[0].To.Address != "gone@example.org" {
		t.Errorf("bounced: %v", bounced)
	}
	messages := server.Messages()
	if len(messages) != 3 {
		t.Fatalf("%d messages, want 3", len(messages))
	}
	for _, got := range messages {
		switch {
		case len(got.To) != 1 || got.Headers["Bcc"] != nil || !strings.HasPrefix(got.Subject, "(Simulated) Café <img src=x> Bcc"):
			t.Errorf("headers = %v", got.Headers)
		case strings.Contains(got.HTML, "<img") || strings.Contains(got.Text, "\nBcc"):
			t.Errorf("other people's text did not stay text:\n%s\n%s", got.Text, got.HTML)
		case !strings.Contains(got.HTML, "… and 6 more") || !strings.Contains(got.Text, "… and 6 more: https://example.org/more"):
			t.Errorf("the cut list does not say so:\n%s\n%s", got.Text, got.HTML)
		}
	}
}

// serve runs a mail server that gives the reply for the first prefix that a line has, and else agrees.
// With no reply for ".", it takes a whole message and never says whether it kept it.
func serve(t *testing.T, replies ...string) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	replies = append(replies, "DATA", "354 go on", "QUIT", "221 bye", ".", "", "", "250 ok")
	go func() {
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			fmt.Fprint(connection, "220 ready\r\n")
			reply := ""
			for lines := bufio.NewScanner(connection); lines.Scan(); {
				if strings.HasPrefix(reply, "354") && lines.Text() != "." {
					continue
				}
				for pair := range slices.Chunk(replies, 2) {
					if reply = pair[1]; strings.HasPrefix(lines.Text(), pair[0]) {
						break
					}
				}
				if reply == "" || lines.Text() == "*" { // which gives up a sign-in
					break
				}
				fmt.Fprint(connection, reply, "\r\n")
			}
			_ = connection.Close()
		}
	}()
	return listener
}

func TestOnlyADeadAddressIsNoFailure(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ line, reply, want string }{
		{"RCPT TO:<a@", "550 5.1.1 no such user", "sent 2, had 0, outside 0, refused 0, unsure 0"},
		{"RCPT TO:<a@", "450 4.2.1 try later", "sent 2, had 0, outside 0, refused 1, unsure 0"},
		{"RCPT TO:<a@", "550 5.7.1 unable to relay", "sent 2, had 0, outside 0, refused 1, unsure 0"},
		{"RCPT", "550 no", "sent 0, had 0, outside 0, refused 3, unsure 0"},
	} {
		server := serve(t, c.line, c.reply, ".", "250 kept")
		expectOutcome(t, newMailer(t, Server{URL: "smtp://" + server.Addr().String()}), newMailing(t), c.want)
	}
}

func TestEachPartOfAWeekIsAnIssueOfItsOwn(t *testing.T) {
	t.Parallel()
	m, mailing := newMailer(t, Server{URL: "smtp://" + serve(t, ".", "250 kept").Addr().String()}), newMailing(t)
	for _, want := range []string{"sent 3, had 0", "sent 0, had 3"} {
		for _, mailing.Issue.Part = range []string{"label=a", "", "label=b", "label=a room=r"} {
			expectOutcome(t, m, mailing, want+", outside 0, refused 0, unsure 0")
		}
		mailing.Issue.AsOf = mailing.Issue.AsOf.AddDate(0, 0, -1) // in the ISO week before
	}
}

func TestXOAUTH2(t *testing.T) {
	t.Parallel()
	login := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if r.PostFormValue("client_secret") != "app-secret" || r.PostFormValue("scope") != "https://outlook.office365.com/.default" {
			w.WriteHeader(http.StatusUnauthorized)
			fmt.Fprintf(w, `{"error":"invalid_client","error_description":%q}`, r.PostFormValue("client_secret"))
			return
		}
		fmt.Fprint(w, `{"token_type":"Bearer","expires_in":3599,"access_token":"the-token"}`)
	}))
	defer login.Close()
	proof := base64.StdEncoding.EncodeToString([]byte("user=me@example.org\x01auth=Bearer the-token\x01\x01"))
	server := serve(t, "EHLO", "250-hello\r\n250 AUTH LOGIN XOAUTH2", "AUTH XOAUTH2 "+proof, "235 in", "AUTH", "535 no", ".", "250 kept")
	send := func(user, secret string) string {
		tokens := App{TokenURL: login.URL, ClientID: "app", ClientSecret: secret}.Tokens()
		m := newMailer(t, Server{URL: "smtp://" + server.Addr().String(), User: user, Tokens: tokens})
		return fmt.Sprint(m.SendConfirmation(t.Context(), "", "a@example.org", "https://say.example.org/confirm"))
	}
	for got, want := range map[string]string{
		send("me@example.org", "app-secret"): "<nil>", send("you@example.org", "app-secret"): "535",
		send("me@example.org", "old-secret"): "invalid_client",
	} {
		if !strings.Contains(got, want) || strings.Contains(got, "-secret") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestACopyThatMayHaveLeftIsNeverRepeated(t *testing.T) {
	t.Parallel()
	listener := serve(t)
	m, mailing := newMailer(t, Server{URL: "smtp://" + listener.Addr().String()}), newMailing(t)
	expectOutcome(t, m, mailing, "sent 0, had 0, outside 0, refused 0, unsure 3")
	expectOutcome(t, m, mailing, "sent 0, had 3, outside 0, refused 0, unsure 0")

	must(t, listener.Close())
	mailing.Issue.AsOf = mailing.Issue.AsOf.AddDate(0, 0, 7)
	_, err := m.SendDigest(t.Context(), mailing)
	if due, _, _ := mailing.List.Due(t.Context(), mailing.Issue); err == nil || len(due) != 3 {
		t.Errorf("with the server down: %v, and %d still due", err, len(due))
	}
}

func TestARemoteServerNeedsTLS(t *testing.T) {
	t.Parallel()
	lender := httptest.NewTLSServer(nil) // of a certificate for example.com
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	must(t, err)
	dir, roots := t.TempDir(), x509.NewCertPool()
	roots.AddCert(lender.Certificate())
	file := func(name string, content []byte) string {
		testkit.WriteFile(t, filepath.Join(dir, name), string(content))
		return filepath.Join(dir, name)
	}
	secure := mailpit.Start(t, "--smtp-require-starttls", "--smtp-auth-file", file("users", []byte("me:open-sesame\n")),
		"--smtp-tls-key", file("key", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
		"--smtp-tls-cert", file("cert", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})))
	plain := mailpit.Start(t, "--smtp-auth-accept-any", "--smtp-auth-allow-insecure")
	send := func(to *mailpit.Server, password string) error {
		m := newMailer(t, Server{URL: "smtp://example.com", User: "me", Password: password})
		m.options = append(m.options, mail.WithTLSConfig(&tls.Config{ServerName: "example.com", RootCAs: roots}),
			mail.WithDialContextFunc(func(context.Context, string, string) (net.Conn, error) { return net.Dial("tcp", to.SMTP) }))
		return m.SendConfirmation(t.Context(), "", "a@example.org", "https://say.example.org/confirm")
	}
	must(t, send(secure, "open-sesame"))
	if send(secure, "a-guess") == nil || send(plain, "open-sesame") == nil || len(secure.Messages()) != 1 || len(plain.Messages()) != 0 {
		t.Error("mail left with a wrong password, or without TLS")
	}
	local := newMailer(t, Server{URL: "smtp://" + plain.SMTP, User: "me", Password: "open-sesame"})
	must(t, local.SendConfirmation(t.Context(), "", "a@example.org", "https://say.example.org/confirm"))
}

func TestBadAddressesAreNotQuoted(t *testing.T) {
	for _, address := range []string{"secret", "https://secret", "smtp://me:secret@host", "smtp://me:secret/@host", "smtp://secret:99999"} {
		if _, err := New(Server{URL: address}); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: %v", address, err)
		}
	}
}
