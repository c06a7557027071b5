package capture_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/capture"
	"github.com/reactions/reactions/internal/source/capture/store"
	"github.com/reactions/reactions/internal/source/capture/teams"
	. "github.com/reactions/reactions/internal/testkit/standin/graph" //nolint:revive // the tests are stories in its words
)

// A teamsRig polls a stand-in whose second is 5 ms.
type teamsRig struct {
	*rig
	capture.Polling
	graph  teams.Options
	server *Server
	at     time.Time // of the latest thing that happened there
}

func newTeamsRig(t *testing.T) *teamsRig {
	t.Parallel()
	r := &teamsRig{rig: newRig(t, nil), server: Start(t), at: time.Now().Add(-30 * time.Minute).Truncate(time.Second)}
	r.Channels = []string{"design/general"}
	r.Polling = capture.Polling{Every: 30 * time.Millisecond, Window: time.Hour}
	r.graph = teams.Options{
		Tenant: Tenant, ClientID: ClientID, ClientSecret: ClientSecret,
		APIURL: r.server.URL, LoginURL: r.server.URL, Log: r.Options.Log, Second: 5 * time.Millisecond,
	}
	r.server.Set(func(s *Settings) { s.Second = r.graph.Second })
	r.run = func(ctx context.Context) error { return r.poll(ctx, false) }
	return r
}

func (r *teamsRig) poll(ctx context.Context, once bool) error {
	how := r.Polling
	how.Poller = teams.New(r.graph)
	how.Once = once
	_, err := capture.Poll(ctx, r.Options, how)
	return err
}

// want reads the channel once, and checks what is stored.
func (r *teamsRig) want(want string) {
	r.Helper()
	r.must(r.poll(r.Context(), true))
	r.wantStored(want)
}

func (r *teamsRig) wantStored(want string) {
	r.Helper()
	if diff := cmp.Diff(want, transcript(r.room())); diff != "" {
		r.Fatalf("transcript (-want +got):\n%s", diff)
	}
}

func (r *teamsRig) wantError(words string) {
	r.Helper()
	if err := r.poll(r.Context(), true); err == nil || !strings.Contains(err.Error(), words) {
		r.Fatalf("got %v, want %q", err, words)
	}
}

func (r *teamsRig) next() time.Time {
	r.at = r.at.Add(1234 * time.Millisecond)
	return r.at
}

func (r *teamsRig) post(replyTo, user, html string) string {
	return r.server.Post(Message{ReplyTo: replyTo, User: user, HTML: html, At: r.next()})
}

func (r *teamsRig) toggle(id, user, kind string) corpus.Time {
	r.server.Toggle(id, Reaction{User: user, Type: kind, At: r.next()})
	return corpus.TimeOf(r.at)
}

func (r *teamsRig) fail(fault Fault, inAddress string) {
	r.server.Set(func(s *Settings) {
		s.Fail = func(request *http.Request) Fault {
			if strings.Contains(request.URL.String(), inAddress) {
				return fault
			}
			return 0
		}
	})
}

func TestTeamsRecordsAConversation(t *testing.T) {
	for _, history := range []bool{false, true} {
		t.Run(fmt.Sprint("history ", history), func(t *testing.T) {
			r := newTeamsRig(t)
			r.server.Set(func(s *Settings) { s.History = history })
			ask := r.server.Post(Message{User: "ada", Subject: "Release", HTML: "<p>Ship it?</p>", At: r.next()})
			reply := r.server.Post(Message{
				ReplyTo: ask, User: "bo", HTML: `Yes, <at id="0">Ada</at> &amp; &lt;all&gt;`, Mentions: []string{"ada"}, At: r.next(),
			})
			gone := r.post("", "bo", "Wrong channel")
			r.server.Post(Message{Channel: Leads, User: "cy", HTML: "Not recorded", At: r.next()})
			likedAt := r.toggle(ask, "bo", "like")
			r.toggle(ask, "cy", "🎉")
			r.toggle(reply, "ada", "❤️")
			r.want(`
ada: Ship it? [+1 bo] [hooray cy] «Release»
  bo: Yes, @Ada & <all> [heart ada]
bo: Wrong channel`)

			r.server.Edit(ask, "Ship it today?", r.next())
			removedAt := r.toggle(ask, "cy", "🎉")
			r.toggle(reply, "ada", "❤️")
			r.toggle(reply, "ada", "❤️")
			r.server.Delete(gone, r.next())
			const later = `
ada: Ship it today? [+1 bo] [-hooray cy] «Release»
  bo: Yes, @Ada & <all> [-heart ada] [heart ada]`
			r.want(later)
			room := r.room()
			m := room.Threads[0].Messages[0]
			if m.Reactions[0].At != likedAt || m.Reactions[1].RemovedAt != removedAt || m.UserName != "Ada" || !strings.HasSuffix(m.URL, ask) {
				t.Errorf("message = %+v", m)
			}
			if room.ID != "teams:"+General || room.Name != "Design/General" || !room.Private || room.MembersOnly {
				t.Errorf("room = %+v", room)
			}
			if len(room.Gaps) != 1 || room.Gaps[0].End != 0 {
				t.Errorf("gaps = %+v, want only the time since the last run", room.Gaps)
			}

			r.server.Edit(gone, "Right after all", r.next())
			r.want(later + "\nbo: Right after all")
		})
	}
}

