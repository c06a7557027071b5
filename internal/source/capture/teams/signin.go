package teams

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/reactions/reactions/internal/base/httpretry"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/source/capture"
)

const (
	graph = "https://graph.microsoft.com"
	login = "https://login.microsoftonline.com"
)

// A signIn holds the token. The library's own cache cannot be told that one was refused.
type signIn struct {
	ready       string
	credentials clientcredentials.Config
	http        *http.Client

	mu      sync.Mutex
	current *oauth2.Token
}

func newSignIn(options Options, client *http.Client) *signIn {
	// A national cloud has both hosts of its own, and its tokens are for its own Graph.
	resource := graph
	if api, err := url.Parse(options.APIURL); err == nil && api.Scheme == "https" && options.LoginURL != "" {
		resource = "https://" + api.Host
	}
	return &signIn{ready: strings.TrimPrefix(options.Token, "Bearer "), http: client, credentials: clientcredentials.Config{
		ClientID: options.ClientID, ClientSecret: options.ClientSecret, AuthStyle: oauth2.AuthStyleInParams,
		TokenURL: strings.TrimSuffix(cmp.Or(options.LoginURL, login), "/") + "/" + url.PathEscape(options.Tenant) + "/oauth2/v2.0/token",
		Scopes:   []string{resource + "/.default"},
	}}
}

// token returns a token other than the one that was refused, which is "" for none.
func (s *signIn) token(ctx context.Context, refused string) (string, error) {
	switch {
	case s.ready != "" && refused != "":
		return "", capture.Fatalf("Graph refused TEAMS_TOKEN; a token lasts about an hour, so get a new one, " +
			"or give the app's credentials in its place")
	case s.ready != "":
		return s.ready, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.current.Valid() || s.current.AccessToken == refused {
		token, err := s.credentials.Token(context.WithValue(ctx, oauth2.HTTPClient, s.http))
		if err != nil {
			return "", explainSignIn(err)
		}
		s.current = token
	}
	return s.current.AccessToken, nil
}

func explainSignIn(err error) error {
	reply, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok {
		return fmt.Errorf("cannot sign in: %w", err)
	}
	if reply.Response.StatusCode == http.StatusTooManyRequests {
		return capture.WaitError(httpretry.AskedWait(reply.Response))
	}
	if reply.Response.StatusCode >= http.StatusInternalServerError {
		return fmt.Errorf("cannot sign in: the service answered %s", reply.Response.Status)
	}
	return capture.Fatalf("Microsoft refused to sign the app in (%s); check TEAMS_TENANT_ID and TEAMS_CLIENT_ID, and that "+
		"TEAMS_CLIENT_SECRET is the value of a secret that has not expired",
		words.Line(cmp.Or(reply.ErrorDescription, reply.ErrorCode, reply.Response.Status), 200))
}
