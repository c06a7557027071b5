package mirror_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/internal/deliver/mirror"
	"github.com/reactions/reactions/internal/source/capture/store"
	"github.com/reactions/reactions/internal/testkit/standin/graph"
	"github.com/reactions/reactions/internal/testkit/standin/matrix"
)

func TestGhostsFollowAConversation(t *testing.T) {
	r := newRig(t)
	ask := r.post("", "ada", "Ship it?")
	askedAt := r.at
	reply := r.post(ask, "bo", "Yes")
	r.toggle(ask, "like", "bo", "cy")
	likedAt := r.at
	r.toggle(reply, "heart", "ada")
	r.toggle(reply, "wobble", "ada")
	summary := r.want("\n<Ada> Ship it? [👍️ Bo] [👍️ Cy]\n  <Bo> Yes [❤️ Ada]")
	if summary.Messages != 2 || summary.Reactions != 3 || summary.Unknown != 1 {
		t.Errorf("summary = %+v", summary)
	}
	messages := r.events("m.room.message")
	if messages[0].Millis != askedAt.UnixMilli() || messages[1].Relation("event_id") != messages[0].ID ||
		r.events("m.reaction")[1].Millis != likedAt.UnixMilli() {
		t.Errorf("events = %+v", r.matrix.Events())
	}

	// Only reactions change. Cy's is taken back and made again between two runs, so it has a new time.
	r.toggle(ask, "like", "bo", "cy", "cy")
	r.want("\n<Ada> Ship it? [👍️ Cy]\n  <Bo> Yes [❤️ Ada]")
	if reactions := r.events("m.reaction"); reactions[len(reactions)-1].Millis != r.at.UnixMilli() {
		t.Errorf("reactions = %+v", reactions)
	}
	r.toggle(ask, "like", "bo")
	for _, text := range []string{"No", "Yes", "No"} {
		r.graph.Edit(reply, text, r.next())
		r.capture()
		r.run()
	}
	r.want("\n<Ada> Ship it? [👍️ Cy] [👍️ Bo]\n  <Bo> Yes [❤️ Ada] → No → Yes → No")

	r.graph.Delete(ask, r.next())
	r.graph.Delete(reply, r.next())
	r.post(ask, "cy", "Too late")
	r.want("\n  <Cy> Too late")
	if all := r.events("m.room.message"); all[len(all)-1].Relation("event_id") != messages[0].ID {
		t.Error("a reply left its thread when the opening message was deleted")
	}
}

func TestABotSendsOneReactionForEachEmoji(t *testing.T) {
	r := newRig(t)
	r.options.Token = matrix.BotToken
	ask := r.post("", "ada", "Ship it?")
	r.toggle(ask, "like", "bo", "cy")
	r.toggle(ask, "🎉", "bo")
	r.want("\n<> Ada: Ship it? [👍️] [🎉]")
	before := r.matrix.Counts()
	r.toggle(ask, "like", "bo")
	if r.want("\n<> Ada: Ship it? [👍️] [🎉]"); r.matrix.Counts() != before {
		t.Error("a withdrawal that was not the last made a request")
	}
	r.toggle(ask, "like", "cy")
	r.want("\n<> Ada: Ship it? [🎉]")
	r.toggle(ask, "like", "bo")
	r.want("\n<> Ada: Ship it? [🎉] [👍️]")

	r.options.Token = matrix.ServiceToken
	r.post("", "ada", "More")
	r.capture()
	r.wantError("another kind of token")
}

// Each fault meets every kind of request: the first try of each fails.
func TestFaultsDuplicateNothing(t *testing.T) {
	for name, settings := range map[string]struct {
		fault                matrix.Fault
		forgetful, noHistory bool
	}{
		"a lost reply":                      {fault: matrix.LostReply},
		"a lost reply and a restart":        {fault: matrix.LostReply, forgetful: true},
		"a lost reply and a hidden history": {fault: matrix.LostReply, noHistory: true},
		"a rate limit":                      {fault: http.StatusTooManyRequests},
		"a bad gateway":                     {fault: http.StatusBadGateway},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.matrix.Set(func(s *matrix.Settings) {
				s.Forgetful = settings.forgetful
				s.NoHistory = settings.noHistory
				s.Fail = func(n int) matrix.Fault {
					if n%2 == 1 || settings.fault == matrix.LostReply && !settings.noHistory {
						return settings.fault
					}
					return 0
				}
			})
			ask := r.post("", "ada", "Ship it?")
			gone := r.post(ask, "bo", "Oops")
			r.toggle(ask, "like", "bo", "cy")
			r.want("\n<Ada> Ship it? [👍️ Bo] [👍️ Cy]\n  <Bo> Oops")
			r.graph.Edit(ask, "Today?", r.next())
			r.graph.Delete(gone, r.next())
			r.toggle(ask, "like", "bo")
			r.want("\n<Ada> Ship it? [👍️ Cy] → Today?")
			if redactions := r.events("m.room.redaction"); len(redactions) != 2 {
				t.Errorf("redactions = %+v", redactions)
			}
		})
	}
}

