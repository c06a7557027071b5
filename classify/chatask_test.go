package classify

import (
	"strings"
	"testing"

	"github.com/reactions/reactions/classify/phrase"
	"github.com/reactions/reactions/corpus"
)

var chatAsks = []string{
	"Which port does the staging proxy use?",
	"does anyone know where the rota lives",
	"The export hangs at 90%. Is that expected? I am on 2.4.",
	"Please review the migration before noon",
	"I get this:\n```\npanic: what?\n```\nthoughts?",
	"Is the limit documented in https://example.org/limits?",
	"What about this one? https://example.org/pull/7",
	"Can we drop the old endpoint (the one from March)?",
	"Is `retry` safe to call twice?",
	"Should it be *on by default*?",
	"Is the build green :thinking_face:?",
	"@here who has the key to the store room?",
	"@ada or anyone else, where do the logs go?",
	"I paired with @ada on it. Why does the cache miss?",
	"Hello, I'm new here. How do I get a test account?",
	"The job failed again (does anyone know why?)",
	"Could someone let me know when the freeze ends",
	"Why is the queue slow? Here is the trace.",
	"Lunch on Friday? React with :+1: if you can come",
	"Ready to deploy? The tests are green.",
	"Want to skip the retro today?",
	"Wo finde ich das Protokoll?",
	"这个怎么配置？谢谢",
	"Gibt es Ärger mit Postgres?", "Does Redis run on Solaris?", "Is Ruby 3 on Debian OK for Rails?", "¿Dónde firmo?", "Где ключ?",
	"Nginx怎么重启？", "端口是多少?谢谢",
	"Folks, how do you back up the wiki?",
	"https://example.org/run/7\nWhy does the deploy step fail? It shows an error about quotas.",
	"Is replication supported? I tried the flag. It printed nothing. The docs are silent.",
	"I wrote a migration guide. Could anyone read it?",
	"هل يعمل الخادم الآن؟",
}

var chatNonAsks = map[string][]string{
	"no question": {"", "?", "Deployed.", "really?", "See https://example.org/find?q=1", "https://example.org/what?", "a ? b : c"},
	"another's words": {
		"> can someone look at this?\nDone.",
		">>> first line\nwho broke it?",
		`She asked "why is it slow?" and left.`,
		"The form says “are you sure?” twice.",
		"Run `ls file?` to see them.",
		"```\nwhat is this?\n```",
	},
	"a title": {
		"Good read: is your cache lying to you? (https://example.org/cache)",
		"[Why is the sky blue?](https://example.org/sky)",
		"Are monorepos worth the trouble? https://example.org/post",
		"What Makes Queues Fair?",
		"https://example.org/talk\nWhy are spreadsheets so hard to replace?",
		"New episode is up. Where do bugs come from?",
	},
	"an aside": {"We moved to the new host (who would have thought?) last night.", "It took an hour (or was it two?)"},
	"answered by its author": {
		"Why did it fail? Because the disk was full.",
		"Is the mirror down? Never mind, it was my proxy.",
		"Do you have a talk in mind? DM me for a slot.",
		"Slow builds again? Flaky tests too? Check out the new runner.",
		"Want to learn about tracing? The workshop is on Monday.",
	},
	"rhetorical": {
		"Who needs a debugger anyway?", "Wouldn't it be lovely if builds were instant?",
		"What is a notebook, really? A notebook is a log. A log is a list. So lists are all there is.",
	},
	"a courtesy": {
		"Please enjoy the cake in the kitchen.",
		"Slides are up, let me know what you think.",
		"Feel free to ping me if you need help.",
		"Morning, how are you all?",
	},
	"for one person": {
		"@ada can you send the file?", "Hey @ada, nice work. Where did you find it?",
		"Shall we start earlier? @ada", "Are you coming along, @ada?",
		"Ada, can you send the file?", "Lovely demo by @ada today. How did you draw the arrows?", "What do you mean by lazy?",
	},
	"an introduction": {"Hi, my name is Sam and I work on maps. Who else is in Leeds?"},
	"an announcement": {"We released 3.0 today. Any feedback is welcome!", "Friendly reminder: demo day is near. Who is presenting?"},
	"a job post":      {"We're hiring a data engineer. Does anyone know a good one?"},
}

