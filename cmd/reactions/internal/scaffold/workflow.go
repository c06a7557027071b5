package scaffold

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// WorkflowPath is where the GitHub Actions workflow goes.
const WorkflowPath = ".github/workflows/reactions.yml"

func (p *Plan) addWorkflow() error {
	p.Teams = teamsOf(p.Settings.Parts())
	if p.IsUpdate {
		if err := p.takeOverWorkflow(); err != nil {
			return err
		}
	}
	p.Source = cmp.Or(p.Source, defaultSource())
	if p.To == Nowhere {
		p.To = ""
	}
	text, err := p.render("workflow.yml")
	p.add(WorkflowPath, text, "Wrote "+WorkflowPath+".")
	return err
}

// takeOverWorkflow carries on the choices in the workflow that is there, and keeps a copy if it holds anything else.
func (p *Plan) takeOverWorkflow() error {
	if !p.Force {
		return fmt.Errorf("%s exists already, so nothing was written; add --force to write it anew, "+
			"which keeps your settings, and a copy of the workflow if you have edited it", WorkflowPath)
	}
	found, err := os.ReadFile(WorkflowPath)
	if err != nil {
		return err
	}
	earlier := *p
	earlier.Source, earlier.To = choicesIn(found)
	earlier.Teams = teamsIn(found)
	p.Source, p.To = cmp.Or(p.Source, earlier.Source), cmp.Or(p.To, earlier.To)
	unedited, err := earlier.render("workflow.yml")
	if err != nil || bytes.Equal(bytes.ReplaceAll(found, []byte("\r\n"), []byte("\n")), unedited) {
		return err
	}
	// Actions runs only the files that end in .yml or .yaml.
	copied := WorkflowPath + ".old"
	for n := 2; exists(copied); n++ {
		copied = fmt.Sprint(WorkflowPath, ".old", n)
	}
	p.add(copied, found, "Kept your earlier workflow as "+copied+".")
	p.Warnings = append(p.Warnings, "your earlier workflow was edited, or came from another version, and only its source and its delivery "+
		"were carried over; copy any edits from "+copied+", and then delete that file")
	return nil
}

var delivery = regexp.MustCompile(`(?m)^[^#\n]*reactions digest .*--to (` + strings.Join(Destinations, "|") + `)\b`)

// choicesIn returns the options that a workflow shows, with "" for one that it does not.
func choicesIn(workflow []byte) (source, to string) {
	var parsed struct{ Env map[string]string }
	_ = yaml.Unmarshal(workflow, &parsed) // one that is broken is still copied
	if match := delivery.FindSubmatch(workflow); match != nil {
		to = string(match[1])
	}
	return parsed.Env["REACTIONS_SOURCE"], to
}
