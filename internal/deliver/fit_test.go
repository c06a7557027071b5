package deliver

import (
	"fmt"
	"testing"

	"github.com/reactions/reactions/internal/report/digest"
)

func TestFitCutsTheLongestListsFirstAndSaysSo(t *testing.T) {
	whole := digest.Digest{Sections: []digest.Section{
		{Title: "a", Total: 9, Items: make([]digest.Item, 5)},
		{Title: "b", Total: 1, Items: make([]digest.Item, 1)},
		{Title: "c", Items: make([]digest.Item, 3)},
	}}
	for _, c := range []struct {
		room int
		want string
	}{
		{5, "a:2 of 9 b:1 of 1 c:2 of 3 []"},
		{3, "a:1 of 9 b:1 of 1 c:1 of 3 []"},
		{1, "a:1 of 9 [2 more lists did not fit here.]"},
		{-1, "[3 more lists did not fit here.]"},
		{9, "a:5 of 9 b:1 of 1 c:3 of 0 []"}, // last, to show that the others left it whole
	} {
		cut := Fit(whole, func(d digest.Digest) bool {
			items := 0
			for _, s := range d.Sections {
				items += len(s.Items)
			}
			return items <= c.room
		})
		got := ""
		for _, s := range cut.Sections {
			got += fmt.Sprintf("%s:%d of %d ", s.Title, len(s.Items), s.Total)
		}
		if got += fmt.Sprint(cut.Notes); got != c.want {
			t.Errorf("with room for %d: got %s, want %s", c.room, got, c.want)
		}
	}
}