func TestARestoredDatabaseAdoptsWhatStands(t *testing.T) {
	r := newRig(t)
	r.matrix.Set(func(s *matrix.Settings) { s.Forgetful = true })
	ask := r.post("", "ada", "Ship it?")
	r.want("\n<Ada> Ship it?")
	backup, err := os.ReadFile(r.options.Path)
	r.must(err)
	r.toggle(ask, "like", "ada")
	r.want("\n<Ada> Ship it? [👍️ Ada]")
	r.must(os.WriteFile(r.options.Path, backup, 0o600))
	r.want("\n<Ada> Ship it? [👍️ Ada]")
	r.toggle(ask, "like", "ada")
	r.want("\n<Ada> Ship it?")
}

func TestARefusedEventIsNotRecordedAsSent(t *testing.T) {
	r := newRig(t)
	ask := r.post("", "ada", "Ship it?")
	r.toggle(ask, "like", "bo", "cy")
	r.capture()
	refuse := func(refused int) {
		r.matrix.Set(func(s *matrix.Settings) {
			s.Fail = func(n int) matrix.Fault { return map[int]matrix.Fault{refused: http.StatusForbidden}[n] }
		})
	}
	refuse(2)
	if summary := r.run(); summary.Refused != 1 || r.transcript() != "\n<Ada> Ship it? [👍️ Cy]" {
		t.Errorf("summary = %+v, room = %s", summary, r.transcript())
	}
	r.want("\n<Ada> Ship it? [👍️ Cy] [👍️ Bo]")
	refuse(r.matrix.Counts().Writes + 1)
	r.toggle(ask, "like", "cy")
	if r.capture(); r.run().Refused != 1 {
		t.Error("the redaction was not refused")
	}
	r.want("\n<Ada> Ship it? [👍️ Bo]")
}

func TestTextStaysTextAndPingsNoOne(t *testing.T) {
	r := newRig(t)
	r.post("", "ada", "@Room &lt;b&gt;look&lt;/b&gt; @owner:example.org")
	long := r.post("", "ada", "Short")
	r.want("\n<Ada> @\u2060Room <b>look</b> @owner:example.org\n<Ada> Short")
	r.graph.Edit(long, strings.Repeat("&lt;é", 30000), r.next())
	if r.capture(); r.run().Edits != 1 || !strings.HasSuffix(r.transcript(), "… (cut short)") {
		t.Error("a long edit was not cut to fit")
	}
	for _, e := range r.events("m.room.message") {
		if mentions, ok := e.Content["m.mentions"].(matrix.Object); !ok || len(mentions) > 0 || e.Content["formatted_body"] != nil {
			t.Errorf("content = %.200v", e.Content)
		}
	}
}

func TestErasureRedactsWhatWasMirrored(t *testing.T) {
	for token, want := range map[string]string{
		matrix.ServiceToken: "\n  <Bo> Yes [👍️ Cy]",
		matrix.BotToken:     "\n  <> Bo: Yes [👍️]",
	} {
		t.Run(token, func(t *testing.T) {
			r := newRig(t)
			r.options.Token = token
			ask := r.post("", "zelda", "Secret one")
			reply := r.post(ask, "bo", "Yes")
			r.toggle(ask, "like", "bo")
			r.toggle(reply, "like", "zelda", "cy")
			r.toggle(reply, "heart", "zelda")
			r.capture()
			r.run()
			r.graph.Edit(ask, "Secret two", r.next())
			r.capture()
			r.run()
			_, err := store.Erase(t.Context(), r.options.Path, "zelda")
			r.must(err)
			r.want(want)
			room, _ := json.Marshal(r.matrix.Events())
			if left := regexp.MustCompile(`(?i).{0,80}(zelda|secret)`).Find(room); left != nil {
				t.Errorf("the room still has %s", left)
			}
		})
	}
}

