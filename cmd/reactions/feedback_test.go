package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/mailpit"
	"github.com/reactions/reactions/internal/testkit/standin/openai"
	"github.com/reactions/reactions/internal/web/feedback"
)

func TestFeedbackScripts(t *testing.T) {
	t.Parallel()
	fixture := filepath.Join(testkit.Root(t), "internal", "web", "feedback", "testdata", "v1.db")
	testscript.Run(t, testscript.Params{
		Dir: "testdata/feedback", Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			model := openai.Start(t)
			model.Reply = `{"wishes":[{"wish":"a view of each label","kano":"attractive","theme":"features"}],"friction":[],"engagement":[]}`
			env.Vars = append(env.Vars, "FIXTURE="+fixture, "MODEL_URL="+model.BaseURL(), "LLM_API_KEY="+openai.Key)
			return shareCaches(env)
		},
	})
}

// An owner runs the real program in a folder of their own.
type owner struct {
	*testing.T
	dir string
	env []string
}

func newOwner(t *testing.T, settings string) *owner {
	t.Parallel()
	o := &owner{T: t, dir: t.TempDir()}
	o.configure(settings)
	return o
}

func (o *owner) configure(settings string) {
	testkit.WriteFile(o, filepath.Join(o.dir, "reactions.toml"), "base_url = 'https://Site.example:443/r/'\n"+settings)
}

func (o *owner) command(args ...string) *exec.Cmd {
	process := exec.CommandContext(o.Context(), "reactions", args...)
	process.Dir = o.dir
	process.Env = append(os.Environ(), o.env...)
	process.Stderr = o.Output()
	return process
}

func (o *owner) run(args ...string) string {
	o.Helper()
	output, err := o.command(args...).Output()
	if err != nil {
		o.Fatalf("%v: %v", args, err)
	}
	return string(output)
}

var loopbackAddress = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

// start returns once a server has printed its address.
func (o *owner) start(args ...string) (address string, process *exec.Cmd) {
	o.Helper()
	process = o.command(args...)
	output, _ := process.StdoutPipe()
	if err := process.Start(); err != nil {
		o.Fatal(err)
	}
	o.Cleanup(func() { _ = process.Wait() })
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		o.Fatal(err)
	}
	return loopbackAddress.FindString(line), process
}

func (o *owner) collect() (address string, process *exec.Cmd) {
	return o.start("feedback", "serve", "--listen", "127.0.0.1:0")
}

func (o *owner) report(args ...string) (r feedback.Report) {
	o.Helper()
	if err := json.Unmarshal([]byte(o.run(append([]string{"feedback", "report", "--format", "json"}, args...)...)), &r); err != nil {
		o.Fatal(err)
	}
	return r
}

// visit posts a body, or with none gets the page. It returns "" unless that succeeds.
func visit(address, origin, body string) string {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, _ := http.NewRequest(method, address, strings.NewReader(body))
	request.Header = http.Header{"Origin": {origin}, "Content-Type": {"application/x-www-form-urlencoded"}}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return ""
	}
	defer reply.Body.Close()
	page, _ := io.ReadAll(reply.Body)
	if reply.StatusCode >= 300 {
		return ""
	}
	return reply.Status + string(page)
}

func sayWord(collector, origin string, reader int64) bool {
	return visit(collector+"/signals", origin, fmt.Sprintf(
		`{"reader":"%032[1]x","visit":"%032[1]x","channel":"word","variant":"word","step":"answered","text":"w%[1]d"}`, reader)) != ""
}

func TestAcknowledgedFeedbackSurvivesAKill(t *testing.T) {
	o := newOwner(t, "")
	collector, process := o.collect()
	var next atomic.Int64
	var acknowledged sync.Map
	var clients sync.WaitGroup
	for range 8 {
		clients.Go(func() {
			for reader := next.Add(1); sayWord(collector, "https://site.example", reader); reader = next.Add(1) {
				if acknowledged.Store(fmt.Sprint("w", reader), true); reader >= 100 {
					_ = process.Process.Kill()
				}
			}
		})
	}
	clients.Wait()
	_ = process.Process.Kill()
	_ = process.Wait()
	for _, word := range o.report().Words {
		acknowledged.Delete(word.Word)
	}
	for lost := range acknowledged.Range {
		t.Errorf("%s was acknowledged, and lost", lost)
	}
	collector, _ = o.collect()
	for reader := range next.Load() {
		sayWord(collector, "https://site.example", reader+1)
	}
	if words := o.report().Words; len(words) < 100 || len(words) != int(next.Load()) || words[0].Count != 1 {
		t.Errorf("after all %d were sent again: %v", next.Load(), words)
	}
}

