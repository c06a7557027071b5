package github

import (
	"cmp"
	"strings"
)

// HideMembers makes every owner an organisation whose members are all private,
// and the token one of GitHub Actions: an author whose Role is "member" is shown
// as a contributor.
func (s *Server) HideMembers() { s.locked(func() { s.membersHidden = true }) }

func (s *Server) association(p *post) string {
	if s.membersHidden && p.Role == "member" {
		return "CONTRIBUTOR"
	}
	return strings.ToUpper(cmp.Or(p.Role, "none"))
}
