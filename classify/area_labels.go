package classify

import (
	"slices"

	"github.com/reactions/reactions/classify/phrase"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
)

// AreaRules say which labels are areas. Patterns match without regard to case, and "*" stands for anything.
// With no Labels, a room's areas are its labels like "area/storage" or "A-lints". If it has
// fewer than two of those, they are all its labels that are no status, type or priority.
type AreaRules struct {
	Labels []string            // each label that matches is an area
	Except []string            // unless it matches one of these
	Join   map[string][]string // an area's name, and the patterns of the labels that make it up
}

func matchesAny(patterns []string, label string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return words.Matches(pattern, label) })
}

// areasByLabel returns the names of the areas that each of a room's labels stands for.
func (a AreaRules) areasByLabel(room *corpus.Room) map[string][]string {
	areas, marked := map[string][]string{}, 0
	for i := range room.Threads {
		for _, label := range room.Threads[i].Labels {
			if _, known := areas[label]; !known {
				areas[label] = nil
				marked += oneIf(phrase.MarksArea(label))
			}
		}
	}
	isArea := phrase.MayBeArea
	if len(a.Labels) > 0 {
		isArea = func(label string) bool { return matchesAny(a.Labels, label) }
	} else if marked >= 2 {
		isArea = phrase.MarksArea
	}
	for label := range areas {
		if matchesAny(a.Except, label) {
			continue
		}
		for name, patterns := range a.Join {
			if matchesAny(patterns, label) {
				areas[label] = append(areas[label], name)
			}
		}
		if areas[label] == nil && isArea(label) {
			areas[label] = []string{label}
		}
	}
	return areas
}

// Unmatched returns the patterns for areas that no label in c matches, and so may be misspelt.
func (a AreaRules) Unmatched(c *corpus.Corpus) []string {
	patterns := slices.Clone(a.Labels)
	for _, joined := range a.Join {
		patterns = append(patterns, joined...)
	}
	for _, room := range c.Rooms {
		for i := 0; i < len(room.Threads) && len(patterns) > 0; i++ {
			patterns = slices.DeleteFunc(patterns, func(pattern string) bool {
				return slices.ContainsFunc(room.Threads[i].Labels, func(label string) bool { return words.Matches(pattern, label) })
			})
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}
