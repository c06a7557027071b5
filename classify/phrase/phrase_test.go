package phrase_test

import (
	"slices"
	"testing"

	"github.com/reactions/reactions/classify/phrase"
)

func expect(t *testing.T, holds func(string) bool, yes, no []string) {
	t.Helper()
	for _, text := range slices.Concat(yes, no) {
		if got := holds(text); got != slices.Contains(yes, text) {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestWordsAreFolded(t *testing.T) {
	got := phrase.AppendWords(nil, "Ｃａｆé’s ＋２ cafe\u0301 ٤٢ Ёж ﾊﾞｸ API設定")
	if want := []string{"cafes", "+1", "cafe", "42", "еж", "ハ"}; !slices.Equal(got[:6], want) ||
		!slices.Equal(got[len(got)-3:], []string{"api", "設", "定"}) {
		t.Errorf("got %q", got)
	}
}

func TestAutomaticMail(t *testing.T) {
	expect(t, phrase.IsAutomaticMail, []string{
		"I am out of the office until 9 March, with no access to email.",
		"Thank you for your message. I'm on parental leave.",
		"Automatic reply: [widget] Crash on start",
		"This is an automated response. We will get back to you.",
		"Ich bin bis Montag nicht im Büro. Ihre E-Mail wird nicht weitergeleitet.",
		"您好，您的邮件已收到，我会尽快回复。",
	}, []string{
		"I am on holiday, and will look on Monday.",
		"The automatic reply feature drops the subject of your message.",
		"> I am out of the office, and will read your email later.\n\nPlease unsubscribe them.",
	})
}

func TestUrgentWords(t *testing.T) {
	words := phrase.NewBook(append(phrase.UrgentWords(), "障害")...)
	expect(t, func(title string) bool { return phrase.IsUrgentTitle(title, words) },
		[]string{"Security: tokens are logged", "Exploit in the parser", "Zip exploit", "发现CVE问题", "解析器存在漏洞", "大規模な障害です", "УЯЗВИМОСТЬ в API"},
		[]string{"Exploit SIMD in the parser", "Compilers exploit purity", "Insecurity of tenure", "漏水"})
	expect(t, func(text string) bool { return phrase.IsUrgentText(text, words) },
		[]string{"Who takes reports of a security hole?", "Is there an exploit for this?", "Does CVE-2026-1 affect us?"},
		[]string{"Can a compiler exploit purity?", "Which security group do I need?", "What does `cve --scan` print?"})
}

func TestTemplatesStartAlike(t *testing.T) {
	first := phrase.Start("Thanks, @ada! Build 12 of `a.go` at 0badc0de1 is on https://example.org/1 for everyone to see")
	second := phrase.Start("THANKS, @bo-b!  Build 345 of `b/c.go` at 77fe1aa is on https://example.org/22 for everyone, at last")
	if first == 0 || first != second || first == phrase.Start("Thanks, @ada! The build is on its way to everyone") {
		t.Errorf("got %d and %d", first, second)
	}
	if phrase.Start("Merged in 77fe1aa, thanks! https://example.org/a/long/address") != 0 {
		t.Error("a short message has a start")
	}
}

func TestWhoseTurnItIs(t *testing.T) {
	expect(t, func(text string) bool { return phrase.AsksOf(text, "Ada") },
		[]string{"Which version is it?", "@ada could you add a test.", "Looks good. Why the retry?"},
		[]string{"> Which version?\nThe latest.", "See https://example.org/?q=1", "Use `a ? b : c`.", "@bob can you label this?"})
	expect(t, phrase.SaysSettled,
		[]string{"Thanks, that fixed it!", "This has been fixed on main.", "It can be closed."},
		[]string{"It is not fixed.", "It works now, but the warning is wrong.", "Is it fixed?", "I will upgrade once it is fixed."})
	expect(t, phrase.LabelAwaitsAuthor,
		[]string{"Needs rebase", "S-waiting-on-author", "status: needs more info", "CI failed"},
		[]string{"needs review", "needs triage", "S-waiting-on-review"})
}

func FuzzReaders(f *testing.F) {
	f.Add("+1 @a\n\nOn 2026, a <a@b.c> wrote:\n> b\n-- \nc")
	f.Add("＋ ١ :+1: \xff`0badc0de https://a ?怎")
	reader, urgent := phrase.NewMeTooReader(phrase.MeToos()), phrase.NewBook(phrase.UrgentWords()...)
	f.Fuzz(func(t *testing.T, text string) {
		reader.Read(text, text, "")
		phrase.IsAutomaticMail(text)
		phrase.Start(text)
		phrase.SaysSettled(text)
		phrase.IsUrgentTitle(text, urgent)
		phrase.IsUrgentText(text, urgent)
		phrase.AsksOf(text, text[:len(text)/4])
		for _, read := range []func(string) bool{
			phrase.Announces, phrase.NamesAnnouncements, phrase.PromisesMore, phrase.RemarkConfirmsShipping,
			phrase.MarksArea, phrase.MayBeArea, phrase.LabelDeniesShipping, phrase.LabelAwaitsAuthor,
		} {
			read(text)
		}
		if slices.Contains(phrase.AppendWords(nil, text), "") {
			t.Errorf("%q has an empty word", text)
		}
	})
}
