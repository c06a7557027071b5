package mirror

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/reactions/reactions/internal/base/httpretry"

	"maunium.net/go/mautrix"
	"maunium.net/go/mautrix/event"
	"maunium.net/go/mautrix/id"
)

type homeserver struct {
	*Options
	http    *http.Client
	account id.UserID // "" until it has been asked for
	ghosts  bool      // the token is an application service's
}

func newHomeserver(options *Options) (*homeserver, error) {
	if _, err := mautrix.ParseAndNormalizeBaseURL(options.Homeserver); err != nil {
		return nil, fmt.Errorf("the homeserver's address: %w", err)
	}
	policy := httpretry.Policy{
		Scope: httpretry.RateLimits, Retries: 6, FirstWait: 8 * options.Tick, MaxWait: 5 * time.Minute, Timeout: 30 * time.Second,
	}
	return &homeserver{Options: options, http: policy.Client()}, nil
}

// as returns a client for the account or one of its ghosts, or for "" one that names neither.
func (h *homeserver) as(user id.UserID) *mautrix.Client {
	client, _ := mautrix.NewClient(h.Homeserver, user, h.Token) // the address has been checked
	client.Client = h.http
	client.SetAppServiceUserID = h.ghosts && user != ""
	return client
}

func (h *homeserver) bot() *mautrix.Client { return h.as(h.account) }

// checked sorts out the outcomes that any request may have.
func checked[T any](reply *T, err error) (*T, error) {
	if err == nil && reply == nil {
		return nil, errors.New("the homeserver's reply is empty; check that its address is that of a Matrix server")
	}
	return reply, check(err)
}

// check is [checked] for a request with no reply.
func check(err error) error {
	if statusOf(err) == http.StatusUnauthorized {
		return fatalf("the homeserver refused MATRIX_TOKEN (%w); give a current access token, or the as_token of a "+
			"registration that the homeserver has loaded", err)
	}
	return err
}

// askedWait returns the wait of a rate limit that has outlasted the client's patience, or 0.
func askedWait(err error) time.Duration {
	failure, _ := errors.AsType[mautrix.HTTPError](err)
	return httpretry.AskedWait(failure.Response)
}

// statusOf returns the HTTP status of a failure, or 0 if no whole reply came.
func statusOf(err error) int {
	if failure, ok := errors.AsType[mautrix.HTTPError](err); ok && failure.Response != nil && failure.Response.StatusCode != http.StatusOK {
		return failure.Response.StatusCode
	}
	return 0
}

// isRefusal reports whether a request is sure to have had no effect, and would fail again.
func isRefusal(err error) bool {
	status := statusOf(err)
	return status != 0 && status < http.StatusInternalServerError && !isFatal(err) &&
		status != http.StatusRequestTimeout && status != http.StatusTooManyRequests
}

// identify finds out whose the token is.
func (h *homeserver) identify(ctx context.Context) error {
	if h.account != "" {
		return nil
	}
	who, err := checked(h.as("").Whoami(ctx))
	if isRefusal(err) || err == nil && who.UserID == "" {
		return fatalf("%s does not answer as a homeserver; give the base URL of its client API (%v)", h.Homeserver, err)
	} else if err != nil {
		return err
	}
	account := who.UserID
	// An application service has no device, or on Dendrite one with its own name. Only it can register this way.
	if who.DeviceID == "" || string(who.DeviceID) == account.Localpart() {
		err := h.register(ctx, account)
		status := statusOf(err)
		if err != nil && (status == 0 || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError) {
			return err
		}
		h.ghosts = err == nil || errors.Is(err, mautrix.MExclusive)
	}
	if h.account = account; !h.ghosts {
		h.Log.Warn("the token is a plain account's, so each emoji is sent once and its count will read as one; "+
			"true counts and times need an application service (docs/mirror.md)", "account", account)
	}
	return nil
}

func (h *homeserver) register(ctx context.Context, user id.UserID) error {
	request := mautrix.ReqRegister[any]{Username: user.Localpart(), Type: mautrix.AuthTypeAppservice, InhibitLogin: true}
	client := h.as("")
	// The library's Register takes a refusal for the start of a login.
	_, err := client.MakeRequest(ctx, http.MethodPost, client.BuildClientURL("v3", "register"), request, nil)
	if errors.Is(err, mautrix.MUserInUse) {
		return nil
	}
	return check(err)
}

// readBack visits a room's events from the newest, until visit returns false. It
// asks for no filter, since Dendrite ends the history at a page that one empties.
func (h *homeserver) readBack(ctx context.Context, room id.RoomID, visit func(*event.Event) (goOn bool)) error {
	for from := ""; ; {
		page, err := checked(h.bot().Messages(ctx, room, from, "", mautrix.DirectionBackward, nil, 100))
		if err != nil {
			return err
		}
		for _, e := range page.Chunk {
			if e != nil && !visit(e) {
				return nil
			}
		}
		if page.End == "" || page.End == from {
			return nil
		}
		from = page.End
	}
}
