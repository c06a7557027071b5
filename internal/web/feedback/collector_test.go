package feedback

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus/emoji"
	"github.com/reactions/reactions/internal/source/capture/store"
)

func TestARepeatCountsOnce(t *testing.T) {
	r := newRig(t)
	for range 3 {
		r.wait(time.Second)
		r.send(1, "word", shown)
		r.send(1, "word", answered, fields{"text": " Useful! "})
		r.send(2, "word", answered, fields{"text": "useful"})
		r.send(1, "picker", missed)
		r.send(2, "picker", spotOn, fields{"kind": "wanted"})
		r.send(1, "micro", down)
	}
	got := r.report()
	if diff := cmp.Diff([]WordCount{{"useful", 2}}, got.Words); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]KindCount{{Kind: "surges", Missed: 1, Down: 1}, {Kind: "wanted", SpotOn: 1}}, got.Kinds); diff != "" {
		t.Error(diff)
	}
	// The second reader's "shown" was lost, and their answer stands for it.
	if h := got.Variants[2]; h.Measure != "response" || h.Count != 2 || h.Of != 2 {
		t.Errorf("health = %+v", got.Variants)
	}
}

func TestRefusedSignalsLeaveNothing(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Warn = func(error) {} })
	signals, good := r.Address+"/signals", signalBody(1, "picker", useful)
	for _, origin := range []string{"", "null", "http://site.example", site + ".evil.example", site + ":8443"} {
		r.expect(http.StatusForbidden, "POST", signals, good, "Origin", origin)
	}
	r.expect(http.StatusForbidden, "POST", signals, good, "Sec-GPC", "1")
	r.expect(http.StatusMethodNotAllowed, "GET", signals, good)
	r.expect(http.StatusRequestEntityTooLarge, "POST", signals, good+strings.Repeat(" ", maxBody))
	for _, body := range []string{
		"", "null", "[]", good[:40], signalBody(1, "picker", up), signalBody(1, "poll", shown), signalBody(1, "word", answered),
		signalBody(1, "word", answered, fields{"text": strings.Repeat("é", 51)}), signalBody(1, "word", skipped, fields{"text": "a"}),
		signalBody(1, "word", shown, fields{"reader": "me"}), signalBody(1, "word", shown, fields{"variant": "a b"}),
		signalBody(1, "picker", useful, fields{"kind": "a/b"}), signalBody(1, "micro", shown, fields{"finding": ""}),
		signalBody(1, "picker", useful, fields{"finding": "\x1b[2J"}),
	} {
		r.expect(http.StatusBadRequest, "POST", signals, body)
	}
	if got := r.report(); len(got.Variants)+len(got.Kinds)+len(got.Words) > 0 {
		t.Errorf("stored: %+v", got)
	}
	r.send(1, "word", answered, fields{"text": strings.Repeat("é", 50)})
}

func TestRateLimits(t *testing.T) {
	r := newRig(t)
	post := func(want, reader int, from string) {
		t.Helper()
		r.expect(want, "POST", r.Address+"/signals", signalBody(reader, "word", shown), "X-Forwarded-For", from)
	}
	for i := range perNetwork {
		post(http.StatusNoContent, i/perReader, fmt.Sprintf("198.51.100.%d, 2001:db8::%x", i%250, i))
	}
	post(http.StatusTooManyRequests, 0, "203.0.113.77")
	post(http.StatusTooManyRequests, 99, "2001:db8::ffff")
	post(http.StatusNoContent, 99, "203.0.113.77")
	r.wait(time.Minute)
	post(http.StatusNoContent, 0, "2001:db8::1")
	r.stop()
	wantAbsent(t, r.path, "203.0.113.77", "2001:db8", "127.0.0.1", "Go-http-client")
}

func TestOnlyANearProxyIsBelieved(t *testing.T) {
	for peer, want := range map[string]string{"192.0.2.1:9": "192.0.2.1", "10.0.0.2:9": "203.0.113.5", "[::1]:9": "203.0.113.5"} {
		if got := network(&http.Request{RemoteAddr: peer, Header: http.Header{"X-Forwarded-For": {"203.0.113.5"}}}); got != want {
			t.Errorf("from %s: %q, want %q", peer, got, want)
		}
	}
}

// wantAbsent looks through the bytes of a database and the files beside it.
func wantAbsent(t *testing.T, path string, texts ...string) {
	t.Helper()
	files, _ := filepath.Glob(path + "*")
	for _, file := range files {
		content, _ := os.ReadFile(file)
		for _, text := range texts {
			if bytes.Contains(content, []byte(text)) {
				t.Errorf("%s holds %q", filepath.Base(file), text)
			}
		}
	}
}

