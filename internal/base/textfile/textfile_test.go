package textfile

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

func TestReadAll(t *testing.T) {
	ascii := strings.Repeat("a", 5000)
	for saved, want := range map[string]string{
		"":                                 "",
		"\ufeffa\r\nb\rc\n":                "a\nb\nc\n",
		"\xff\xfe\xe9\x00\r\x00\n\x00":     "é\n",
		"\xfe\xff\x00\xe9\xd8\x3d\xdc\x4d": "é👍",
		ascii + "👍\ufffd":                  ascii + "👍\ufffd",
	} {
		for _, r := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
			if got, err := ReadAll(r, 1<<20); string(got) != want || err != nil {
				t.Errorf("%.20q is read as %.20q (%v)", saved, got, err)
			}
		}
	}
	if _, err := ReadAll(strings.NewReader(strings.Repeat("a", 1<<20+1)), 1<<20); err == nil || err.Error() != "the file is over 1 MB" {
		t.Errorf("the error is %v", err)
	}
}

func TestOtherTextIsRefusedAtItsLine(t *testing.T) {
	for saved, line := range map[string]int{
		"caf\xe9": 1, "\ufeffa\r\ncaf\xe9!": 2, "a\rb\r\xe4\xe0\r": 3, strings.Repeat("👍\n", 5000) + "\x90\xdd\x8c\x76": 5001,
	} {
		if _, err := ReadAll(strings.NewReader(saved), 1<<20); !errors.Is(err, EncodingError{line}) {
			t.Errorf("%.20q: %v, want line %d", saved, err, line)
		}
	}
}

func TestAMarkOverridesTheNamedEncoding(t *testing.T) {
	for _, saved := range []string{"\xe4\xe0", "\ufeffда"} {
		r, err := NewReaderIn(strings.NewReader(saved), charmap.Windows1251)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := io.ReadAll(r); string(got) != "да" {
			t.Errorf("%q is read as %q", saved, got)
		}
	}
}

// The padding moves the text across the end of the decoder's buffers.
func FuzzEveryCharacterSurvives(f *testing.F) {
	for padding := range uint8(12) {
		f.Add("é👍👍", padding)
		f.Add("é👍\xf0\x9f", padding)
	}
	f.Fuzz(func(t *testing.T, text string, padding uint8) {
		text = strings.Repeat("a", 4096-int(padding)) + text
		r, err := NewReader(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(r); (string(got) == text && err == nil) != utf8.ValidString(text) {
			t.Errorf("%q is read as %q (%v)", strings.TrimLeft(text, "a"), strings.TrimLeft(string(got), "a"), err)
		}
	})
}
