package scaffold

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

const waysOut = `A repository has one Pages site, and the workflow will not replace one that it did not make. You can:
  - give the dashboard a repository of its own: make an empty one, and run this command there; or
  - build it into a folder of the site that you have, as docs/publishing.md shows.`

// lookForSite stops a first set-up where the dashboard would have no place. An update goes
// on, since an earlier workflow may be the one that replaces the site.
func (p *Plan) lookForSite(ctx context.Context) error {
	sign := cmp.Or(signInWorkflows(), signInFiles(), signInBranches(ctx))
	if sign == "" {
		sign = signOnGitHub(ctx)
	}
	const found = "this repository seems to have a Pages site already: "
	switch {
	case sign == "":
	case p.Force || p.IsUpdate:
		p.Warnings = append(p.Warnings, found+sign+".\n"+waysOut)
	default:
		return fmt.Errorf("%s%s. Nothing was written.\n%s\nIf there is no such site, add --force", found, sign, waysOut)
	}
	return nil
}

// deploying matches the usual actions and commands that publish to Pages, outside a comment.
var deploying = regexp.MustCompile(`(?m)^[^#\n]*(actions/deploy-pages|github-pages|gh-pages|gh-deploy|ghp-import|mike deploy)`)

func signInWorkflows() string {
	paths, _ := filepath.Glob(filepath.Join(filepath.Dir(WorkflowPath), "*.y*ml"))
	for _, path := range paths {
		path = filepath.ToSlash(path)
		if text, _ := os.ReadFile(path); path != WorkflowPath && deploying.Match(text) {
			return path + " deploys one"
		}
	}
	return ""
}

// signInFiles looks in the two folders that Pages can publish from a branch.
func signInFiles() string {
	for _, folder := range []string{"", "docs/"} {
		for _, name := range []string{"CNAME", "_config.yml", ".nojekyll"} {
			if exists(folder + name) {
				return "it has the file " + folder + name
			}
		}
	}
	return ""
}

func signInBranches(ctx context.Context) string {
	if ask(ctx, "git", "for-each-ref", "refs/heads/gh-pages", "refs/remotes/origin/gh-pages") != "" {
		return "it has a gh-pages branch"
	}
	return ""
}

// signOnGitHub finds a site that is published from a branch, which may leave no trace in the files.
func signOnGitHub(ctx context.Context) string {
	if ask(ctx, "git", "remote") != "" && ask(ctx, "gh", "api", "repos/{owner}/{repo}/pages", "--jq", ".build_type") == "legacy" {
		return "GitHub publishes one from a branch"
	}
	return ""
}

// ask returns what a program prints, or "" if it is missing or fails. The workflow makes the check that counts.
func ask(ctx context.Context, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	output, err := exec.CommandContext(ctx, program, args...).Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}
