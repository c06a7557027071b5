package email

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/reactions/reactions/internal/base/httpretry"
	"github.com/reactions/reactions/internal/base/words"
)

// An App holds the credentials with which a mail service issues tokens.
type App struct {
	TokenURL, ClientID, ClientSecret string
	Scope                            string // "" for Exchange Online's
}

// Tokens returns a source that renews its token, since a collector runs for longer than one lasts.
func (a App) Tokens() oauth2.TokenSource {
	policy := httpretry.Policy{
		Scope: httpretry.ServerErrors, Retries: 2, FirstWait: time.Second, MaxWait: 10 * time.Second, Timeout: 20 * time.Second,
	}
	config := clientcredentials.Config{
		TokenURL: a.TokenURL, ClientID: a.ClientID, ClientSecret: a.ClientSecret, AuthStyle: oauth2.AuthStyleInParams,
		Scopes: []string{cmp.Or(a.Scope, "https://outlook.office365.com/.default")},
	}
	return config.TokenSource(context.WithValue(context.Background(), oauth2.HTTPClient, policy.Client()))
}

// explainSignIn leaves out the reply's body, which could quote the secret.
func explainSignIn(err error) error {
	reply, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok {
		return fmt.Errorf("cannot get a token for the mail server: %w", err)
	}
	return fmt.Errorf("the app got no token for the mail server (%s); check its token URL and id, and that its secret has not expired",
		words.Line(cmp.Or(reply.ErrorCode, reply.Response.Status), 100))
}
