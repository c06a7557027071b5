package cache

import (
	"encoding/json"
	"testing"
)

func FuzzJournalCarriesOnAfterAnyDamage(f *testing.F) {
	const record = `{"key":"old","page":1}`
	f.Add([]byte(checksum([]byte(record)) + " " + record + "\n"))
	f.Add([]byte(`00000000 {"key":"to`))
	f.Fuzz(func(t *testing.T, text []byte) {
		first := &Journal{pages: map[string]json.RawMessage{}}
		first.load(text)
		if err := first.Put("new", 7); err != nil {
			t.Fatal(err)
		}
		second := &Journal{pages: map[string]json.RawMessage{}}
		second.load(append(text[:len(text):len(text)], first.unsaved.Bytes()...))
		if page := 0; !second.Get("new", &page) || page != 7 || second.Damaged != first.Damaged {
			t.Errorf("the new page is %d, with %d damaged lines after %d", page, second.Damaged, first.Damaged)
		}
	})
}
