package file_test

import (
	"bytes"
	"testing"

	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/testkit"
)

func TestRealCorpusSurvivesARoundTrip(t *testing.T) {
	c, err := file.Read(t.Context(), testkit.Shared(t, "real/github.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	if len(c.Rooms) != 2 || c.Rooms[0].Private || len(c.Repairs) > 0 {
		t.Errorf("got %d rooms and repairs %v, want 2 public rooms and none", len(c.Rooms), c.Repairs)
	}
	var first, second bytes.Buffer
	if err := file.Encode(&first, c); err != nil {
		t.Fatal(err)
	}
	again, err := file.Decode(bytes.NewReader(first.Bytes()), "copy")
	if err != nil {
		t.Fatal(err)
	}
	if err := file.Encode(&second, again); err != nil || !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Errorf("the second writing differs from the first (error: %v)", err)
	}
}
