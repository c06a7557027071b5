package search

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/qdrant/go-client/qdrant"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/query/graph"
	"github.com/reactions/reactions/internal/query/llm"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit/standin/openai"
	standin "github.com/reactions/reactions/internal/testkit/standin/qdrant"
)

func openStore(t *testing.T, url, key string) (*Store, *openai.Server) {
	t.Helper()
	embedder := openai.Start(t)
	embedder.Synonyms = map[string]string{"quarrelled": "disagreed", "factions": "sides"}
	s, err := OpenStore(StoreOptions{
		URL: url, Key: key, Collection: "reactions_test_" + rand.Text(), Timeout: time.Minute,
		Embedder: &llm.Client{BaseURL: embedder.BaseURL(), Key: openai.Key, Model: "bag-of-words", Timeout: time.Minute},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = s.client.DeleteCollection(context.Background(), s.Collection) // it may never have been made
		_ = s.Close()
	})
	return s, embedder
}

func sync(t *testing.T, s *Store, report *publish.Report) (Changes, error) {
	return s.Sync(t.Context(), report, func(int, int) {})
}

func expectSync(t *testing.T, s *Store, report *publish.Report, want Changes) {
	t.Helper()
	if got, err := sync(t, s, report); err != nil || got != want {
		t.Fatalf("got %+v, %v; want %+v", got, err, want)
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

// put stores a point as another program, or another version, would.
func put(t *testing.T, s *Store, id, text string, payload map[string]any) {
	t.Helper()
	vectors, err := s.embed(t.Context(), []string{text})
	if err == nil {
		_, err = s.client.Upsert(t.Context(), &qdrant.UpsertPoints{CollectionName: s.Collection, Wait: new(true), Points: []*qdrant.PointStruct{
			{Id: qdrant.NewID(id), Vectors: qdrant.NewVectorsDense(vectors[0]), Payload: qdrant.NewValueMap(payload)},
		}})
	}
	if err != nil {
		t.Fatal(err)
	}
}

const otherID = "00000000-0000-4000-8000-000000000001"

func TestStoreOnStandIn(t *testing.T) { testStore(t, standin.Start(t).URL, standin.Key) }

func TestStoreOnRealQdrant(t *testing.T) {
	if os.Getenv("QDRANT_URL") == "" {
		t.Skip("set QDRANT_URL to run against a real Qdrant server")
	}
	testStore(t, os.Getenv("QDRANT_URL"), os.Getenv("QDRANT_API_KEY"))
}

func testStore(t *testing.T, url, key string) {
	s, embedder := openStore(t, url, key)
	whole, fewerRooms := reportOf(t, simulate.Sample()), simulate.Sample()
	fewerRooms.Rooms = fewerRooms.Rooms[1:]
	part := reportOf(t, fewerRooms)
	n, left := len(graph.Published(whole).Edges), len(graph.Published(part).Edges)

	expectSync(t, s, whole, Changes{Added: n})
	put(t, s, otherID, "a stranger", map[string]any{"owner": "another program"})
	calls := len(embedder.Requests())
	expectSync(t, s, whole, Changes{Kept: n})
	if len(embedder.Requests()) != calls || n <= pageSize {
		t.Errorf("a second sync of %d sentences called the embedder, or fitted one page", n)
	}

	const question = "quarrelled with itself, opposed factions"
	room := whole.Rooms[0].ID
	hits, stale, err := s.Meaning(t.Context(), graph.Published(whole), question, []string{room}, all)
	if err != nil || stale > 0 || hits[0].edge.From.Kind != "split" || hits[0].Room.ID != room {
		t.Fatalf("got %d hits, %d stale, %v; want a split in %s first", len(hits), stale, err, room)
	}
	if _, stale, _ := s.Meaning(t.Context(), graph.Published(part), question, nil, all); stale == 0 {
		t.Error("points of a room that has gone are not counted as stale")
	}

	expectSync(t, s, part, Changes{Kept: left, Deleted: n - left})
	expectSync(t, s, part, Changes{Kept: left})
	points, err := s.client.Scroll(t.Context(), &qdrant.ScrollPoints{CollectionName: s.Collection, Limit: new(uint32(n))})
	if err != nil || len(points) != left+1 {
		t.Errorf("%d points, %v; want %d and the stranger's", len(points), err, left)
	}
}

func TestInterruptedSyncLosesNothingAndResumes(t *testing.T) {
	s, embedder := openStore(t, standin.Start(t).URL, standin.Key)
	old, next := reportOf(t, simulate.Corpus(500, 1)), reportOf(t, simulate.Corpus(1500, 2))
	before, after := len(graph.Published(old).Edges), len(graph.Published(next).Edges)
	expectSync(t, s, old, Changes{Added: before})
	failAt := len(embedder.Requests()) + 3
	embedder.Refuse = func(n int) int { return map[int]int{failAt: 500}[n] }
	changes, err := sync(t, s, next)
	expectError(t, err, "the embedder failed")
	if changes.Added != 2*embedBatch || changes.Deleted != 0 {
		t.Fatalf("got %+v", changes)
	}
	kept := changes.Added + changes.Kept
	expectSync(t, s, next, Changes{Added: after - kept, Kept: kept, Deleted: before - changes.Kept})
}

func TestStoreFailures(t *testing.T) {
	server, report := standin.Start(t), reportOf(t, simulate.Corpus(300, 1))
	s, embedder := openStore(t, server.URL, standin.Key)
	find := func() error {
		_, _, err := s.Meaning(t.Context(), graph.Published(report), "newer", nil, all)
		return err
	}
	syncError := func() error {
		_, err := sync(t, s, report)
		return err
	}
	expectError(t, find(), "has no collection")
	expectSync(t, s, report, Changes{Added: len(graph.Published(report).Edges)})

	s.Embedder.Model = "another"
	expectError(t, find(), `from the model "another"`)
	embedder.Size = 8
	expectError(t, syncError(), "choose another collection")

	embedder.Size = 256
	put(t, s, otherID, "newer", map[string]any{versionField: 2, "model": "another"})
	expectError(t, find(), "points of version 2")
	expectError(t, syncError(), "points of version 2")

	s.Key = "mistyped"
	expectError(t, syncError(), "check QDRANT_API_KEY")
	server.Stop()
	expectError(t, find(), "does not answer")
}

func TestVersion1PointIsStillRead(t *testing.T) {
	var point struct {
		ID      string
		Payload map[string]any
	}
	text, err := os.ReadFile("testdata/point-v1.json")
	if err != nil || json.Unmarshal(text, &point) != nil {
		t.Fatal("cannot read the fixture:", err)
	}
	point.Payload[versionField] = int(point.Payload[versionField].(float64))
	s, _ := openStore(t, standin.Start(t).URL, standin.Key)
	if err := s.prepare(t.Context(), false, 256); err != nil {
		t.Fatal(err)
	}
	put(t, s, point.ID, point.Payload["sentence"].(string), point.Payload)
	report := reportOf(t, simulate.Sample())
	report.Asks(classify.ReasonNoReply)[0].Room.ID, report.Asks(classify.ReasonNoReply)[0].Message.ID = "acme/app", "acme/app#1:issue"
	hits, _, err := s.Meaning(t.Context(), graph.Published(report), "nobody answered", nil, all)
	if err != nil || fmt.Sprint(ids(hits)) != "[acme/app#1:issue]" {
		t.Errorf("got %v, %v", ids(hits), err)
	}
}

func TestParseAddress(t *testing.T) {
	for address, want := range map[string]string{
		"http://localhost:6333": "localhost 6334 false", "https://db.example.org/": "db.example.org 6334 true",
		"localhost:7000": "localhost 7000 false", "http://[::1]:6334": "[::1] 6334 false",
		"ftp://example.org": "", "http://me:secret@example.org": "", "http://": "",
	} {
		got := ""
		if c, err := parseAddress(address); err == nil {
			got = fmt.Sprint(c.Host, " ", c.Port, " ", c.UseTLS)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}