func TestTeamsFollowsBothKindsOfPaging(t *testing.T) {
	r := newTeamsRig(t)
	r.server.Set(func(s *Settings) {
		s.PageSize = 2
		s.Inline = 1
	})
	want := ""
	for thread := range 5 {
		id := r.post("", "ada", fmt.Sprint(thread))
		want += fmt.Sprint("\nada: ", thread)
		for reply := range thread {
			r.toggle(r.post(id, "bo", fmt.Sprint(reply)), "cy", "like")
			want += fmt.Sprint("\n  bo: ", reply, " [+1 cy]")
		}
	}
	r.want(want)
}

func TestTeamsFindsAReactionToAnOldMessageInEitherOrder(t *testing.T) {
	for _, byCreation := range []bool{false, true} {
		t.Run(fmt.Sprint("by creation ", byCreation), func(t *testing.T) {
			r := newTeamsRig(t)
			r.server.Set(func(s *Settings) {
				s.PageSize = 2
				s.ByCreation = byCreation
			})
			r.at = r.at.AddDate(-1, 0, 0)
			oldest := r.post("", "ada", "Oldest")
			for range 15 {
				r.post("", "ada", "Old")
			}
			rest := strings.Repeat("\nada: Old", 15)
			r.start()
			r.awaitTranscript("\nada: Oldest" + rest)
			r.at = time.Now()
			r.toggle(oldest, "bo", "like")
			r.awaitTranscript("\nada: Oldest [+1 bo]" + rest)
			r.toggle(oldest, "bo", "like")
			r.awaitTranscript("\nada: Oldest [-+1 bo]" + rest)
		})
	}
}

func TestADailyPollReadsEverythingOrClaimsNothing(t *testing.T) {
	const day = 24 * time.Hour
	r := newTeamsRig(t)
	r.Every, r.SilenceLimit, r.FirstRetry = day, 0, time.Millisecond
	r.server.Set(func(s *Settings) { s.PageSize, s.ByCreation, s.Second = 1, true, 0 })
	r.at = r.at.AddDate(-1, 0, 0)
	oldest := r.post("", "ada", "Oldest")
	for range 6 {
		r.post("", "ada", "Old")
	}
	rest := strings.Repeat("\nada: Old", 6)
	r.start()
	r.wantStored("\nada: Oldest" + rest)
	first := r.room().FetchedAt

	// A restart neither polls early, nor passes for a fault or for a newer reading.
	r.shutDown()
	r.start()
	if room := r.room(); r.server.Counts().Pages != 7 || room.FetchedAt != first || len(r.status().Gaps) > 0 {
		t.Fatalf("after a restart: %+v, %+v", r.server.Counts(), r.status())
	}

	// The next day's poll fails on its last page.
	r.at = time.Now().Truncate(time.Second)
	likedAt := r.toggle(oldest, "bo", "like")
	r.server.Set(func(s *Settings) {
		pages := 0
		s.Fail = func(*http.Request) Fault {
			pages++
			return map[bool]Fault{true: 500}[pages >= 7]
		}
	})
	r.skew.Add(int64(day))
	r.await("a gap", func() bool { return !r.status().Listening })
	if room := r.room(); room.FetchedAt != first || len(room.Gaps) != 1 || room.Gaps[0].Start != first {
		t.Fatalf("after a failure the room is as of %v, with the gaps %+v", room.FetchedAt, room.Gaps)
	}

	r.fail(0, "")
	r.await("the gap to be made up for", func() bool {
		r.skew.Add(int64(time.Minute))
		return len(r.room().Gaps) == 0
	})
	r.wantStored("\nada: Oldest [+1 bo]" + rest)
	if at := r.room().Threads[0].Messages[0].Reactions[0].At; at != likedAt {
		t.Errorf("the reaction is at %v, and not at its own time", at)
	}
}

