package corpus_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/corpus/merge"
)

// These tests give every field of a corpus a value, and follow it through a
// file, the schema, a merge and a view of the past. To add a field, list it in
// madeAt and mend whatever then fails.

// madeAt lists each field under the time at which it came to be, so that a view
// of an earlier moment must not show it. Those under "" have no such time.
var madeAt = map[string]string{
	"": `Corpus.Source Corpus.FetchedAt Corpus.Simulated
		Room.ID Room.Name Room.Source Room.FetchedAt Room.Private Room.Direct Room.InlineReplies Room.SourceID Room.FormerIDs
		Room.MembersOnly Room.Withheld Room.WasPublic Room.Unread Room.RolesHidden Room.RepliesMissing Room.CompleteSince
		Frame.Mode Frame.Days Frame.Top Frame.MinReactions Frame.Limit Frame.Limited Frame.Since Frame.Labels
		Frame.Owner Frame.Host Frame.Note`,
	"Gap.Start": `Gap.Start Gap.End Gap.Reason Gap.Backfilled`,
	"Message.At": `Thread.ID Thread.Kind Thread.Title Thread.URL Thread.Labels Thread.Incomplete Thread.Draft Thread.Type
		Thread.Category Thread.Milestone Thread.Assignees Thread.FormerIDs Thread.Withheld Thread.Upvotes Message.Hidden
		Message.ID Message.ParentID Message.Kind Message.URL Message.User Message.UserName Message.Role Message.At Message.Text
		Message.Mentions Message.Root Message.Bot Message.Incomplete Count.Emoji Count.N`,
	"Thread.ClosedAt":    `Thread.ClosedAt Thread.State Thread.StateReason Thread.DuplicateOf`,
	"Thread.LockedAt":    `Thread.LockedAt Thread.Locked`,
	"Thread.AnsweredAt":  `Thread.AnsweredAt Thread.Answered`,
	"Event.At":           `Event.At Event.Kind Event.User Event.Value`,
	"Reaction.At":        `Reaction.At Reaction.User Reaction.Emoji Reaction.Bot`,
	"Reaction.RemovedAt": `Reaction.RemovedAt`,
}

// madeUpFor are the fields that tell of a lack, which another reading may make up for.
var madeUpFor = []string{"Room.RepliesMissing", "Thread.Incomplete", "Message.Incomplete"}

// chosen has the values of the fields that cannot take just any.
var chosen = map[string]any{
	"Corpus.Source": "github", "Room.Source": "github", "Frame.Mode": corpus.FrameTop,
	"Thread.Kind": corpus.Issue, "Thread.State": "closed", "Thread.StateReason": corpus.Duplicate, "Message.Kind": "comment",
	"Message.At": nineOClock, "Corpus.FetchedAt": nineOClock.Add(1000 * time.Hour), "Room.FetchedAt": nineOClock.Add(1000 * time.Hour),
}

// eachField visits the fields that hold values, and walks those that hold records.
// With grow, it first gives each list of records one.
func eachField(record reflect.Value, grow bool, visit func(name string, field reflect.Value)) {
	isRecord := func(t reflect.Type) bool { return t.Kind() == reflect.Struct && t != reflect.TypeFor[corpus.Name]() }
	for about, field := range record.Fields() {
		switch name := record.Type().Name() + "." + about.Name; {
		case name == "Corpus.Repairs": // describes one reading, and is never stored
		case isRecord(about.Type):
			eachField(field, grow, visit)
		case field.Kind() == reflect.Slice && isRecord(about.Type.Elem()):
			if grow {
				field.Set(reflect.MakeSlice(about.Type, 1, 1))
			}
			for i := range field.Len() {
				eachField(field.Index(i), grow, visit)
			}
		default:
			visit(name, field)
		}
	}
}

// filled returns a corpus with one record of each type, and a different value in each field.
func filled(t *testing.T) *corpus.Corpus {
	c := &corpus.Corpus{}
	n := 0
	eachField(reflect.ValueOf(c).Elem(), true, func(name string, field reflect.Value) {
		n++
		text := strings.ToLower(strings.ReplaceAll(name, ".", "_"))
		when := nineOClock.Add(time.Duration(n) * time.Hour)
		for _, value := range []any{chosen[name], text, []string{text}, corpus.NameOf(text), n, true, when} {
			if reflect.TypeOf(value) == field.Type() {
				field.Set(reflect.ValueOf(value))
				return
			}
		}
		t.Fatalf("%s is a %s; give it a value in chosen", name, field.Type())
	})
	return c
}

// values returns each field's values, in every record that has it.
func values(c *corpus.Corpus) map[string]string {
	all := map[string]string{}
	eachField(reflect.ValueOf(c).Elem(), false, func(name string, field reflect.Value) { all[name] += fmt.Sprint(field.Interface()) })
	return all
}

func encoded(t *testing.T) []byte {
	var text bytes.Buffer
	if err := file.Encode(&text, filled(t)); err != nil {
		t.Fatal(err)
	}
	return text.Bytes()
}

