package scaffold

import (
	"regexp"
	"strings"

	"github.com/reactions/reactions/internal/source/reponame"
)

// No registry has the tool, so by default the workflow builds the user's own copy.
const (
	// ThisRepository is the source for a workflow that lives in a copy of the tool.
	ThisRepository = "."
	// OwnersCopy is the repository called reactions beside the workflow's own.
	OwnersCopy = "https://github.com/${{ github.repository_owner }}/reactions.git"
)

// defaultSource chooses by whether the working folder is a copy of the tool.
func defaultSource() string {
	if exists("cmd/reactions/internal/scaffold") {
		return ThisRepository
	}
	return OwnersCopy
}

var (
	// The workflow is published, so an address may not hold a user or a password.
	addressPattern = regexp.MustCompile(`^https://[^@/\s]+/\S+$`)
	packagePattern = regexp.MustCompile(`^[\w-]+\.[\w./-]+@[\w./+-]+$`)
	// repoPattern leaves out the address of a page or a download within a repository.
	repoPattern = regexp.MustCompile(`^((https://)?(www\.)?github\.com/|git@github\.com:)?[\w-]+/[\w.-]+/?(#[\w./-]+)?$`)
)

// ParseSource returns a source in the form that the workflow reads.
func ParseSource(text string) (source string, ok bool) {
	if !repoPattern.MatchString(text) {
		return text, text == ThisRepository || addressPattern.MatchString(text) || packagePattern.MatchString(text)
	}
	address, ref, pinned := strings.Cut(text, "#")
	_, repo, ok := reponame.Parse(address)
	source = "https://github.com/" + repo + ".git"
	if pinned {
		source += "#" + ref
	}
	return source, ok
}
