package file_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/source/simulate"
)

func fixture(t testing.TB) string {
	text, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func decode(t *testing.T, text string) *corpus.Corpus {
	t.Helper()
	c, err := file.Decode(strings.NewReader(text), "c.json")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func encode(t *testing.T, c *corpus.Corpus) string {
	var out strings.Builder
	if err := file.Encode(&out, c); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	w.Close()
	return out.String()
}

func TestVersion1OpensWholeHoweverItWasSaved(t *testing.T) {
	want := fixture(t)
	var indented bytes.Buffer
	var tree any
	_ = json.Indent(&indented, []byte(want), "", "\t")
	_ = json.Unmarshal([]byte(want), &tree)
	sorted, _ := json.Marshal(tree)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(want)
	bigEndian, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(want)
	for name, text := range map[string]string{
		"as written": want, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(indented.String(), "\n", "\r\n"), "keys sorted": string(sorted),
		"UTF-16": utf16, "big-endian": bigEndian, "gzipped": gzipped("\ufeff" + want),
		"unknown fields": strings.ReplaceAll(want, `{"msg_id"`, `{"extra":[{"a":null},1e3],"msg_id"`),
		"other times": strings.NewReplacer(`"2026-03-02T09:00:05Z"`, "1772442005",
			`"2026-03-02T09:00:06Z"`, `"1772442006000"`, "T10:00:00Z", " 05:00:00-0500").Replace(want),
		"other emoji": strings.NewReplacer(`"emoji":"+1"`, `"emoji":"👍🏽"`, `"+1":2`, `"like":1,"THUMBS_UP":1`).Replace(want),
		"null lists":  strings.ReplaceAll(want, "[]", "null"),
	} {
		if got := encode(t, decode(t, text)); got != want {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestRepairsAreCounted(t *testing.T) {
	c := decode(t, `{"source": "github", "threads": [
		{"thread_id": "o/r#1", "messages": [
			{"msg_id": "b", "user": null, "ts": "2026-01-01T10:00:00", "reactions": [
				{"user": "x", "emoji": "+1", "ts": null}, {"user": "x", "emoji": "thumbsup", "ts": "2026-01-01 10:05:00"},
				{"user": "y", "emoji": "+1", "ts": "2026-01-01T10:01:00Z"}, {"user": "y"}, null]},
			{"msg_id": "no time"}, {"user": "z", "ts": "2026-01-01T11:00:00Z"}]},
		{"thread_id": "o/r#2", "channel": "o/r"}, {"thread_id": "o/r#2", "channel": "o/r"},
		{"thread_id": "c", "channel": "chat", "source": "slack"}]}`)
	want := "[{times with no zone read as UTC 2 c.json:3:40} {reactions with no emoji dropped 1 c.json:5:77} " +
		"{messages with no time dropped, and their threads marked incomplete 1 c.json:6:24} " +
		"{threads with no channel put in a room named after their id 1 c.json:6:71} {messages with no id given one 1 o/r#1} " +
		"{repeated threads and messages combined 1 o/r} {repeated reactions dropped 1 b}]"
	if got := fmt.Sprint(c.Repairs); got != want {
		t.Errorf("got %s", got)
	}
	thread := c.Rooms[1].Threads[1]
	m := thread.Opening()
	if !c.Rooms[0].Private || c.Rooms[1].Private || !thread.Incomplete || m.User != corpus.Ghost ||
		len(m.Reactions) != 2 || m.Reactions[1].At.Since(m.At) != 300 || c.Rooms[1].FetchedAt.Since(m.At) != 3600 {
		t.Errorf("got %+v", c)
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	whole := fixture(t)
	for text, want := range map[string]string{
		" \n":                     "c.json:1:1: the file is empty",
		whole[:700]:               "c.json:3:335: the file is cut off",
		gzipped(whole)[:300]:      "the file is cut off",
		"\x1f\x8bnot gzip at all": "c.json: damaged gzip data",
		"<html>":                  "c.json:1:1: this is not a corpus",
		"{\x00\"\x00":             "c.json:1:2: the file holds zero bytes",
		"\x00{\x00\"":             "save it as UTF-8",
		`{"name": "package"}`:     "this is not a corpus",
		`{"source": "ééééé👍👍👍", "x": ?}`: "c.json:1:29: found '?'",
		`{"version": 2}`:                               "format version 2, and this program reads up to version 1",
		whole + "{}":                                   "c.json:13:1: found '{' where the end of the file should be",
		`{"threads": {}}`:                              `c.json:1:13: found an object after "threads" where a list should be`,
		`{"threads": [{}]}`:                            `has no "thread_id"`,
		"{\"threads\": [],\n}":                         `c.json:2:1: found '}' where a quoted name should be`,
		`{"fetched_at": "Tuesday"}`:                    `c.json:1:16: "Tuesday" is not a time`,
		`{"x": ` + strings.Repeat("[", 1000):           "nested more than 200 deep",
		"{\n\"x\": \"caf\xe9\"}":                       "line 2 is not UTF-8",
		`{"x": "` + strings.Repeat("a", 17<<20) + `"}`: "longer than 16 MB",
		`{"x": ` + strings.Repeat("1", 17<<20) + `}`:   "longer than 16 MB",
		`{"x": "` + strings.Repeat("a", 40<<20):        "longer than 16 MB",
		gzipped("{" + strings.Repeat(" ", 100<<20)):    "expands to over 250 times",
	} {
		if _, err := file.Decode(strings.NewReader(text), "c.json"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func TestWrittenFilesFitTheSchema(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../docs/corpus.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	sample := encode(t, simulate.Sample())
	for text, valid := range map[string]bool{fixture(t): true, sample: true, `{"threads": [{"title": "no id"}]}`: false} {
		document, _ := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err := schema.Validate(document); (err == nil) != valid {
			t.Errorf("%.40s: %v", text, err)
		}
	}
	if len(sample) > 2_000_000 {
		t.Errorf("the sample has %d bytes", len(sample))
	}
}

func TestPrivateRoomsAreWrittenForTheOwnerAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "c.json.gz")
	if err := file.Write(t.Context(), path, decode(t, fixture(t))); err != nil {
		t.Fatal(err)
	}
	info, _ := os.Stat(path)
	c, err := file.Read(t.Context(), path)
	if err != nil || encode(t, c) != fixture(t) || info.Size() > 1000 || (filepath.Separator == '/' && info.Mode() != 0o600) {
		t.Errorf("%d bytes with mode %v; error %v", info.Size(), info.Mode(), err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(fixture(f))
	f.Add(`{"threads":[{"thread_id":1,"upvotes":2,"events":[{"kind":"labeled","user":"a","ts":9,"value":"bug"},{"kind":"closed","ts":5}],` +
		`"messages":[{"ts":1,"hidden":"spam"}]}]}`)
	f.Add(`{"threads":[{"thread_id":1,"messages":[{"ts":0,"reactions":[{"emoji":":x:","ts":1.5}]},{"ts":0}]},{"thread_id":1}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		c, err := file.Decode(strings.NewReader(text), "c.json")
		if err != nil {
			return
		}
		if first := encode(t, c); encode(t, decode(t, first)) != first {
			t.Errorf("what was written reads back differently:\n%s\n%s", first, encode(t, decode(t, first)))
		}
	})
}

func ExampleDecode() {
	c, err := file.Decode(strings.NewReader(`{"source": "github", "threads": [{"thread_id": "owner/repo#1", "channel": "owner/repo",
		"messages": [{"msg_id": "m", "ts": "2026-03-02T09:00:00Z", "reactions": [{"user": "a", "emoji": "👍"}]}]}]}`), "example.json")
	fmt.Println(c.Rooms[0].Threads[0].Messages[0].Reactions[0].Emoji, err)
	// Output: +1 <nil>
}