func TestEveryFieldIsListed(t *testing.T) {
	listed := strings.Fields(strings.Join(slices.Collect(maps.Values(madeAt)), " "))
	if diff := cmp.Diff(slices.Sorted(slices.Values(listed)), slices.Sorted(maps.Keys(values(filled(t))))); diff != "" {
		t.Errorf("list each field once in madeAt, and undo it in classify's view if it has a time (-listed +declared):\n%s", diff)
	}
}

func TestEveryFieldSurvivesAFile(t *testing.T) {
	back, err := file.Decode(bytes.NewReader(encoded(t)), "filled.json")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(values(filled(t)), values(back)); diff != "" {
		t.Errorf("see records.go and decode.go in package file (-written +read):\n%s", diff)
	}
}

func TestEveryFieldIsInTheSchemaAndTheManual(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../docs/corpus.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile("../docs/corpus.md")
	if err != nil {
		t.Fatal(err)
	}
	var document any
	if err := json.Unmarshal(encoded(t), &document); err != nil {
		t.Fatal(err)
	}
	if err := schema.Validate(document); err != nil {
		t.Error(err)
	}
	var compare func(path string, value any, s *jsonschema.Schema)
	compare = func(path string, value any, s *jsonschema.Schema) {
		for s.Ref != nil {
			s = s.Ref
		}
		if list, ok := value.([]any); ok {
			compare(path, list[0], s.Items2020)
		}
		object, ok := value.(map[string]any)
		if !ok || strings.HasSuffix(path, ".unattributed") {
			return
		}
		if diff := cmp.Diff(slices.Sorted(maps.Keys(object)), slices.Sorted(maps.Keys(s.Properties))); diff != "" {
			t.Fatalf("%s (-written +in the schema):\n%s", path, diff)
		}
		for key, member := range object {
			if !bytes.Contains(manual, []byte("`"+key+"`")) && !bytes.Contains(manual, []byte(`"`+key+`":[`)) {
				t.Errorf("docs/corpus.md does not describe %s.%s", path, key)
			}
			compare(path+"."+key, member, s.Properties[key])
		}
	}
	compare("file", document, schema)
}

func TestEveryFieldSurvivesAMerge(t *testing.T) {
	// bare knows the same things, and says nothing of them.
	bare := func(later time.Duration) *corpus.Corpus {
		c := filled(t)
		const kept = "Corpus.Simulated Room.ID Room.FetchedAt Thread.ID Message.ID Reaction.User Reaction.Emoji Reaction.At"
		eachField(reflect.ValueOf(c).Elem(), false, func(name string, field reflect.Value) {
			if !slices.Contains(strings.Fields(kept), name) {
				field.SetZero()
			}
		})
		room := &c.Rooms[0]
		room.FetchedAt = room.FetchedAt.Add(later)
		room.Gaps = nil
		room.Threads[0].Events = nil
		room.Threads[0].Messages[0].Unattributed = nil
		return c
	}
	for name, test := range map[string]struct {
		other  *corpus.Corpus
		except []string
	}{
		"itself":             {filled(t), nil},
		"a bare earlier one": {bare(-time.Hour), madeUpFor},
		"a bare later one":   {bare(time.Hour), append([]string{"Corpus.FetchedAt", "Room.FetchedAt", "Room.CompleteSince"}, madeUpFor...)},
	} {
		union, err := merge.Union(filled(t), test.other)
		if err != nil {
			t.Fatal(err)
		}
		got := values(union)
		for field, want := range values(filled(t)) {
			if got[field] != want && !slices.Contains(test.except, field) {
				t.Errorf("merged with %s, %s is %q, want %q; see packages merge and reconcile", name, field, got[field], want)
			}
		}
	}
}

func TestEveryFieldIsUndoneBeforeItsTime(t *testing.T) {
	times := map[string]corpus.Time{}
	eachField(reflect.ValueOf(filled(t)).Elem(), false, func(name string, field reflect.Value) {
		if at, ok := field.Interface().(corpus.Time); ok {
			times[name] = at
		}
	})
	final := values(filled(t))
	for moment, at := range times {
		for _, asOf := range []corpus.Time{at - 1, at} {
			c := filled(t)
			options := classify.DefaultOptions()
			options.AsOf = asOf
			findings, err := classify.Analyze(c, options)
			if err != nil {
				t.Fatal(err)
			}
			past := *c
			past.Rooms = []corpus.Room{*findings.Rooms[0].Room}
			shown := values(&past)
			for event, fields := range madeAt {
				for field := range strings.FieldsSeq(fields) {
					if want := times[event] <= asOf; (shown[field] == final[field]) != want {
						t.Errorf("as of %s%+d µs, %s is %q; it should be shown: %t", moment, asOf-at, field, shown[field], want)
					}
				}
			}
			if diff := cmp.Diff(final, values(c)); diff != "" {
				t.Fatalf("looking back changed the corpus:\n%s", diff)
			}
		}
	}
}