func TestASubscribersRoundTrip(t *testing.T) {
	server := mailpit.Start(t)
	const settings = "title = 'Our room'\n[feedback]\nfrom = 'Reactions <digest@example.org>'\n"
	o := newOwner(t, settings)
	o.env = []string{"REACTIONS_SMTP_URL=smtp://" + server.SMTP}
	collector, _ := o.collect()
	o.configure(settings + "url = '" + collector + "'")
	o.run("simulate", "--reactions", "1500", "--out", "corpus.json")
	expect := func(got, want string) {
		t.Helper()
		if !strings.Contains(got, want) {
			t.Fatalf("no %q in:\n%s", want, got)
		}
	}
	linkIn := func(m mailpit.Message, after string) string {
		return regexp.MustCompile(after + `:\s+(\S+)`).FindStringSubmatch(m.Text)[1]
	}

	expect(visit(collector+"/subscribe", collector, "address="+url.QueryEscape("reader+r@example.org")), "Check your inbox")
	confirm := linkIn(server.Messages()[0], "press Subscribe")
	expect(visit(confirm, "", ""), "<button>Subscribe")
	expect(o.run("digest", "--to", "email"), "to 0 subscribers")
	expect(visit(confirm, collector, "pressed"), "You are subscribed")
	expect(o.run("digest", "--to", "email"), "to 1 subscriber; 0 had it")
	expect(o.run("digest", "--to", "email"), "to 0 subscribers; 1 had it")

	messages := server.Messages()
	if len(messages) != 2 {
		t.Fatalf("%d messages, want a confirmation and a digest", len(messages))
	}
	digest := messages[1]
	expect(digest.To[0].Address+" "+digest.Subject, "reader+r@example.org (Simulated) Our room: ")
	for _, answer := range []string{"Yes", "Not really", "Tell me more"} {
		link := linkIn(digest, answer)
		expect(digest.HTML, `href="`+strings.ReplaceAll(link, "&", "&amp;")+`"`)
		expect(visit(link, "", ""), answer)
	}
	expect(fmt.Sprint(o.report().Emails), " 1 0 0 0}")
	expect(visit(linkIn(digest, "Tell me more"), collector, "text=Why+this+one%3F"), "Thank you")
	expect(o.run("feedback", "report"), "Why this one?")

	unsubscribe := strings.Trim(digest.Headers["List-Unsubscribe"][0], "<>")
	expect(visit(unsubscribe, "", ""), "<button>Unsubscribe")
	expect(digest.Headers["List-Unsubscribe-Post"][0], "List-Unsubscribe=One-Click")
	expect(visit(unsubscribe, "", "List-Unsubscribe=One-Click"), "You are unsubscribed")
	expect(o.run("digest", "--to", "email", "--as-of", "2100-01-01"), "to 0 subscribers; 0 had it")
}

func TestServeRunsACollectorOfItsOwn(t *testing.T) {
	o := newOwner(t, "[feedback]\nurl = 'https://real.example'")
	temporary := t.TempDir()
	o.env = []string{"TMPDIR=" + temporary, "TMP=" + temporary}
	o.run("simulate", "--reactions", "300", "--out", "corpus.json")
	site, process := o.start("serve", "--port", "0")
	front := visit(site, "", "")
	if strings.Contains(front, "real.example") || !sayWord(loopbackAddress.FindString(front), site, 7) {
		t.Fatal("the preview does not send to its own collector")
	}
	weights := regexp.MustCompile(`"weight":\d+`).FindAllString(html.UnescapeString(front), -1)
	if fmt.Sprint(weights) != `["weight":100 "weight":100 "weight":0]` {
		t.Errorf("the line, the picker and the micro-prompt have %s", weights)
	}
	databases, _ := filepath.Glob(filepath.Join(temporary, "*", "feedback.db"))
	if words := o.report("--db", databases[0]).Words; fmt.Sprint(words) != "[{w7 1}]" {
		t.Errorf("words = %v", words)
	}
	if process.Process.Signal(os.Interrupt) != nil {
		return // Windows has no such signal
	}
	if err := process.Wait(); err != nil || len(testkit.ReadTree(t, temporary)) > 0 {
		t.Errorf("exit: %v; left behind: %d files", err, len(testkit.ReadTree(t, temporary)))
	}
}
