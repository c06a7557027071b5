package github

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
)

var contents = []string{"THUMBS_UP", "THUMBS_DOWN", "LAUGH", "HOORAY", "CONFUSED", "HEART", "ROCKET", "EYES"}

func (r reaction) content() string {
	switch name := r.Emoji.String(); name {
	case "+1":
		return "THUMBS_UP"
	case "-1":
		return "THUMBS_DOWN"
	default:
		return strings.ToUpper(name)
	}
}

func (e *execution) reactions(p *post, args arguments) *object {
	rows := p.reactions
	// GitHub states no default order, so a client must not lean on one.
	if args.object("orderBy").text("direction") != "ASC" {
		rows = slices.Clone(rows)
		slices.Reverse(rows)
	}
	if nested := len(e.path) > 2; nested && e.fault == ShrunkProbes {
		rows = nil
	}
	return connectionWith("ReactionConnection", rows, args, e.quirks.counts(len(rows)), "nodes", func(r reaction) *object {
		if e.fault == NullRow && r.id == rows[len(rows)-1].id {
			return nil
		}
		return record("Reaction", fields{"id": r.id, "content": r.content(), "createdAt": stamp(r.At), "user": e.reactor(r.Reaction)})
	})
}

func (e *execution) reactor(r corpus.Reaction) *object {
	user := actor(r.User, r.Bot)
	switch {
	case user == nil || user.typeName == "User":
		return user
	case e.botsAsUsers:
		return record("User", fields{"login": r.User.String()})
	}
	return nil
}

// reactionGroups gives all eight, and leaves deleted accounts out of them.
func reactionGroups(p *post) []any {
	var groups []any
	for _, content := range contents {
		rows := slices.DeleteFunc(slices.Clone(p.reactions), func(r reaction) bool {
			return r.content() != content || r.User == corpus.Ghost
		})
		groups = append(groups, &object{"ReactionGroup", func(field string, args arguments) any {
			switch field {
			case "content":
				return content
			case "reactors":
				return connectionWith("ReactorConnection", rows, args, fields{"totalCount": len(rows)}, "edges", func(r reaction) *object {
					return record("ReactorEdge", fields{"reactedAt": stamp(r.At), "node": actor(r.User, r.Bot)})
				})
			}
			return unknown{}
		}})
	}
	return groups
}
