package words

import "testing"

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