func chatThread(texts ...string) *corpus.Thread {
	t := &corpus.Thread{Kind: corpus.Chat}
	for i, text := range texts {
		t.Messages = append(t.Messages, corpus.Message{User: corpus.NameOf("author"), Text: text, Root: i == 0})
	}
	return t
}

func TestChatAsks(t *testing.T) {
	for _, text := range chatAsks {
		if !isChatAsk(chatThread(text), phrase.Requests()) {
			t.Errorf("%q is an ask", text)
		}
	}
	for why, texts := range chatNonAsks {
		for _, text := range texts {
			if isChatAsk(chatThread(text), phrase.Requests()) {
				t.Errorf("%q is no ask: %s", text, why)
			}
		}
	}
	if isChatAsk(&corpus.Thread{}, phrase.Requests()) {
		t.Error("a thread with no opening is no ask")
	}
}

func TestChatPollIsAnsweredByItsReactions(t *testing.T) {
	for _, text := range []string{
		"Which day suits you? React with the number.",
		"Shall we skip the retro? :+1: if so",
		"Where shall we eat?\n:pizza: Luigi's\n🍜 the noodle bar",
		"Which name is best?\n1️⃣ Heron\n2️⃣ Egret",
	} {
		for reactor, want := range map[string]bool{"author": true, "reader": false} {
			thread := chatThread(text)
			thread.Messages[0].Reactions = []corpus.Reaction{{User: corpus.NameOf(reactor), Emoji: corpus.NameOf("+1")}}
			if got := isChatAsk(thread, nil); got != want {
				t.Errorf("%q with a reaction from its %s: got %v", text, reactor, got)
			}
		}
	}
}

func TestChatAskIsSettledByItsAuthorsLastWord(t *testing.T) {
	for replies, want := range map[string]bool{
		"Here is the log.":                          true,
		"nvm, figured it out":                       false,
		"Fixed it.|Thanks all":                      false,
		"Fixed it.|Why does it fail again today?":   true,
		"I haven't figured it out yet.":             true,
		"Still not working now, with the new token": true,
	} {
		thread := chatThread(append([]string{"Why does login fail?"}, strings.Split(replies, "|")...)...)
		if got := isChatAsk(thread, nil); got != want {
			t.Errorf("after %q: got %v", replies, got)
		}
	}
}

func TestHiddenWordsNeitherMakeNorSettleAChatAsk(t *testing.T) {
	ada := corpus.NameOf("ada")
	for hidden, want := range []bool{false, true} {
		thread := &corpus.Thread{Messages: []corpus.Message{{Root: true, User: ada, Text: chatAsks[0]}, {User: ada, Text: "Never mind"}}}
		thread.Messages = thread.Messages[:hidden+1]
		if thread.Messages[hidden].Hidden = "outdated"; isChatAsk(thread, nil) != want {
			t.Errorf("with message %d hidden, it is an ask: %t", hidden, !want)
		}
	}
}

func TestChatAskPhrasesAreWholeWordsInAnyScript(t *testing.T) {
	phrases := []string{"Bitte", "s'il vous plaît", "教えて", "please", " ", "!"}
	for text, want := range map[string]bool{
		"BITTE den Entwurf lesen":     true,
		"Das war bitter":              false,
		"Relisez, s’il vous plaît":    true,
		"設定方法を教えてください":                true,
		"please sign the form":        true,
		"please let me know any time": false,
		"can someone look":            false,
	} {
		if got := isChatAsk(chatThread(text), phrases); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func FuzzChatAsk(f *testing.F) {
	for _, text := range chatAsks {
		f.Add(text, "bitte")
	}
	f.Add("((a?) \"b` [c](http://d?) :e:? @f", "\xff")
	f.Fuzz(func(t *testing.T, text, request string) {
		phrases := append(phrase.Requests(), request)
		if isChatAsk(chatThread(text), nil) && !strings.ContainsAny(text, "?？؟") {
			t.Errorf("%q has no question mark, and no phrase was given", text)
		}
		isChatAsk(chatThread(text, text), phrases)
		if !strings.Contains(text, "`") && isChatAsk(chatThread("```"+text+"```"), phrases) {
			t.Errorf("%q asks from inside a code block", text)
		}
		if isChatAsk(chatThread("> "+strings.ReplaceAll(text, "\n", "\n> ")), phrases) && !strings.Contains(text, "```") {
			t.Errorf("%q asks from inside a quotation", text)
		}
	})
}
