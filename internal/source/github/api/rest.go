package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v62/github"

	"github.com/reactions/reactions/internal/source/reponame"
)

// A Repo is a repository under its present name.
type Repo struct {
	Name        string // owner/repo
	ID          string // which a rename leaves alone
	Created     time.Time
	Private     bool
	Archived    bool
	Discussions bool
	// MembersHidden says that the token may be shown the private members of the
	// owning organisation as outsiders.
	MembersHidden bool
}

func (c *Client) newRepo(r *github.Repository) (Repo, error) {
	if !reponame.IsRepo(r.GetFullName()) {
		return Repo{}, errors.New("the server's reply does not describe a repository; check --api-url")
	}
	insider := r.GetPermissions()["push"] && c.transport.Token.seesMembers()
	repo := Repo{
		Name:          r.GetFullName(),
		Created:       r.GetCreatedAt().Time,
		Private:       r.Private == nil || *r.Private || r.GetVisibility() == "internal",
		Archived:      r.GetArchived(),
		Discussions:   r.HasDiscussions == nil || *r.HasDiscussions,
		MembersHidden: r.GetOwner().GetType() == "Organization" && !insider,
	}
	if r.ID != nil {
		repo.ID = strconv.FormatInt(*r.ID, 10)
	}
	return repo, nil
}

// seesMembers reports whether the token of someone who can push is also shown
// the private members of their organisation. An app's, as in GitHub Actions, and
// a fine-grained one need a permission that they seldom have.
func (t Token) seesMembers() bool {
	return !strings.HasPrefix(t.secret, "ghs_") && !strings.HasPrefix(t.secret, "github_pat_")
}

// RepoByID looks up a repository, whatever it is called now.
func (c *Client) RepoByID(ctx context.Context, id string) (Repo, error) {
	number, err := strconv.ParseInt(id, 10, 64)
	if err != nil {
		return Repo{}, ErrNotFound
	}
	r, _, err := c.rest.Repositories.GetByID(ctx, number)
	if err != nil {
		return Repo{}, c.explainREST(err)
	}
	return c.newRepo(r)
}

// Repo looks up owner/repo, following renames.
func (c *Client) Repo(ctx context.Context, name string) (Repo, error) {
	owner, repo, _ := strings.Cut(name, "/")
	r, _, err := c.rest.Repositories.Get(ctx, owner, repo)
	if err != nil {
		return Repo{}, c.explainREST(err)
	}
	return c.newRepo(r)
}

// Repos lists the repositories of an organisation or user, without the forks
// that have neither issues nor discussions of their own.
func (c *Client) Repos(ctx context.Context, owner string) ([]Repo, error) {
	repos, err := c.listRepos(func(page github.ListOptions) ([]*github.Repository, *github.Response, error) {
		return c.rest.Repositories.ListByOrg(ctx, owner, &github.RepositoryListByOrgOptions{Sort: "full_name", ListOptions: page})
	})
	if !errors.Is(err, ErrNotFound) {
		return repos, err
	}
	return c.listRepos(func(page github.ListOptions) ([]*github.Repository, *github.Response, error) {
		return c.rest.Repositories.ListByUser(ctx, owner, &github.RepositoryListByUserOptions{Sort: "full_name", ListOptions: page})
	})
}

func (c *Client) listRepos(list func(github.ListOptions) ([]*github.Repository, *github.Response, error)) ([]Repo, error) {
	var repos []Repo
	for page := 1; page != 0; {
		listed, response, err := list(github.ListOptions{Page: page, PerPage: 100})
		if err != nil {
			return nil, c.explainREST(err)
		}
		for _, r := range listed {
			if r.GetFork() && !r.GetHasIssues() && !r.GetHasDiscussions() {
				continue
			}
			repo, err := c.newRepo(r)
			if err != nil {
				return nil, err
			}
			repos = append(repos, repo)
		}
		page = response.NextPage
	}
	return repos, nil
}

// A Place is where a thread lives.
type Place struct {
	Repo   string
	Number int
}

var threadURLPattern = regexp.MustCompile(`/([^/]+/[^/]+)/(?:issues|pull|discussions)/(\d+)$`)

// PlaceOf reads a thread's permalink.
func PlaceOf(url string) (Place, bool) {
	parts := threadURLPattern.FindStringSubmatch(url)
	if parts == nil || !reponame.IsRepo(parts[1]) {
		return Place{}, false
	}
	number, err := strconv.Atoi(parts[2])
	return Place{parts[1], number}, err == nil
}

// ErrDeleted is an issue that GitHub says was deleted.
var ErrDeleted = errors.New("deleted")

// Trace returns where an issue is now. GraphQL cannot tell a transferred issue
// from a deleted one, but REST redirects the first and says so of the second.
func (c *Client) Trace(ctx context.Context, from Place) (Place, error) {
	owner, repo, _ := strings.Cut(from.Repo, "/")
	issue, _, err := c.rest.Issues.Get(ctx, owner, repo, from.Number)
	if err != nil {
		return Place{}, c.explainREST(err)
	}
	if to, ok := PlaceOf(issue.GetHTMLURL()); ok {
		return to, nil
	}
	return Place{}, errNoData
}

// CheckQuota learns, at no cost, whether the token's points are spent already,
// so that the first query waits and is not refused. A server without limits
// has nothing to tell.
func (c *Client) CheckQuota(ctx context.Context) {
	limits, _, err := c.rest.RateLimit.Get(ctx)
	if quota := limits.GetGraphQL(); err == nil && quota != nil {
		c.transport.cost.PointsLeft = quota.Remaining
		if quota.Limit > 0 && quota.Remaining == 0 {
			c.transport.spentUntil[true] = quota.Reset.Time
		}
	}
}

func (c *Client) explainREST(err error) error {
	refusal, ok := errors.AsType[*github.ErrorResponse](err)
	if !ok {
		return unwrapURL(err)
	}
	// 410 also means that issues are switched off, or an API version retired.
	switch status := refusal.Response.StatusCode; {
	case status == http.StatusGone && strings.Contains(refusal.Message, "deleted"):
		return ErrDeleted
	case status == http.StatusGone, status == http.StatusNotFound:
		return ErrNotFound
	default:
		return fmt.Errorf("%w: HTTP %d %s", ErrForbidden, status, c.transport.quote(refusal.Message))
	}
}
