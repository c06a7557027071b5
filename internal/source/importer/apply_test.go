package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/reactions/reactions/corpus"
)

var posted = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

func after(seconds int) string {
	return posted.Add(time.Duration(seconds) * time.Second).Format(time.RFC3339)
}

// graphSnapshot is one message, last changed at a delay, on which each person
// reacted at the delay that is their id.
func graphSnapshot(changed int, people ...int) string {
	var reactions []string
	for _, p := range people {
		reactions = append(reactions, fmt.Sprintf(`{"reactionType":"like","createdDateTime":%q,"user":{"user":{"id":"p%d"}}}`, after(p), p))
	}
	return fmt.Sprintf(`{"id":"1","chatId":"c","createdDateTime":%q,"lastModifiedDateTime":%q,"body":{"content":"Hello"},"reactions":[%s]}`,
		after(0), after(changed), strings.Join(reactions, ","))
}

// discordSnapshot is one message with a count, and the people whom it names.
func discordSnapshot(exported, count int, people ...string) string {
	var users []string
	for _, p := range people {
		users = append(users, `{"id":"`+p+`"}`)
	}
	return fmt.Sprintf(`{"channel":{"id":"c"},"exportedAt":%q,"messages":[{"id":"1","timestamp":%q,"author":{"id":"o"},
		"reactions":[{"emoji":{"name":"👍"},"count":%d,"users":[%s]}]}]}`, after(exported), after(0), count, strings.Join(users, ","))
}

func TestSnapshots(t *testing.T) {
	for name, test := range map[string]struct {
		snapshots []string
		want      string
	}{
		"newer adds and removes":     {[]string{graphSnapshot(2, 1, 2), graphSnapshot(9, 2, 3)}, "p1 +1 1 -9, p2 +1 2, p3 +1 3"},
		"only a removal":             {[]string{graphSnapshot(2, 1, 2), graphSnapshot(9, 1)}, "p1 +1 1, p2 +1 2 -9"},
		"removal proved by an event": {[]string{graphSnapshot(0, 1, 2), graphSnapshot(0, 2)}, "p1 +1 1 -2, p2 +1 2"},
		"older removes nothing":      {[]string{graphSnapshot(9, 1, 2, 3), graphSnapshot(2, 2)}, "p1 +1 1, p2 +1 2, p3 +1 3"},
		"older revives nothing":      {[]string{graphSnapshot(2, 1, 2), graphSnapshot(9, 1), graphSnapshot(2, 1, 2)}, "p1 +1 1, p2 +1 2 -9"},
		"another message":            {[]string{graphSnapshot(1, 1), strings.Replace(graphSnapshot(9), `"id":"1"`, `"id":"2"`, 1)}, "p1 +1 1"},
		"reactions not selected":     {[]string{graphSnapshot(1, 1), strings.Replace(graphSnapshot(9), `,"reactions":[]`, "", 1)}, "p1 +1 1"},
		"malformed entry":            {[]string{graphSnapshot(1, 1), strings.Replace(graphSnapshot(9), `[]`, "[{}]", 1)}, "p1 +1 1"},
		"deleted message": {[]string{graphSnapshot(1, 1),
			strings.Replace(graphSnapshot(9), "lastModified", "deleted", 1)}, "p1 +1 1 -9"},
		"untimed removal": {[]string{discordSnapshot(5, 2, "a", "b"), discordSnapshot(9, 1, "b")}, "a +1 -9, b +1"},
		"untimed, older revives none": {[]string{discordSnapshot(5, 2, "a", "b"), discordSnapshot(9, 1, "b"), discordSnapshot(5, 2, "a", "b")},
			"a +1 -9, b +1"},
		"untimed, made again": {[]string{discordSnapshot(5, 1, "a"), discordSnapshot(7, 0), discordSnapshot(9, 1, "a")},
			"a +1 -7, a +1"},
		"counts become names":          {[]string{discordSnapshot(5, 2), discordSnapshot(9, 3, "a", "b", "c")}, "a +1, b +1, c +1"},
		"a count removes no name":      {[]string{discordSnapshot(5, 2, "a", "b"), discordSnapshot(9, 3)}, "a +1, b +1, 1×+1"},
		"a count falls and stays down": {[]string{discordSnapshot(5, 5), discordSnapshot(9, 3), discordSnapshot(5, 5)}, "3×+1"},
	} {
		t.Run(name, func(t *testing.T) {
			s := &store{t: t}
			var paths []string
			for _, text := range test.snapshots {
				paths = append(paths, write(t, "snapshot.json", text))
				s.add(paths[len(paths)-1])
			}
			s.wantReactions(test.want).unchangedBy(paths[len(paths)-1])
			s.unchangedBy(paths...)
		})
	}
}

func TestSnapshotOfUnknownAge(t *testing.T) {
	lacking := write(t, "lacking.json", discordSnapshot(5, 1, "b"))
	s := (&store{t: t}).addText(discordSnapshot(5, 2, "a", "b")).add(lacking).wantReactions("a +1, b +1").wantNote("--exported-at", 1)
	s.options.ExportedAt = corpus.TimeOf(posted.Add(time.Minute))
	s.add(lacking).wantReactions("a +1 -60, b +1").wantNote("--exported-at", 0)
}

func TestDeletedTextStaysDeleted(t *testing.T) {
	original := graphSnapshot(1, 1)
	s := (&store{t: t}).addText(original).addText(strings.Replace(graphSnapshot(9), "lastModified", "deleted", 1)).addText(original)
	if strings.Contains(string(s.bytes), "Hello") {
		t.Errorf("the text is back:\n%s", s.bytes)
	}
}

// Whatever people do between exports, the newest says what stands, and neither
// the order of the paths nor importing any of them again changes that.
func TestSnapshotsFollowTheTruth(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		oneByOne, standing := &store{t: t}, map[string]bool{}
		var paths []string
		for i := range rapid.IntRange(1, 4).Draw(rt, "exports") {
			standing = map[string]bool{}
			for _, p := range rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 0, 3).Draw(rt, "people") {
				standing[p] = true
			}
			paths = append(paths, write(t, "snapshot.json", discordSnapshot(10+i, len(standing), slices.Sorted(maps.Keys(standing))...)))
			oneByOne.add(paths[i])
		}
		shuffled := rapid.Permutation(paths).Draw(rt, "order")
		if together := (&store{t: t}).add(shuffled...); string(together.bytes) != string(oneByOne.bytes) {
			rt.Fatalf("together:\n%s\none by one:\n%s", together.bytes, oneByOne.bytes)
		}
		if got := oneByOne.report.After.Untimed; got != len(standing) {
			rt.Fatalf("%d stand, want %d", got, len(standing))
		}
		oneByOne.unchangedBy(shuffled[0])
		oneByOne.unchangedBy(shuffled...)
	})
}
