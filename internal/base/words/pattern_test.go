package words

import (
	"regexp"
	"strings"
	"testing"
)

func TestPatterns(t *testing.T) {
	for pattern, want := range map[string]bool{
		"area/[ui]": true, "AREA/*": true, "*": true, "*[ui]": true, "a*a/*i*": true, "area/[ui]*": true,
		"area": false, "area/?ui?": false, "*ui": false, "area/[ui]*]": false, "": false,
	} {
		if Matches(pattern, "Area/[UI]") != want {
			t.Errorf("%q should match: %t", pattern, want)
		}
	}
}

func FuzzPatternsAgainstRegexp(f *testing.F) {
	f.Add("a*a/*i*", "Area/[UI]")
	f.Fuzz(func(t *testing.T, pattern, name string) {
		same, err := regexp.Compile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(strings.ToLower(pattern)), `\*`, ".*") + "$")
		if got := Matches(pattern, name); err == nil && got != same.MatchString(strings.ToLower(name)) {
			t.Errorf("%q matches %q: %t", pattern, name, got)
		}
	})
}
