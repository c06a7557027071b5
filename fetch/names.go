package fetch

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/reactions/reactions/fetch/internal/api"
	"github.com/reactions/reactions/internal/words"
)

// parseNames returns the owners and repositories that the options name.
func (r *run) parseNames() ([]string, error) {
	texts := r.Repos
	if len(texts) == 0 {
		texts = r.DefaultRepos
	}
	var names []string
	for _, text := range texts {
		host, name := splitName(strings.TrimSpace(text))
		switch {
		case !api.ValidName(name):
			return nil, optionsErrorf("%q is not a repository; write owner/repo, an owner, or the address of either", withoutPassword(text))
		case host != "" && host != r.server.Host && host != strings.Split(r.server.Host, ":")[0]:
			// A name can come from a settings file that someone else wrote, so it
			// does not get to say where a token goes.
			return nil, optionsErrorf("%s is on %s, but this fetch is from %s; if that is a GitHub server, set GH_HOST=%s",
				name, host, r.server.Host, host)
		}
		names = append(names, name)
	}
	return names, nil
}

// splitName reads owner, owner/repo, or any address of a page or clone of them.
func splitName(text string) (host, name string) {
	path := text
	if rest, ok := strings.CutPrefix(text, "git@"); ok {
		host, path, _ = strings.Cut(rest, ":")
	} else if first, _, nested := strings.Cut(text, "/"); nested && strings.ContainsAny(first, ".:") {
		if !strings.Contains(text, "://") {
			text = "https://" + text
		}
		u, err := url.Parse(text)
		if err != nil {
			return "", ""
		}
		host, path = u.Hostname(), u.Path
	}
	parts := strings.Split(strings.Trim(path, "/"), "/")
	if host != "" {
		if parts[0] == "orgs" && len(parts) > 1 {
			parts = parts[1:2]
		}
		parts = parts[:min(len(parts), 2)]
	}
	return strings.TrimPrefix(strings.ToLower(host), "www."), strings.TrimSuffix(strings.Join(parts, "/"), ".git")
}

func withoutPassword(text string) string {
	if scheme, rest, ok := strings.Cut(text, "://"); ok {
		text = scheme + "://" + rest[strings.LastIndex(rest, "@")+1:]
	}
	return words.Line(text, 100)
}

func isOwner(name string) bool { return !strings.Contains(name, "/") }

// hostOf reads a frame's host, which is empty for the public one.
func hostOf(frameHost string) string { return cmp.Or(strings.ToLower(frameHost), api.PublicHost) }
