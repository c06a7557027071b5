package scaffold

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/source/reponame"
)

// ChooserPath is where GitHub reads the links of a repository's issue chooser.
const ChooserPath = ".github/ISSUE_TEMPLATE/config.yml"

// pagesAddress returns where GitHub Pages serves the working folder's repository, or "" if that is unknown.
func pagesAddress(ctx context.Context) string {
	host, name, _ := reponame.Parse(ask(ctx, "git", "remote", "get-url", "origin"))
	owner, repo, isRepo := strings.Cut(name, "/")
	domain := strings.ToLower(owner) + ".github.io"
	switch {
	case !isRepo || host != "github.com":
		return ""
	case strings.EqualFold(repo, domain):
		return "https://" + domain + "/"
	}
	return "https://" + domain + "/" + repo + "/"
}

// addSearchLink never changes a chooser that is there, even with Force, since the project wrote it.
func (p *Plan) addSearchLink() error {
	if !p.SearchLink {
		return nil
	}
	site := cmp.Or(p.Settings.BaseURL, p.pages)
	if site == "" {
		return errors.New("--search-link needs the site's address, and this folder has no origin on github.com. Nothing was written.\n" +
			"Run it in the repository's clone, or set base_url in the settings")
	}
	link := fmt.Sprintf("  - name: Search before you file\n    url: %q\n"+
		"    about: See whether it has been asked for or has shipped, and vote.\n",
		weburl.Under(site, "search.html"))
	for _, path := range []string{ChooserPath, strings.TrimSuffix(ChooserPath, "yml") + "yaml"} {
		if exists(path) {
			p.Done = append(p.Done, "Kept "+path+". To link to the search, add this under its contact_links:\n"+strings.TrimSuffix(link, "\n"))
			return nil
		}
	}
	p.add(ChooserPath, []byte("contact_links:\n"+link), "Wrote "+ChooserPath+", which links to the search. Commit it with the rest.")
	return nil
}
