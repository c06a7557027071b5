package ask

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
)

// This file narrows an answer by its threads' labels, type and state.

// A tagIndex finds the corpus's labels and types by what people call them.
type tagIndex struct {
	labels []string
	// labelNames holds whole names, then their last parts, so that "docs" is
	// "area/docs" unless a label is called just that.
	labelNames [2]map[string][]string
	types      map[string]bool // folded
}

// typeNames folds the names that projects and people have for one type of thread.
var typeNames = map[string]string{
	"bug": "bug", "bug report": "bug", "defect": "bug",
	"feature": "feature", "feature request": "feature", "enhancement": "feature",
	"pr": corpus.Pull, "pull": corpus.Pull, "pull request": corpus.Pull,
	"issue": corpus.Issue, "discussion": corpus.Discussion, "release": corpus.Release, "chat": corpus.Chat,
}

func foldType(name string) string {
	name = strings.TrimSuffix(spaced(name), "s")
	return cmp.Or(typeNames[name], name)
}

// isThreadKind tells what GitHub calls a thread from what its project calls it.
func isThreadKind(folded string) bool {
	return slices.Contains([]string{corpus.Issue, corpus.Pull, corpus.Discussion, corpus.Release, corpus.Chat}, folded)
}

// spaced gives "Good-First-Issue 🌱" and "good first issue" one spelling.
func spaced(name string) string {
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.Join(parts, " "), name)
}

// lastPart is "bug" for "kind/bug", "type: bug" and "C-bug".
func lastPart(label string) string {
	if len(label) > 2 && label[1] == '-' {
		return label[2:]
	}
	return label[strings.LastIndexAny(label, "/:")+1:]
}

// labelType returns the type that a label stands for in a project that sets none, or "".
func labelType(label string) string {
	if folded := foldType(lastPart(label)); typeNames[folded] != "" && !isThreadKind(folded) {
		return folded
	}
	return ""
}

func newTagIndex(rooms []*classify.Room) tagIndex {
	labels := map[string]bool{}
	types := map[string]bool{}
	for _, room := range rooms {
		for i := range room.Threads {
			t := &room.Threads[i]
			types[t.Kind] = true
			types[t.Type] = true
			types[t.Category] = true
			for _, label := range t.Labels {
				labels[label] = true
			}
		}
	}
	x := tagIndex{slices.Sorted(maps.Keys(labels)), [2]map[string][]string{{}, {}}, map[string]bool{}}
	for name := range types {
		x.types[foldType(name)] = true
	}
	for _, label := range x.labels {
		x.types[labelType(label)] = true
		for level, name := range []string{spaced(label), spaced(lastPart(label))} {
			x.labelNames[level][name] = append(x.labelNames[level][name], label)
		}
	}
	delete(x.types, "")
	return x
}

func (x tagIndex) findLabels(name string) []string {
	name = spaced(name)
	for _, names := range x.labelNames {
		for _, form := range []string{name, strings.TrimSuffix(name, "s")} {
			if labels := names[form]; labels != nil {
				return labels
			}
		}
	}
	return nil
}

func (x tagIndex) unknownLabel(name string) error {
	return fmt.Errorf("no thread has the label %.60q; the corpus has %s", name, someOf(x.labels, "no labels"))
}

// A threadFilter keeps the threads that have any of its labels, any of its types, and its state.
type threadFilter struct {
	labels, types []string
	state         string
}

func (x tagIndex) newFilter(args Args) (f threadFilter, err error) {
	f.state = args["state"]
	// A comma may be part of a label.
	if f.labels = x.findLabels(args["label"]); f.labels == nil {
		for _, name := range args.list("label") {
			labels := x.findLabels(name)
			if labels == nil {
				return f, x.unknownLabel(name)
			}
			f.labels = append(f.labels, labels...)
		}
	}
	for _, name := range args.list("type") {
		if !x.types[foldType(name)] {
			return f, fmt.Errorf("no thread has the type %.60q; the corpus has %s", name, someOf(slices.Sorted(maps.Keys(x.types)), "no types"))
		}
		f.types = append(f.types, foldType(name))
	}
	return f, nil
}

func (f threadFilter) keeps(t *corpus.Thread) bool {
	switch {
	case f.state == "open" && t.Closed(), f.state == "closed" && !t.Closed(), f.state == "merged" && t.State != "merged":
		return false
	case !f.keepsLabels(t.Labels):
		return false
	}
	return f.types == nil || slices.ContainsFunc(f.types, func(name string) bool { return hasType(t, name) })
}

func (f threadFilter) keepsLabels(labels []string) bool {
	return f.labels == nil || slices.ContainsFunc(labels, func(label string) bool { return slices.Contains(f.labels, label) })
}

func hasType(t *corpus.Thread, folded string) bool {
	return t.Kind == folded || foldType(t.Type) == folded || foldType(t.Category) == folded ||
		slices.ContainsFunc(t.Labels, func(label string) bool { return labelType(label) == folded })
}

// describe words the filter as a plural noun, such as "open bugs labelled docs", or "" if it keeps everything.
func (f threadFilter) describe() string {
	if f.labels == nil && f.types == nil && f.state == "" {
		return ""
	}
	nouns := lists.Map(f.types, func(name string) string {
		return cmp.Or(map[string]string{corpus.Pull: "pull requests", corpus.Chat: "chat threads"}[name], name+"s")
	})
	text := strings.TrimSpace(f.state + " " + cmp.Or(strings.Join(nouns, " and "), "threads"))
	if f.labels != nil {
		text += " labelled " + strings.Join(f.labels, " or ")
	}
	return words.Line(text, 200)
}

var labelMarkers = []string{"labelled", "labeled", "tagged", "label", "labelled as", "labeled as", "tagged as", "tagged with"}

// takeLabels reads the labels that follow "labelled" or come before "label".
// Loosely, it reads any that is not an everyday word or a type.
func (q *reading) takeLabels(tags tagIndex, loosely bool) {
	q.takeNames(func(name string, before, after []string) bool {
		labels := tags.findLabels(name)
		if labels == nil {
			return false
		}
		marked := endsWithAny(before, labelMarkers...) || (len(after) > 0 && after[0] == "label")
		if !marked && (!loosely || isFiller(name) || typeNames[foldType(name)] != "") {
			return false
		}
		q.add("label", labels...)
		return true
	})
}

// takeFilters reads labels, types and a state from what a tool's phrases left.
func (q *reading) takeFilters(tags tagIndex) {
	q.takeLabels(tags, true)
	var types []string
	q.takeNames(func(name string, _, _ []string) bool {
		folded := foldType(name)
		common := typeNames[folded] != ""
		switch {
		case tags.types[folded] && (common || !isFiller(name)):
			types = append(types, folded)
		case !common:
			return false
		case folded == corpus.Pull || !isThreadKind(folded): // the other kinds are also everyday words for a thread
			q.notes = append(q.notes, "No thread has a type or label for “"+name+"”, so that word was not used.")
		}
		return true
	})
	// "Bug issues" are bugs, and not every issue besides.
	if finer := slices.DeleteFunc(slices.Clone(types), isThreadKind); len(finer) > 0 {
		types = finer
	}
	q.add("type", types...)
	if q.take(`open|unresolved|{not} (?:yet )?(?:been )?closed`) != nil {
		q.args["state"] = "open"
	} else if state := q.take(`(closed|merged)`); state != nil {
		q.args["state"] = state[1]
	}
}
