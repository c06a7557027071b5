package needs_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/needs/index"
	"github.com/reactions/reactions/internal/needs/similar"
)

// tracker invents issues of 8 + 120 words, drawn by Zipf's law. One in five is open.
func tracker(threads int) *corpus.Corpus {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.2, 8, 1<<20)
	write := func(words int) string {
		var text strings.Builder
		for i := range words {
			for n := zipf.Uint64() + 400; n > 0; n /= 20 {
				text.WriteByte("abcdefghiklmnoprstuw"[n%20])
			}
			text.WriteByte("           \n"[i%12])
		}
		return text.String()
	}
	start := corpus.TimeOf(time.Date(2016, 1, 1, 0, 0, 0, 0, time.UTC))
	room := corpus.Room{ID: "o/r", FetchedAt: start.Add(time.Duration(threads) * time.Hour)}
	for n := range threads {
		id := fmt.Sprint("o/r#", n+1)
		opening := corpus.Message{ID: id, Root: true, User: corpus.NameOf(id), At: start.Add(time.Duration(n) * time.Hour), Text: write(120)}
		t := corpus.Thread{ID: id, Kind: corpus.Issue, State: "open", Title: write(8), Messages: []corpus.Message{opening}}
		if n%5 > 0 {
			t.State, t.ClosedAt = "closed", opening.At.Add(time.Hour)
		}
		room.Threads = append(room.Threads, t)
	}
	return &corpus.Corpus{Simulated: true, Rooms: []corpus.Room{room}}
}

// Ten times the threads may cost 15 times the time, and 200,000 threads 20 s and 500 MB for the two together.
func BenchmarkNeeds(b *testing.B) {
	for _, threads := range []int{2000, 20000, 200000} {
		c := tracker(threads)
		for name, work := range map[string]func(*classify.Findings){
			"similar": func(f *classify.Findings) { similar.Of(f).MatchAll() },
			"index":   func(f *classify.Findings) { index.Of(f).Parts(500) },
		} {
			b.Run(fmt.Sprint(name, "/", threads), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					b.StopTimer()
					f, err := classify.Analyze(c, classify.DefaultOptions())
					if err != nil {
						b.Fatal(err)
					}
					runtime.GC()
					b.StartTimer()
					work(f)
				}
			})
		}
	}
}
