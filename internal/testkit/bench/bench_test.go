//go:build unix

package bench

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/reactions/reactions/internal/testkit"
)

// TestMain lets the test binary act as a command. The baseline needs a process
// like the others, and a child's peak memory starts from its parent's, so the
// parent must never hold a corpus.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && helpers[os.Args[1]] != nil {
		if err := helpers[os.Args[1]](os.Args[2]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	os.Exit(m.Run())
}

// decodeWithStandardLibrary is the baseline: the file into plain structs.
func decodeWithStandardLibrary(path string) error {
	var decoded struct {
		Threads []struct {
			ThreadID                           string `json:"thread_id"`
			Source, Channel, Title, URL, State string
			Messages                           []struct {
				MsgID          string `json:"msg_id"`
				ThreadID       string `json:"thread_id"`
				ParentID       string `json:"parent_id"`
				IsRoot         bool   `json:"is_root"`
				User, TS, Text string
				Mentions       []string
				Reactions      []struct{ User, Emoji, TS string }
			}
		}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, &decoded)
}

func binary(b *testing.B) string {
	if os.Getenv("REACTIONS_BINARY") == "" {
		b.Skip("run with `make bench`")
	}
	return os.Getenv("REACTIONS_BINARY")
}

// run returns a command's peak resident memory in MB.
func run(b *testing.B, command ...string) float64 {
	process := exec.Command(command[0], command[1:]...)
	if output, err := process.CombinedOutput(); err != nil {
		b.Fatalf("%v: %v\n%s", command, err, output)
	}
	peak := float64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak / 1e6
	}
	return peak * 1024 / 1e6
}

// measure reports a command's mean time and peak memory, and returns the time.
func measure(b *testing.B, name string, baseline time.Duration, command ...string) (mean time.Duration) {
	b.Run(name, func(b *testing.B) {
		var peak float64
		for b.Loop() {
			peak = max(peak, run(b, command...))
		}
		mean = b.Elapsed() / time.Duration(b.N)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(mean.Seconds(), "s")
		b.ReportMetric(peak, "MB")
		if baseline > 0 {
			b.ReportMetric(float64(mean)/float64(baseline), "×baseline")
		}
	})
	return mean
}

// measureCore times the baseline, classify and build on one file.
func measureCore(b *testing.B, path string) (baseline time.Duration) {
	baseline, site := measure(b, "baseline", 0, os.Args[0], "baseline", path), filepath.Join(b.TempDir(), "site")
	measure(b, "classify", baseline, binary(b), "classify", "--twins", "--dialects", "--corpus", path)
	if measure(b, "build", baseline, binary(b), "build", "--corpus", path, "--out", site) > 0 {
		describeSite(b, site)
	}
	return baseline
}

func describeSite(b *testing.B, dir string) {
	var files, total, largest, front int64
	err := filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			files, total, largest = files+1, total+info.Size(), max(largest, info.Size())
			if info.Name() == "index.html" {
				front = info.Size()
			}
		}
		return err
	})
	fmt.Printf("    site: %d files, %d MB in all, the largest %.1f MB, index.html %d KB\n", files, total/1e6, float64(largest)/1e6, front/1e3)
	if err != nil || files >= 20000 || largest > 25e6 || front >= 200e3 {
		b.Errorf("the site is past its limits (%v)", err)
	}
}

func BenchmarkSimulated(b *testing.B) {
	for _, reactions := range []string{"100000", "1000000", "10000000"} {
		b.Run(reactions, func(b *testing.B) {
			dir := b.TempDir()
			path := filepath.Join(dir, "corpus.json")
			run(b, binary(b), "simulate", "--reactions", reactions, "--out", path)
			baseline := measureCore(b, path)
			if reactions != "1000000" {
				return
			}
			table := filepath.Join(dir, "reactions.csv")
			measure(b, "classify-json", baseline, "sh", "-c", `"$0" classify --format json --corpus "$1" >/dev/null`, binary(b), path)
			measure(b, "ask", baseline, binary(b), "ask", "which asks did nobody answer?", "--raw", "--corpus", path)
			measure(b, "ask-search", baseline, binary(b), "ask", "memory use", "--raw", "--corpus", path)
			measure(b, "export-graph", baseline, binary(b), "export", "--format", "graphml", "--corpus", path, "--out", filepath.Join(dir, "graph"))
			measure(b, "export-csv", baseline, binary(b), "export", "--format", "csv", "--corpus", path, "--out", table)
			measure(b, "import-csv", baseline, "sh", "-c", `rm -f "$2"; "$0" import "$1" --out "$2"`,
				binary(b), table, filepath.Join(dir, "imported.json"))
		})
	}
}

func BenchmarkProject(b *testing.B) { measureCorpora(b, "20000-threads", "200000-threads") }

func BenchmarkAwkward(b *testing.B) {
	measureCorpora(b, "foreign-layout", "one-huge-message", "one-huge-thread", "one-room", "many-rooms")
}

func measureCorpora(b *testing.B, names ...string) {
	for _, name := range names {
		b.Run(name, func(b *testing.B) {
			binary(b)
			path := filepath.Join(b.TempDir(), "corpus.json")
			run(b, os.Args[0], name, path)
			measureCore(b, path)
		})
	}
}

// BenchmarkRealText reads a plain copy, since the baseline does not unzip.
func BenchmarkRealText(b *testing.B) {
	path := filepath.Join(b.TempDir(), "rust.json")
	run(b, "sh", "-c", `gzip -dc "$0" >"$1"`, testkit.Shared(b, "real/rust.json.gz"), path)
	measureCore(b, path)
}

func BenchmarkSmall(b *testing.B) {
	measure(b, "help", 0, binary(b), "--help")
	measure(b, "build-real", 0, binary(b), "build",
		"--corpus", testkit.Shared(b, "real/github.json.gz"), "--out", filepath.Join(b.TempDir(), "site"))
}
