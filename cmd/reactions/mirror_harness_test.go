//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/dendrite"
	"github.com/reactions/reactions/internal/testkit/standin/graph"
	"github.com/reactions/reactions/internal/testkit/standin/matrix"
)

// A bridge runs the real program between a stand-in for Graph and a homeserver.
type bridge struct {
	*testing.T
	dir   string
	graph *graph.Server

	homeserver, room string
	token, reader    string // the mirror's, and that of someone who can read the room

	// The mirror reaches the homeserver through a tap, which shows onWrite each
	// send and redaction that has been agreed to, before the mirror hears of it.
	tap      string
	requests atomic.Int64
	onWrite  atomic.Pointer[func(*http.Request)]
}

func newBridge(t *testing.T) *bridge { return &bridge{T: t, dir: t.TempDir(), graph: graph.Start(t)} }

func standInBridge(t *testing.T) *bridge {
	b := newBridge(t)
	server := matrix.Start(t)
	server.Set(func(s *matrix.Settings) { s.Forgetful = true })
	b.room = matrix.Room
	b.token = matrix.ServiceToken
	b.reader = matrix.ServiceToken
	b.connect(server.URL)
	return b
}

// dendriteBridge takes the steps in docs/mirror.md.
func dendriteBridge(t *testing.T) *bridge {
	b := newBridge(t)
	b.run("mirror", "registration", "--server-name", dendrite.ServerName)
	const registration = "reactions-registration.yaml"
	b.token = regexp.MustCompile(`as_token: "(\w+)"`).FindStringSubmatch(testkit.ReadTree(t, b.dir)[registration])[1]
	b.connect(dendrite.Start(t, filepath.Join(b.dir, registration)))
	b.reader = b.register("owner")
	b.createRoom(`"invite":["@_reactions:example.org"]`)
	return b
}

func (b *bridge) register(name string) (token string) {
	account := b.call("POST", "register", `{"username":"`+name+`","password":"for a test only","auth":{"type":"m.login.dummy"}}`)
	return account["access_token"].(string)
}

func (b *bridge) createRoom(fields string) {
	b.room = b.call("POST", "createRoom", `{"preset":"private_chat",`+fields+`}`)["room_id"].(string)
}

func (b *bridge) connect(homeserver string) {
	b.homeserver = homeserver
	target, _ := url.Parse(homeserver)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy.ModifyResponse = func(response *http.Response) error {
		b.requests.Add(1)
		path := response.Request.URL.Path
		isWrite := strings.Contains(path, "/send/") || strings.Contains(path, "/redact/")
		if onWrite := b.onWrite.Load(); onWrite != nil && isWrite && response.StatusCode == http.StatusOK {
			(*onWrite)(response.Request)
		}
		return nil
	}
	tap := httptest.NewServer(proxy)
	b.Cleanup(tap.Close)
	b.tap = tap.URL
}

func (b *bridge) call(method, path, body string) (reply map[string]any) {
	b.Helper()
	request, _ := http.NewRequest(method, b.homeserver+"/_matrix/client/v3/"+path, strings.NewReader(body))
	if b.reader != "" && path != "register" {
		request.Header.Set("Authorization", "Bearer "+b.reader)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		b.Fatal(err)
	}
	defer response.Body.Close()
	if text, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK || json.Unmarshal(text, &reply) != nil {
		b.Fatalf("%s: %s: %s", path, response.Status, text)
	}
	return reply
}

func (b *bridge) capture(flags ...string) []string {
	return append([]string{"capture", "teams", "--channel", "Design/General", "--api-url", b.graph.URL, "--login-url", b.graph.URL}, flags...)
}

func (b *bridge) mirror(flags ...string) []string {
	return append([]string{"mirror", "--homeserver", b.tap, "--room", "Design/General=" + b.room}, flags...)
}

func (b *bridge) command(args []string) *exec.Cmd {
	command := exec.CommandContext(b.Context(), "reactions", args...)
	command.Dir = b.dir
	command.Env = append(os.Environ(), "MATRIX_TOKEN="+b.token, "TEAMS_TOKEN=",
		"TEAMS_TENANT_ID="+graph.Tenant, "TEAMS_CLIENT_ID="+graph.ClientID, "TEAMS_CLIENT_SECRET="+graph.ClientSecret)
	return command
}

func (b *bridge) run(args ...string) string {
	b.Helper()
	output, err := b.command(args).CombinedOutput()
	if err != nil {
		b.Fatalf("%v: %v\n%s", args, err, output)
	}
	return string(output)
}

func (b *bridge) start(args []string) *exec.Cmd {
	b.Helper()
	process := b.command(args)
	process.Stderr = b.Output()
	if err := process.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = process.Wait() }) // the test's context ends it
	return process
}

// runUntilKilled gives arm a step, the nth call of which is a kill -9.
func (b *bridge) runUntilKilled(args []string, n int64, arm func(step func())) {
	b.Helper()
	var steps atomic.Int64
	started := make(chan *os.Process, 1)
	arm(func() {
		if steps.Add(1) == n {
			_ = (<-started).Kill()
		}
	})
	process := b.start(args)
	started <- process.Process
	if exit, ok := errors.AsType[*exec.ExitError](process.Wait()); !ok || exit.Exited() {
		b.Fatalf("%v ended by itself, after %d of %d steps", args, steps.Load(), n)
	}
}

// readBack imports the Matrix room. It also returns the events that have content, by type, since an import would hide a duplicate.
func (b *bridge) readBack() (*corpus.Room, map[string][]map[string]any) {
	b.Helper()
	dir := b.TempDir()
	events := map[string][]map[string]any{}
	for n, from := 0, ""; n == 0 || from != ""; n++ {
		page := b.call("GET", "rooms/"+url.PathEscape(b.room)+"/messages?dir=b&limit=500&from="+url.QueryEscape(from), "")
		text, _ := json.Marshal(page)
		testkit.WriteFile(b, filepath.Join(dir, "pages", fmt.Sprint(n, ".json")), string(text))
		for _, item := range page["chunk"].([]any) {
			event := item.(map[string]any)
			if content, _ := event["content"].(map[string]any); len(content) > 0 {
				events[event["type"].(string)] = append(events[event["type"].(string)], event)
			}
		}
		from, _ = page["end"].(string)
	}
	b.run("import", filepath.Join(dir, "pages"), "--out", filepath.Join(dir, "matrix.json"))
	c, err := file.Read(b.Context(), filepath.Join(dir, "matrix.json"))
	if err != nil || len(c.Rooms) != 1 {
		b.Fatalf("the import gave %+v, %v", c, err)
	}
	return &c.Rooms[0], events
}
