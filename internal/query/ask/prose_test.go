package ask

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/query/llm"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit/standin/openai"
)

func TestVet(t *testing.T) {
	const facts = "There are 1,310 shaped messages in 2 rooms. 7 of them (5.3%) are splits.\n- n: 21; sentiment: -0.5"
	for reply, kept := range map[string]bool{
		"Few messages split the room.":               true,
		"7 of 1310 messages (5.30 %) were splits.":   true,
		"Seven splits in two rooms, or 5.3 percent.": true,
		"No one split had over twenty-one people.":   true,
		"Sentiment fell to −0.5.":                    true,
		"8 messages were splits.":                    false,
		"Eight messages were splits.":                false,
		"Only one message was a split.":              false,
		"About 5% were splits.":                      false,
		"7% were splits.":                            false,
		"There were 310 messages.":                   false,
		"There were 3 splits.":                       false,
		"There were 7k messages.":                    false,
		"Sentiment was 0.5.":                         false,
		"Twenty-two people took part.":               false,
		"Half of them were splits.":                  false,
		"Two hundred were splits.":                   false,
		"٩ were splits.":                             false,
		"7 were splits. Another 12 were not.":        false,
		"See https://example.org for more.":          false,
		" \n":                                        false,
		strings.Repeat("very ", 100) + "long.":       false,
	} {
		if sentence, err := vet(reply, facts); (err == nil) != kept || (sentence != "") != kept {
			t.Errorf("%q: got %q, %v; want kept = %v", reply, sentence, err, kept)
		}
	}
	if got, _ := vet("Few\x1b were\nsplits. That is rare.", facts); got != "Few were splits." {
		t.Errorf("got %q, want the first sentence on one clean line", got)
	}
}

func TestProse(t *testing.T) {
	splits, movers := Request{Question: "where did the room disagree?"}, Request{Question: "who moves first?"}
	for name, c := range map[string]struct {
		request                      Request
		private, direct, sendPrivate bool
		status                       int
		sent, kept                   bool
	}{
		"public":               {request: splits, sent: true, kept: true},
		"people":               {request: movers, sent: true, kept: true},
		"people in search":     {request: Request{Question: "jade tapir5"}, sent: true, kept: true},
		"failure":              {request: splits, status: http.StatusInternalServerError, sent: true},
		"private":              {request: splits, private: true},
		"private, allowed":     {request: splits, private: true, sendPrivate: true, sent: true, kept: true},
		"private, not covered": {request: Request{Question: "splits in tidepool"}, private: true, sent: true, kept: true},
		"direct":               {request: splits, direct: true, sendPrivate: true},
		"a table":              {request: Request{Tool: "accounts"}, sendPrivate: true},
		"preferences":          {request: Request{Tool: toolPreferences, Question: "sim-jade-tapir5"}, sendPrivate: true},
	} {
		t.Run(name, func(t *testing.T) {
			server, sample := openai.Start(t), simulate.Sample()
			server.Reply, server.Refuse = "A few messages stand out.", func(int) int { return c.status }
			sample.Rooms[0].Private, sample.Rooms[0].Direct = c.private, c.direct
			a, rows := answer(t, optionsFor(t, sample), c.request)
			prepare := func() (*publish.Report, error) {
				return publish.Prepare(sample, classify.DefaultOptions(), publish.Options{IncludePrivate: c.sendPrivate, Names: true})
			}
			err := a.AddProse(t.Context(), &llm.Client{BaseURL: server.BaseURL(), Key: openai.Key, Model: "m", Timeout: time.Minute}, prepare)
			sent := strings.Join(server.Requests(), "")
			if len(rows) == 0 || (sent != "") != c.sent || (a.Prose == server.Reply) != c.kept {
				t.Errorf("%d rows, prose %q, error %v; sent %q", len(rows), a.Prose, err, sent)
			}
			if strings.Contains(sent, "sim-") || (c.private && !c.sendPrivate && strings.Contains(sent, "kestrel")) {
				t.Errorf("a person or a private room was sent: %s", sent)
			}
		})
	}
}