func TestRetention(t *testing.T) {
	r := newRig(t)
	r.send(0xabcdef, "word", answered, fields{"text": "bygone"})
	r.send(0xabcdef, "picker", missed)
	r.send(0xabcdef, "picker", missed, fields{"finding": "forgotten"})
	r.subscribe("stays@example.org")
	r.expect(http.StatusOK, "POST", r.Address+"/subscribe", "address=unconfirmed@example.org")
	r.mail(Issue{AsOf: firstStart})
	r.wait(80 * day)
	r.send(2, "word", answered, fields{"text": "recent"})
	r.send(2, "picker", useful)
	r.wait(11 * day)
	r.stop()
	r.start()
	got := r.report()
	if fmt.Sprint(got.Words, got.Kinds, got.Subscribers) != "[{recent 1}] [{surges 0 1 0 0 0 0}] 1" {
		t.Errorf("after 91 days: %+v", got)
	}
	if again := r.mail(Issue{AsOf: firstStart}); len(again) > 0 {
		t.Error("retention let a second copy go")
	}
	c, err := store.ReadCorpus(t.Context(), r.path, r.clock())
	r.must(err)
	if finding := c.Rooms[0].Threads[0].Messages[0]; len(finding.Reactions) != 1 || !finding.Incomplete {
		t.Errorf("a finding that lost its first reactions must get no shape: %+v", finding)
	}
	wantAbsent(t, r.path, "bygone", "0abcdef", "forgotten", "unconfirmed@")
}

func TestTheReadersAreAPrivateRoom(t *testing.T) {
	r := newRig(t)
	for reader, choice := range []string{changedMind, useful, spotOn, missed, useful} {
		r.wait(time.Minute)
		r.send(reader, "picker", choice)
		r.send(reader, "picker", choice, fields{"finding": "undated", "published": nil})
	}
	r.send(1, "word", answered, fields{"text": "clear"})
	c, err := store.ReadCorpus(t.Context(), r.path, r.clock())
	r.must(err)
	findings, err := classify.Analyze(c, classify.DefaultOptions())
	r.must(err)
	if room := findings.Rooms[0]; !room.Private || room.ID != "feedback:readers" || room.Totals.Messages != 3 || room.Totals.Timed != 10 {
		t.Errorf("room = %+v", room)
	}
	if findings.Totals.Shaped != 1 || len(findings.Repairs) > 0 {
		t.Fatalf("only the dated finding can have a shape: %+v, %v", findings.Totals, findings.Repairs)
	}
	for name, glyph := range map[string]string{changedMind: "🌊", useful: "💛", spotOn: "👁", missed: "😶", tellMore: "💬"} {
		if emoji.Fold(name) != emoji.Fold(glyph) {
			t.Errorf("%s is not %s", name, glyph)
		}
	}
}

func TestWhatCannotBeStoredIsNotAcknowledged(t *testing.T) {
	var warnings atomic.Int32
	r := newRig(t, func(o *Options) { o.Warn = func(error) { warnings.Add(1) } })
	r.must(r.save(statement(`ALTER TABLE feedback_steps RENAME TO broken`)))
	for reader := range 3 {
		r.expect(http.StatusServiceUnavailable, "POST", r.Address+"/signals", signalBody(reader, "word", shown))
	}
	r.must(r.save(statement(`ALTER TABLE broken RENAME TO feedback_steps`)))
	r.send(1, "word", shown)
	if warnings.Load() != 1 {
		t.Errorf("%d warnings, want one", warnings.Load())
	}
}

func FuzzRequests(f *testing.F) {
	r := newRig(f, func(o *Options) { o.Confirm = func(context.Context, string, string) error { return nil } })
	r.must(r.save(statement(`INSERT INTO feedback_subscribers VALUES ('a@example.org', 'T', 1, 1)`)))
	r.mail(Issue{AsOf: firstStart})
	paths := []string{"/signals", "/subscribe", "/confirm", "/answer", "/unsubscribe"}
	f.Add(uint8(0), "", signalBody(1, "word", answered, fields{"text": "<@a> clear"}))
	f.Add(uint8(0), "", signalBody(1, "micro", down))
	f.Add(uint8(1), "", "address=b%40example.org")
	f.Add(uint8(1), "", "address=%3Cscript%3E")
	f.Add(uint8(2), "t=T", "")
	f.Add(uint8(3), "t=T&w=2026-W10&a=more", "text=%3Cscript%3E")
	f.Add(uint8(4), "t=U", "List-Unsubscribe=One-Click")
	handler := r.handler()
	f.Fuzz(func(t *testing.T, path uint8, query, body string) {
		r.wait(time.Minute)
		request := httptest.NewRequest(http.MethodPost, paths[int(path)%len(paths)], strings.NewReader(body))
		request.URL.RawQuery = query
		request.Header = http.Header{"Origin": {site}, "Content-Type": {"application/x-www-form-urlencoded"}}
		reply := httptest.NewRecorder()
		handler.ServeHTTP(reply, request)
		if reply.Code >= 500 || strings.Contains(reply.Body.String(), "<script") {
			t.Fatalf("%d: %s", reply.Code, reply.Body)
		}
		if reply.Code == http.StatusNoContent {
			if _, err := ReadReport(t.Context(), r.path, r.clock()); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// BenchmarkCollector has 32 clients make choices, the costliest signal, over HTTP and onto the disk.
func BenchmarkCollector(b *testing.B) {
	r := newRig(b, func(o *Options) { o.Now = time.Now })
	var sent atomic.Int64
	b.SetParallelism(max(32/runtime.GOMAXPROCS(0), 1))
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			n := int(sent.Add(1))
			r.send(n, "picker", useful, fields{"finding": fmt.Sprint("owner/repo#", n%200)})
		}
	})
	b.StopTimer()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "requests/s")
	if stored := r.report().Kinds[0].Useful; stored != b.N {
		b.Errorf("%d were acknowledged, and %d stored", b.N, stored)
	}
}
