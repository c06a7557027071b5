package classify_test

import (
	"strings"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

func isMeToo(text string) bool {
	return classify.Place{Thread: &corpus.Thread{Title: "Dark mode"}, Message: &corpus.Message{Text: text}}.MeToo()
}

var (
	meToos = []string{
		"+1", "+ 1", "+100!!", "👍", ":+1:", "👍🏽 🙏", "Same here.", "me too", "@maintainer any update on this?", "Bump", "+1 for dark mode",
		"> The editor crashes\r\n\r\nsame here", "Same issue on Windows 11", "Any news? 🙏", "Any workaround? Same problem here",
		"+1\n\nOn Mon, 2 Mar 2026, someone wrote:\n> a long quoted mail with a link https://example.org",
		":+1: sure!", "＋1", "➕1", "+١", "1+", "Any fix?", "Facing this too", "I am getting the very same errors", "Still valid", "Don't close",
		"/remove-lifecycle rotten", "Same problem on Haiku", "Still crashes in v2.1", "Has this been fixed?", "It has not been fixed", "Up",
		"我也遇到了这个问题", "同じ現象です", "Même problème ici", "MISMO PROBLEMA", "У меня та же ошибка", "저도 같은 문제입니다",
		"Me too\n\nAm Fr., 6. März 2026 um 10:00 Uhr schrieb Ada <\n***@***.***>:\n\n> Es geht nicht.",
		"+1\n\nSent from my phone\n\n-- \nAda\nhttps://example.org", "Any news?\n\nRegards,\nAda",
		"same\n______________________\nFrom: Ada ***@***.***>\nSubject: a fault\n\nIt breaks.",
		"I would love to see this fixed", "Is this on the roadmap?", "Are you still working on this?", "Any known workaround?",
		"It's 2026 and this is still broken", "Seeing this too after upgrading to 5.0", "Can this be merged?",
		"Hola, tengo el mismo error en Windows 11", "¿Alguien encontró una solución?", "Gibt es hierzu Neuigkeiten?", "Bei mir genauso.",
		"Bonjour, je rencontre le même souci", "Toujours d'actualité", "Também estou com esse erro", "Alguém conseguiu resolver?",
		"Тоже столкнулся с этой проблемой", "Есть решение?", "请问你解决了吗？我也遇到了", "蹲一个", "私の環境でも同じエラーが出ます",
		"進捗はありますか？", "저도 동일한 증상입니다", "혹시 해결하셨나요?",
		"+1\n----- Original Message -----\nIt breaks when the disk is full.",
		"Same error when exporting a large album.", "Still crashes with editor 2.1.0-nightly (7f3a9c 2026-03-02)", "Likewise.",
		"cc me, started getting this after a big refactor. Any progress?", "Is this close to being merged?",
	}
	answers = []string{
		"Please fix the lint errors and rebase.", "Is this still an issue?", "Hi, is this still failing for you?", "+1 to dropping it",
		"Same issue, fix coming tomorrow.", "Same here, upgrade to the latest version", "Same problem. Try the nightly", "Thanks 👍",
		"I can confirm that it is fixed", "+1, I will work on this", "Please hold up", "1 + 1", "Ping me any time",
		"Please add a screenshot", "Can a test be added for this as well?", "I had the same issue, it was my config",
		"This is on the roadmap", "Still working on this", "This can be merged", "Can you confirm that it is fixed?",
		"A mí también me funciona", "No es el mismo problema", "Es gibt schon eine Lösung", "Ich auch nicht", "J'ai trouvé une solution",
		"Je confirme que c'est corrigé", "Consegui resolver", "Есть решение", "Уже не актуально", "不一样", "已经解决了",
		"こちらでは再現しません", "私も直りました", "저도 해결했습니다",
		"same issue，删掉缓存目录以后就好了", "+1\n\nOn 2 Mar 2026, Ada wrote:\n> It breaks.\n\nClear the cache first.",
		"", "🎉", "-1", "👎", "👍 👎", "Bump the version to 2.0", "+1, fixed by #12", "same here: `make` fails", "same here https://example.org/log",
		"me too ![shot](a.png)", "same here\n\n    panic: nil map", "There isn't any update yet", "Same here, but downgrading worked",
		"same here, and it only happens when the cache folder is on a network drive that has gone to sleep", "> +1", "Thanks!",
		"Same error after upgrading, clear the cache", "Same issue with npm so I switched to yarn", "Same here after a reinstall it works",
		"Same on Linux. Restart the daemon", "Same error until I removed the lock file", "~~Still getting this~~",
		"Same when the cache folder sits on a sleeping network drive behind a slow proxy", "Please add support with a new flag",
	}
)

func TestMeToos(t *testing.T) {
	for _, text := range meToos {
		if !isMeToo(text) {
			t.Errorf("%q is a me-too", text)
		}
	}
	for _, text := range answers {
		if isMeToo(text) {
			t.Errorf("%q is no me-too", text)
		}
	}
}

func FuzzMeToo(f *testing.F) {
	for _, text := range append(meToos, answers...) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if isMeToo("https://example.org/log\n\n"+text) || isMeToo(strings.Repeat("same ", 21)+"\n\n"+text) {
			t.Errorf("%q hides a link, or a long reply", text)
		}
		if isMeToo(text) != isMeToo("> a quote\n"+text) {
			t.Errorf("a quote changes %q", text)
		}
	})
}

func TestAgreeingWithSomeoneWhoWasNoMaintainerYetWasAVote(t *testing.T) {
	request := with(issue("1"), said("ada", "+1", day), said("bob", "@ada +1", 2*day))
	f := analyzeRooms(t, room(request, did(pull("p"), event(corpus.EventMerged, "ada", 28*day, ""))))
	if then := f.Earlier().Wanted; len(f.Wanted) != 0 || len(then) != 1 || then[0].Votes != 2 {
		t.Errorf("want no vote today, and two a week ago; got %d and %d wanted threads", len(f.Wanted), len(then))
	}
}
