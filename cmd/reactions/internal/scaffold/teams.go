package scaffold

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
)

// A Team is the slug of a [[team]], which `digest --team` takes for its name.
type Team string

var notInSecret = regexp.MustCompile(`[^A-Z0-9_]`)

// Secret names the Actions secret that holds the address of the team's webhook. GitHub allows only ASCII there.
func (t Team) Secret() string {
	name := strings.ToUpper(strings.ReplaceAll(string(t), "-", "_"))
	return "REACTIONS_WEBHOOK_URL_" + notInSecret.ReplaceAllStringFunc(name, func(letter string) string { return fmt.Sprintf("%X", letter) })
}

func teamsOf(parts []report.Part) []Team {
	return lists.Map(parts, func(part report.Part) Team { return Team(part.Slug()) })
}

var teamLine = regexp.MustCompile(`(?m)^ +TEAM: "(.+)"`)

func teamsIn(workflow []byte) []Team {
	return lists.Map(teamLine.FindAllSubmatch(workflow, -1), func(match [][]byte) Team { return Team(match[1]) })
}