func TestAnErasedNameLeavesTheEditHistoryOfOthersMessages(t *testing.T) {
	r := newRig(t)
	ask := r.post("", "ada", "Who?")
	reply := r.graph.Post(graph.Message{ReplyTo: ask, User: "bo", HTML: `Ask <at id="0">Zelda</at>`, Mentions: []string{"zelda"},
		At: r.next()})
	r.toggle(reply, "like", "cy")
	r.want("\n<Ada> Who?\n  <Bo> Ask @Zelda [👍️ Cy]")
	_, err := store.Erase(t.Context(), r.options.Path, "zelda")
	r.must(err)
	r.want("\n<Ada> Who?\n  <Bo> Ask @ghost [👍️ Cy]")
	if room, _ := json.Marshal(r.matrix.Events()); regexp.MustCompile(`(?i)zelda`).Match(room) {
		t.Errorf("the room still has the name: %s", room)
	}
}

func TestUnfitRoomsAreRefused(t *testing.T) {
	for words, spoil := range map[string]func(*rig){
		"is encrypted": func(r *rig) {
			r.matrix.SetState("m.room.encryption", "", matrix.Object{"algorithm": "m.megolm.v1.aes-sha2"})
		},
		"is a direct chat": func(r *rig) {
			r.matrix.SetState("m.room.member", matrix.Service, matrix.Object{"membership": "invite", "is_direct": true})
		},
		"is a direct conversation": func(r *rig) {
			r.store(store.Teams, store.Room{ID: "19:general@thread.tacv2", Name: "General", Direct: true})
		},
		"invite it to the room":      func(r *rig) { r.options.Routes[0].Target = "!other:example.org" },
		"choose from Design/General": func(r *rig) { r.options.Routes[0].Room = "random" },
		"refused MATRIX_TOKEN":       func(r *rig) { r.options.Token = "expired" },
		"not answer as a homeserver": func(r *rig) { r.options.Homeserver = r.graph.URL },
	} {
		t.Run(words, func(t *testing.T) {
			r := newRig(t)
			r.post("", "ada", "Ship it?")
			r.capture()
			spoil(r)
			if r.wantError(words); r.matrix.Counts().Writes > 0 {
				t.Error("something was sent")
			}
		})
	}
}

func TestARunningMirrorFollowsUntilTheRoomIsEncrypted(t *testing.T) {
	r := newRig(t)
	ask := r.post("", "ada", "Ship it?")
	r.capture()
	done := r.keepRunning()
	r.await("\n<Ada> Ship it?")
	r.toggle(ask, "like", "bo")
	r.capture()
	r.await("\n<Ada> Ship it? [👍️ Bo]")
	r.wantError("another mirror is already running")

	r.matrix.SetState("m.room.encryption", "", matrix.Object{"algorithm": "m.megolm.v1.aes-sha2"})
	r.post("", "ada", "In the clear")
	r.capture()
	if err := <-done; err == nil || !strings.Contains(err.Error(), "is encrypted") || strings.Contains(r.transcript(), "clear") {
		t.Errorf("got %v, and the room has %s", err, r.transcript())
	}
}

func TestAMembersOnlyRoomStaysOutOfAnOpenOne(t *testing.T) {
	for name, open := range map[string]func(*matrix.Server){
		"public":     func(s *matrix.Server) { s.SetState("m.room.join_rules", "", matrix.Object{"join_rule": "public"}) },
		"in a space": func(s *matrix.Server) { s.SetState("m.room.join_rules", "", matrix.Object{"join_rule": "restricted"}) },
		"readable": func(s *matrix.Server) {
			s.SetState("m.room.history_visibility", "", matrix.Object{"history_visibility": "world_readable"})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			say := func(text string) {
				ref := store.Ref{Room: "C1", Channel: "C1", ID: text, At: store.TimeOf(r.next()), Author: "U1"}
				r.store(store.Slack, store.Record{{ID: "C1", Name: "#general", MembersOnly: true}}, store.Resume{At: ref.At},
					store.Message{Ref: ref, Text: text, People: []store.Person{{ID: "U1", Name: "ada"}}})
			}
			say("Before")
			done := r.keepRunning()
			r.await("\n<ada (Slack)> Before")
			open(r.matrix)
			say("After")
			if err := <-done; err == nil || !strings.Contains(err.Error(), "--allow-public") {
				t.Errorf("a running mirror ended with %v", err)
			}
			if r.wantError("--allow-public"); strings.Contains(r.transcript(), "After") {
				t.Fatal("the message was sent")
			}
			r.options.AllowPublic = true
			r.wantMirrored("\n<ada (Slack)> Before\n<ada (Slack)> After")
		})
	}
}

