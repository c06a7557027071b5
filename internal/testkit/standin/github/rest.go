package github

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// serveREST serves repositories, single issues and the quota. Owners
// whose names end in "-org" are organisations, and the rest are users.
func (s *Server) serveREST(w http.ResponseWriter, r *http.Request) {
	path, enterprise := strings.CutPrefix(r.URL.Path, "/api/v3")
	base := s.URL
	if enterprise {
		base += "/api/v3"
	}
	switch parts := strings.Split(strings.Trim(path, "/"), "/"); {
	case path == "/rate_limit" && s.quota.limit > 0:
		points := fields{"limit": s.quota.limit, "remaining": s.quota.remaining(), "reset": s.quota.reset.Unix()}
		writeJSON(w, http.StatusOK, fields{"resources": fields{"graphql": points}})
	case len(parts) == 3 && parts[2] == "repos" && (parts[0] == "users" || (parts[0] == "orgs" && s.isOrganisation(parts[1]))):
		s.serveRepos(w, r, parts[1])
	case len(parts) >= 3 && parts[0] == "repos":
		name := parts[1] + "/" + parts[2]
		if found := s.repoNamed(name); found != nil && !strings.EqualFold(found.ID, name) {
			redirect(w, base, found, parts[3:]...)
		} else {
			s.serveRepo(w, base, found, parts[3:])
		}
	case len(parts) >= 2 && parts[0] == "repositories":
		id, _ := strconv.Atoi(parts[1])
		s.serveRepo(w, base, s.index.repoWithID(id), parts[2:])
	default:
		writeNotFound(w)
	}
}

func writeNotFound(w http.ResponseWriter) {
	writeJSON(w, http.StatusNotFound, fields{"message": "Not Found"})
}

func (s *Server) isOrganisation(owner string) bool {
	return s.membersHidden || strings.HasSuffix(owner, "-org")
}

func redirect(w http.ResponseWriter, base string, to *repo, rest ...string) {
	if to == nil {
		writeNotFound(w)
		return
	}
	url := strings.Join(append([]string{base, "repositories", strconv.Itoa(to.id)}, rest...), "/")
	w.Header().Set("Location", url)
	writeJSON(w, http.StatusMovedPermanently, fields{"message": "Moved Permanently", "url": url})
}

func (s *Server) describe(r *repo) fields {
	owner := fields{"type": "User"}
	if name, _, _ := strings.Cut(r.ID, "/"); s.isOrganisation(name) {
		owner["type"] = "Organization"
	}
	return fields{
		"id": r.id, "created_at": r.created.UTC().Format(time.RFC3339), "owner": owner, "permissions": fields{"push": !s.membersHidden},
		"full_name": r.ID, "private": r.Private, "archived": s.fates.archived[r.ID], "has_issues": true,
		"has_discussions": slices.ContainsFunc(r.threads, func(t *post) bool { return t.typeName == "Discussion" }),
	}
}

func (s *Server) serveRepo(w http.ResponseWriter, base string, r *repo, rest []string) {
	switch {
	case r != nil && len(rest) == 0:
		writeJSON(w, http.StatusOK, s.describe(r))
	case r != nil && len(rest) == 2 && rest[0] == "issues":
		number, _ := strconv.Atoi(rest[1])
		s.serveIssue(w, base, r, number)
	default:
		writeNotFound(w)
	}
}

func (s *Server) serveIssue(w http.ResponseWriter, base string, r *repo, number int) {
	id := place{r.id, number}
	switch t := r.byNumber[number]; {
	case t != nil && t.typeName != "Discussion":
		writeJSON(w, http.StatusOK, fields{"number": number, "title": t.thread.Title, "html_url": t.url})
	case s.fates.deleted[id]:
		writeJSON(w, http.StatusGone, fields{"message": "This issue was deleted"})
	case s.fates.transferred[id] != "":
		name, number, _ := strings.Cut(s.fates.transferred[id], "#")
		redirect(w, base, s.repoNamed(name), "issues", number)
	default:
		writeNotFound(w)
	}
}

func (s *Server) serveRepos(w http.ResponseWriter, r *http.Request, owner string) {
	var repos []fields
	for _, candidate := range s.index.repos {
		if name, _, _ := strings.Cut(candidate.ID, "/"); strings.EqualFold(name, owner) {
			repos = append(repos, s.describe(candidate))
		}
	}
	if repos == nil {
		writeNotFound(w)
		return
	}
	page, _ := strconv.Atoi(r.URL.Query().Get("page"))
	size, _ := strconv.Atoi(r.URL.Query().Get("per_page"))
	page = max(page, 1)
	size = min(cmp.Or(size, 30), maxPage)
	if page*size < len(repos) {
		w.Header().Set("Link", fmt.Sprintf(`<%s%s?per_page=%d&page=%d>; rel="next"`, s.URL, r.URL.Path, size, page+1))
	}
	writeJSON(w, http.StatusOK, repos[min(len(repos), (page-1)*size):min(len(repos), page*size)])
}
