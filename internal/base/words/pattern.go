package words

import "strings"

// Matches reports whether a name fits a pattern in which "*" stands for anything, without regard to case.
// It is not [path.Match], to which "/", "[" and "?" in a label would mean something.
func Matches(pattern, name string) bool {
	head, rest, isPattern := strings.Cut(strings.ToLower(pattern), "*")
	name, starts := strings.CutPrefix(strings.ToLower(name), head)
	for starts && isPattern {
		if head, rest, isPattern = strings.Cut(rest, "*"); !isPattern {
			return strings.HasSuffix(name, head)
		}
		_, name, starts = strings.Cut(name, head)
	}
	return starts && name == ""
}