func TestWithheldAndHiddenTextIsTakenDown(t *testing.T) {
	r := newRig(t)
	path := filepath.Join(t.TempDir(), "corpus.json")
	r.options.Corpora, r.options.Routes[0].Room = []string{path}, "o/r"
	const text = `{"source":"github","fetched_at":"2026-03-09T00:00:00Z","threads":[
		{"thread_id":"o/r#1","channel":"o/r",%s"messages":[{"msg_id":"a","user":"u","ts":"2026-03-01T00:00:00Z","text":"Exploit"}]},
		{"thread_id":"o/r#2","channel":"o/r","messages":[{"msg_id":"b","user":"u","ts":"2026-03-02T00:00:00Z","text":"Fine"},
		{"msg_id":"c","user":"u","ts":"2026-03-03T00:00:00Z",%s"text":"Insult"}]}]}`
	r.must(os.WriteFile(path, fmt.Appendf(nil, text, "", ""), 0o600))
	if sent := r.run().Messages; sent != 3 {
		t.Fatalf("sent %d", sent)
	}
	r.must(os.WriteFile(path, fmt.Appendf(nil, text, `"withheld":true,`, `"hidden":"abuse",`), 0o600))
	if r.run(); strings.Count(r.transcript(), "\n") != 1 || !strings.HasSuffix(r.transcript(), "Fine") {
		t.Errorf("the room has %s", r.transcript())
	}
}

func TestARateLimitThatNeverLiftsEndsASingleRun(t *testing.T) {
	r := newRig(t)
	r.post("", "ada", "Ship it?")
	r.capture()
	r.matrix.Set(func(s *matrix.Settings) { s.Fail = func(int) matrix.Fault { return http.StatusTooManyRequests } })
	r.wantError("the rate limit does not lift")
	r.matrix.Set(func(s *matrix.Settings) { s.Fail = nil })
	time.Sleep(matrix.RetryAfter)
	r.wantMirrored("\n<Ada> Ship it?")
}

func TestASlackRoomIsMirroredToo(t *testing.T) {
	r := newRig(t)
	at := store.TimeOf(r.at)
	ref := store.Ref{Room: "C1", Channel: "C1", ID: "1.1", At: at, Author: "U1"}
	act := func(kind store.ActKind, name string, after time.Duration) store.Act {
		return store.Act{Message: ref, Kind: kind, User: "U2", Emoji: store.Emoji{Key: name, Name: name}, At: at.Add(after), Timed: true}
	}
	r.store(store.Slack, store.Record{{ID: "C1", Name: "#general"}}, store.Resume{At: at},
		act(store.Add, "tada", time.Second), act(store.Add, "partyparrot", time.Second))
	r.wantMirrored("") // the message has not been looked up yet
	people := []store.Person{{ID: "U1", Name: "ada"}, {ID: "U2", Name: "bo"}}
	r.store(store.Slack, store.Message{Ref: ref, Text: "Hello <@U2> <!channel>", People: people})
	r.wantMirrored("\n<ada (Slack)> Hello @bo @channel [🎉 bo (Slack)]")
	r.store(store.Slack, act(store.Remove, "tada", time.Minute), store.Person{ID: "U1", Name: "Ada L"})
	r.wantMirrored("\n<Ada L (Slack)> Hello @bo @channel")
}

func TestRegistrationReservesTheGhosts(t *testing.T) {
	r := newRig(t)
	r.post("", "ada", "Ship it?")
	r.want("\n<Ada> Ship it?")
	file, err := mirror.Registration("_reactions", "example.org")
	r.must(err)
	reserved := regexp.MustCompile(regexp.MustCompile(`regex: '(.*)'`).FindStringSubmatch(file)[1])
	ghost := r.events("m.room.message")[0].Sender
	for user, want := range map[string]bool{ghost: true, matrix.Service: true, "@_reactions_fan:example.org": false} {
		if reserved.MatchString(user) != want {
			t.Errorf("%s is reserved: %t", user, !want)
		}
	}
	if again, _ := mirror.Registration("_reactions", "example.org"); again == file {
		t.Error("two files have the same tokens")
	}
}
