package report

import (
	"fmt"
	"testing"

	"github.com/reactions/reactions/corpus"
)

func TestADigestKeepsToItsPartAndLinksToTheRestOfIt(t *testing.T) {
	var threads []corpus.Thread
	for i := range 20 {
		thread := answered(fmt.Sprint("thread ", i), now.Add(-3*day), nil)
		thread.Messages, thread.Labels = thread.Messages[:1], []string{[]string{"area/Docs", "core"}[i%2]}
		threads = append(threads, thread)
	}
	published := prepare(inOneRoom(threads...))
	for want, part := range map[string]Part{
		"kind=queue&label=area%2FDocs&new=yes&room=room": {Labels: []string{"*/docs"}, Rooms: []string{"#Room"}},
		"kind=queue&new=yes&team=Writers":                {Team: "Writers", Labels: []string{"area/*"}},
	} {
		section := NewDigest(published, DigestOptions{Part: part, BaseURL: "https://example.org/"}).Sections[0]
		if section.Total != 10 || len(section.Items) != digestItems || section.MoreURL != "https://example.org/lists.html#"+want {
			t.Errorf("got %+v", section)
		}
	}
	for want, part := range map[string]Part{
		`no label matches "doc"; did you mean "area/Docs"?`: {Labels: []string{"core", "doc"}},
		`no room matches "r*x"; did you mean "room"?`:       {Rooms: []string{"r*x"}},
	} {
		if err := part.Check(published.Findings); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestPatterns(t *testing.T) {
	for pattern, want := range map[string]bool{
		"area/[ui]": true, "AREA/*": true, "*": true, "*[ui]": true, "a*a/*i*": true, "area/[ui]*": true,
		"area": false, "area/?ui?": false, "*ui": false, "area/[ui]*]": false, "": false,
	} {
		if matches(pattern, "Area/[UI]") != want {
			t.Errorf("%q should match: %t", pattern, want)
		}
	}
}
