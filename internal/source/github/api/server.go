// Package api speaks to GitHub through githubv4 and go-github. Both clients run
// over one transport, which holds the token, waits out rate limits and sees the
// faults that the libraries hide.
package api

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// PublicHost is where public repositories live.
const PublicHost = "github.com"

// A Server is one installation of GitHub.
type Server struct {
	// Host is where its repositories live. An API on loopback is taken for a
	// proxy of the host that would otherwise be used.
	Host    string
	rest    *url.URL // ends in a slash
	graphQL string
}

// Locate returns the server at apiURL, or else at GH_HOST, or else github.com.
func Locate(apiURL string, getenv func(string) string) (Server, error) {
	host := strings.ToLower(cmp.Or(getenv("GH_HOST"), PublicHost))
	host = strings.TrimSuffix(strings.TrimPrefix(host, "https://"), "/")
	if strings.HasSuffix(host, "."+PublicHost) {
		host = PublicHost // as gh takes it
	}
	origin := "--api-url"
	if apiURL == "" {
		origin = "GH_HOST"
		apiURL = "https://" + host + "/api/v3"
		if isCloud(host) {
			apiURL = "https://api." + host
		}
	}
	u, err := url.Parse(strings.TrimRight(apiURL, "/"))
	switch {
	case err != nil || u.Hostname() == "" || (u.Scheme != "https" && u.Scheme != "http"):
		return Server{}, fmt.Errorf("%s does not name a server; "+
			"examples are GH_HOST=git.example.com and --api-url https://git.example.com/api/v3", origin)
	case strings.HasSuffix(u.Host, ":"):
		return Server{}, fmt.Errorf("%s has no port after its colon; give the port, or leave the colon out", origin)
	case u.User != nil || u.RawQuery != "":
		return Server{}, fmt.Errorf("%s holds a password or a query; "+
			"give the address alone, and put the token in GH_TOKEN or GH_ENTERPRISE_TOKEN", origin)
	case u.Scheme == "http" && !isLoopback(u):
		return Server{}, fmt.Errorf("%s would send the token to %s unencrypted; use https", origin, u.Host)
	}
	u.Host = strings.ToLower(u.Host)
	if !isLoopback(u) {
		host = u.Host
		if site := strings.TrimPrefix(host, "api."); isCloud(site) {
			host = site
		}
	}
	graphQL := u.String() + "/graphql"
	if strings.HasSuffix(u.Path, "/api/v3") {
		graphQL = strings.TrimSuffix(u.String(), "v3") + "graphql"
	}
	u.Path += "/"
	return Server{Host: host, rest: u, graphQL: graphQL}, nil
}

func isCloud(host string) bool { return host == PublicHost || strings.HasSuffix(host, ".ghe.com") }

func isLoopback(u *url.URL) bool {
	return u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback()
}

// CacheName names the folder for this server's replies.
func (s Server) CacheName() string {
	if isLoopback(s.rest) {
		return "localhost"
	}
	return strings.ReplaceAll(s.Host, ":", "_")
}

// A Token is a secret and the place that it came from.
type Token struct{ secret, origin string }

// FindToken looks where gh does: in the variables for this kind of server, and
// then in gh's own store.
func (s Server) FindToken(ctx context.Context, getenv func(string) string) (Token, error) {
	names := s.tokenVariables(getenv)
	for _, name := range names {
		if secret := strings.TrimSpace(getenv(name)); secret != "" {
			return newToken(secret, name)
		}
	}
	// A stored login is for its own host, and not for whatever listens locally.
	host := s.Host
	if isLoopback(s.rest) {
		host = s.rest.Host
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	out, err := exec.CommandContext(ctx, cmp.Or(getenv("GH_PATH"), "gh"), "auth", "token", "--hostname", host).Output()
	if secret := strings.TrimSpace(string(out)); err == nil && secret != "" {
		return newToken(secret, "'gh auth token'")
	}
	return Token{}, fmt.Errorf("no token for %s, whose GraphQL API needs one even for public repositories; "+
		"set %s, or run 'gh auth login'", host, names[0])
}

func newToken(secret, origin string) (Token, error) {
	if strings.ContainsFunc(secret, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return Token{}, fmt.Errorf("the token from %s holds a space or an odd character; copy it again", origin)
	}
	return Token{secret, origin}, nil
}

func (s Server) tokenVariables(getenv func(string) string) []string {
	cloud := []string{"GH_TOKEN", "GITHUB_TOKEN"}
	enterprise := []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
	local := isLoopback(s.rest)
	switch {
	case local && !strings.HasSuffix(s.rest.Path, "/api/v3/"):
		return slices.Concat(cloud, enterprise)
	case !local && isCloud(s.Host):
		return cloud
	case local, strings.EqualFold(getenv("GITHUB_SERVER_URL"), "https://"+s.Host):
		// In a workflow on an Enterprise server, GITHUB_TOKEN is that server's.
		return slices.Concat(enterprise, cloud)
	}
	return enterprise
}

// IsEnterprise reports whether s is an Enterprise Server, which may be older than github.com.
func (s Server) IsEnterprise() bool { return strings.HasSuffix(s.rest.Path, "/api/v3/") }