func TestTeamsPageThatFailsRemovesNothing(t *testing.T) {
	r := newTeamsRig(t)
	r.FirstRetry = time.Millisecond
	r.server.Set(func(s *Settings) { s.Inline = 0 })
	ask := r.post("", "ada", "Ship it?")
	r.toggle(ask, "bo", "like")
	r.toggle(r.post(ask, "bo", "Yes"), "cy", "like")
	const whole = "\nada: Ship it? [+1 bo]\n  bo: Yes [+1 cy]"
	r.want(whole)
	for fault, words := range map[Fault]string{CutShort: "cut short", 500: "500", 403: "ChannelMessage.Read.All", 404: "check the ids"} {
		r.fail(fault, "messages")
		r.wantError(words)
		r.wantStored(whole)
		r.fail(fault, "/replies")
		r.want("\nada: Ship it? [+1 bo] (replies unknown)\n  bo: Yes [+1 cy]")
		r.fail(0, "")
		r.want(whole)
	}
	r.fail(EmptyPage, "messages")
	r.want(whole)
}

func TestTeamsSkipsAMalformedReaction(t *testing.T) {
	r := newTeamsRig(t)
	ask := r.post("", "ada", "Ship it?")
	for _, user := range []string{"bo", "cy", "dee"} {
		r.toggle(ask, user, "like")
	}
	r.want("\nada: Ship it? [+1 bo] [+1 cy] [+1 dee]")
	tamper := func(change func(Object)) { r.server.Set(func(s *Settings) { s.Tamper = change }) }

	tamper(func(m Object) { delete(m, "reactions") })
	r.want("\nada: Ship it? [+1 bo] [+1 cy] [+1 dee] (incomplete)")

	// The newest comes first. Its person is legible, so only that person's reaction is in doubt.
	tamper(func(m Object) { m["reactions"].([]Object)[0]["createdDateTime"] = "soon" })
	r.toggle(ask, "bo", "like")
	r.want("\nada: Ship it? [-+1 bo] [+1 cy] [+1 dee] (incomplete)")

	tamper(func(m Object) { m["reactions"] = []any{7, nil, m["reactions"].([]Object)[0]} })
	r.toggle(ask, "eve", "heart")
	r.want("\nada: Ship it? [-+1 bo] [+1 cy] [+1 dee] [heart eve] (incomplete)")

	tamper(nil)
	r.want("\nada: Ship it? [-+1 bo] [+1 cy] [+1 dee] [heart eve]")
}

func TestTeamsKeepsToTheLimits(t *testing.T) {
	r := newTeamsRig(t)
	r.server.Set(func(s *Settings) { s.PageSize = 1 })
	r.post("", "ada", "One")
	r.post("", "ada", "Two")
	r.graph.Second = 200 * time.Millisecond
	began := time.Now()
	r.want("\nada: One\nada: Two")
	if took := time.Since(began); took < r.graph.Second {
		t.Errorf("two pages took only %v", took)
	}

	// Another program uses up the allowance. Asking again sooner than told would be throttled again.
	r.graph.Second = time.Millisecond
	r.server.Set(func(s *Settings) { s.Second = time.Second })
	r.want("\nada: One\nada: Two")
	if counts := r.server.Counts(); counts.Throttled > 2 {
		t.Errorf("counts = %+v", counts)
	}
}

func TestTeamsRenewsItsToken(t *testing.T) {
	r := newTeamsRig(t)
	ask := r.post("", "ada", "Ship it?")
	r.start()
	r.server.Set(func(s *Settings) { s.TokenLife = 9 * time.Second }) // near enough to its end to be renewed each time
	r.server.Revoke()
	r.toggle(ask, "bo", "like")
	r.awaitTranscript("\nada: Ship it? [+1 bo]")
	r.await("renewals", func() bool { return r.server.Counts().SignIns > 4 })
	if counts := r.server.Counts(); counts.Unauthorized != 1 || len(r.status().Gaps) != 0 {
		t.Errorf("counts = %+v, gaps = %+v", counts, r.status().Gaps)
	}
	r.shutDown()

	r.graph.Token = Token
	r.launch()
	r.wantExit("refused TEAMS_TOKEN")
	r.graph.Token = ""
	r.graph.ClientSecret = "expired"
	r.launch()
	r.wantExit("AADSTS7000215")
}

