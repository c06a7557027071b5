package config

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/reactions/reactions/internal/web/feedback/widget"
)

func TestFeedbackVariants(t *testing.T) {
	pages := func(text string) *widget.Settings {
		c, err := parse([]byte(text), "f")
		if err != nil {
			t.Fatal(err)
		}
		return c.Feedback.Widget()
	}
	if pages("") != nil {
		t.Error("feedback is on without a table")
	}
	if v := pages("[feedback]").Variants; v[0].Weight != 100 || v[1].Weight != 20 || v[2].Weight != 0 {
		t.Errorf("defaults = %+v", v)
	}
	got := pages(`[feedback]
url = "https://example.org/say/"
[feedback.variants.word]
weight = 0
[feedback.variants.hinted]
channel = "picker"
weight = 12.5
hint = true
delay = "400ms"`)
	want := append(widget.Defaults(), widget.Variant{Name: "hinted", Channel: "picker", Weight: 12.5, Hint: true, Delay: 400, Stay: 3000})
	want[0].Weight = 0
	if diff := cmp.Diff(want, got.Variants); diff != "" || got.Collector != "https://example.org/say" {
		t.Errorf("%s\n%s", got.Collector, diff)
	}
}

func TestFeedbackSlips(t *testing.T) {
	for line, want := range map[string]string{
		`url = "feedback.example.org"`:                "not a web address",
		`url = "http://example.org"`:                  "use https",
		`url = "https://a;script-src"`:                "not a host name",
		`url = "https://me:secret@example.org"`:       "user name",
		`retension = "9d"`:                            `did you mean "retention" under [feedback]`,
		`retention = 0`:                               "under a day",
		`from = "me"`:                                 "write a sender",
		`domains = ["@example.org"]`:                  "what follows the @",
		`variants.word.weight = 101`:                  "percentage",
		`variants.word.weight = nan`:                  "percentage",
		`variants.word.delay = 10`:                    "write the unit",
		`variants.word.hint = true`:                   `has no "hint"`,
		`variants.word.channel = "micro"`:             "belongs to",
		`variants.micro.every = 0`:                    "1 or more",
		`variants.micro.prompt = " "`:                 "one short line",
		`variants.pickr.weight = 5`:                   "needs a channel",
		`variants.b.channel = "micro"`:                "needs a weight",
		`variants.b = {channel = "word", weight = 1}`: "over 100",
	} {
		if _, err := parse([]byte("[feedback]\n"+line), "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", line, err, want)
		}
	}
}

func TestAMistypedFeedbackKeyGetsASuggestion(t *testing.T) {
	for text, want := range map[string]string{
		"[feedback]\nulr = 'x'":                  `"url" under [feedback]?`,
		"[feedback]\nretension = '9d'":           `"retention" under [feedback]?`,
		"[feedback]\nweight = 3":                 `"weight" under [feedback.variants.NAME]?`,
		"[feedback.variants.hinted]\nwieght = 3": `"weight" under [feedback.variants.hinted]?`,
		"[feedback]\nvariants.micro.evry = 3":    `"every" under [feedback.variants.micro]?`,
		"[feedback.variant.picker]\nweight = 3":  `"picker" under [feedback.variants]?`,
		"[feedback.picker]\nweight = 3":          `"picker" under [feedback.variants]?`,
	} {
		if _, err := parse([]byte(text), "r.toml"); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
