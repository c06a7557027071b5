package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/reactions/reactions/cmd/reactions/internal/config"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
)

// ErrNoRepos says that neither the options nor the settings name a repository.
var ErrNoRepos = errors.New("name a repository, as in: reactions init owner/repo")

// addSettings never replaces settings that exist. At most it adds to their repos.
func (p *Plan) addSettings() (err error) {
	const path = config.DefaultPath
	if p.Settings, err = config.Load(""); err != nil {
		return err
	}
	var added []string
	for _, repo := range p.Repos {
		if !slices.ContainsFunc(slices.Concat(p.Settings.Repos, added), func(known string) bool { return strings.EqualFold(known, repo) }) {
			added = append(added, repo)
		}
	}
	switch p.Repos = slices.Concat(p.Settings.Repos, added); {
	case len(p.Repos) == 0:
		return ErrNoRepos
	case !exists(path):
		text, err := p.render("reactions.toml")
		p.add(path, text, "Wrote "+path+".")
		return err
	case len(added) == 0:
		p.Done = append(p.Done, "Kept "+path+" as it is.")
		return nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text = withRepos(text, added)
	var edited struct{ Repos []string }
	if toml.Unmarshal(bytes.TrimPrefix(text, byteOrderMark), &edited) != nil || !slices.Equal(edited.Repos, p.Repos) {
		return fmt.Errorf("cannot edit %s, so nothing was written; add %s to its repos yourself, and run this again", path, words.List(added))
	}
	p.add(path, text, "Added "+words.List(added)+" to the repos in "+path+", and kept the rest.")
	return nil
}

var byteOrderMark = []byte("\uFEFF")

// withRepos adds to the end of the list of repos, and keeps every byte that was there.
func withRepos(text []byte, repos []string) []byte {
	quoted := strings.Join(lists.Map(repos, strconv.Quote), ", ")
	body := bytes.TrimPrefix(text, byteOrderMark)
	insert := func(at int, addition string) []byte {
		return slices.Insert(text, len(text)-len(body)+at, []byte(addition)...)
	}
	end := func(n *unstable.Node) int { return int(n.Raw.Offset + n.Raw.Length) }
	var parser unstable.Parser
	for parser.Reset(body); parser.NextExpression() && parser.Expression().Kind == unstable.KeyValue; {
		key := parser.Expression().Key()
		if !key.Next() || !strings.EqualFold(string(key.Node().Data), "repos") {
			continue
		}
		at, separator := end(key.Node()), ""
		at += bytes.IndexByte(body[at:], '[') + 1
		for items := parser.Expression().Value().Children(); items.Next(); {
			at, separator = end(items.Node()), ", "
		}
		return insert(at, separator+quoted)
	}
	return insert(0, "repos = ["+quoted+"]\n")
}