func TestTeamsLedger(t *testing.T) {
	r := newTeamsRig(t)
	ask := r.post("", "ada", "Ship it?")
	r.start()
	for fault, reason := range map[Fault]store.Reason{503: store.Disconnected, 403: store.NoAccess} {
		r.fail(fault, "messages")
		r.await("a gap", func() bool { return !r.status().Listening })
		if gaps := r.room().Gaps; len(gaps) != 1 || gaps[0].End != 0 || gaps[0].Reason != string(reason) {
			t.Errorf("after a %d, gaps = %+v", fault, gaps)
		}
		r.toggle(ask, fmt.Sprint("user", fault), "like")
		r.fail(0, "")
		r.await("the gap to be made up for", func() bool { return len(r.room().Gaps) == 0 })
	}
	if m := r.room().Threads[0].Messages[0]; len(m.Reactions) != 2 || m.Incomplete || len(r.status().Gaps) != 2 {
		t.Errorf("message = %+v, status = %+v", m, r.status())
	}
}

func TestTeamsRetentionAndErasure(t *testing.T) {
	r := newTeamsRig(t)
	r.server.Set(func(s *Settings) { s.History = true })
	const person = "0f8fad5b-d9cb-469f-a165-70867728950e"
	theirs := r.server.Post(Message{User: person, Subject: "Their subject", HTML: "Their words", At: r.next()})
	reply := r.server.Post(Message{
		ReplyTo: theirs, User: "bo", HTML: "Thanks <at>" + person + "</at>", Mentions: []string{person}, At: r.next(),
	})
	r.toggle(reply, person, "like")
	r.toggle(reply, "cy", "like")
	r.toggle(reply, "cy", "like")
	r.must(r.poll(t.Context(), true))
	_, err := store.Erase(t.Context(), r.Path, person)
	r.must(err)

	r.KeepRemoved = time.Minute
	r.toggle(theirs, person, "heart")
	r.toggle(reply, "dee", "heart")
	r.want("\nghost: \n  bo: Thanks @ghost [heart dee]")
	content, err := os.ReadFile(r.Path)
	r.must(err)
	if text := string(content); strings.Contains(text, person) || strings.Contains(text, "Their ") {
		t.Error("the file still holds something of the erased person")
	}
}

func TestTeamsPrivateChannelWithoutText(t *testing.T) {
	r := newTeamsRig(t)
	r.Channels = []string{"https://teams.microsoft.com/l/channel/19%3Aleads%40thread.tacv2/Leads?groupId=" + Team}
	r.NoText = true
	r.After = store.TimeOf(r.at)
	r.server.Post(Message{Channel: Leads, User: "bo", HTML: "Too old", At: r.at.Add(-time.Second)})
	r.server.Post(Message{Channel: Leads, User: "ada", Subject: "Pay", HTML: "Between us", At: r.next()})
	r.want("\nada: ")
	if room := r.room(); !room.MembersOnly || room.Name != "Design/Leads" {
		t.Errorf("room = %+v", room)
	}
}

func TestTeamsWithTheLeastPermissions(t *testing.T) {
	r := newTeamsRig(t)
	r.server.Set(func(s *Settings) {
		s.Denied = []string{"Team.ReadBasic.All", "Channel.ReadBasic.All", "User.ReadBasic.All"}
	})
	r.toggle(r.post("", "ada", "Ship it?"), "bo", "like")
	r.wantError("check the ids")
	r.Channels = []string{Team + "/" + General}
	r.want("\nada: Ship it? [+1 bo]")
	if !r.room().MembersOnly {
		t.Error("a channel of unknown audience is taken to be open")
	}
}

func TestTeamsFollowsNoLinkToAnotherHost(t *testing.T) {
	r := newTeamsRig(t)
	other := Start(t)
	r.server.Set(func(s *Settings) {
		s.Tamper = func(m Object) { m["replies@odata.nextLink"] = other.URL + "/v1.0/teams" }
	})
	r.post("", "ada", "Ship it?")
	if r.want("\nada: Ship it? (replies unknown)"); other.Counts() != (Counts{}) {
		t.Errorf("the other host had %+v", other.Counts())
	}
}
