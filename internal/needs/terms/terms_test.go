package terms

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestOf(t *testing.T) {
	for text, want := range map[string]string{
		"The notebooks are crashing": "notebook crash",
		"búsqueda BÚSQUEDA":          "busqueda busqueda",
		"bu\u0301squeda":             "busqueda",
		"ＪＳＯＮ ﬁle":                   "json file",
		"Straße İstanbul ΟΔΟΣ οδός":  "strass istanbul οδοσ οδοσ",
		"read_to_string":             "readtostr read string",
		"readToString":               "readtostr read string",
		"HTTPServer URLs utf8 E0308": "httpserver http server url utf8 e0308",
		"std::io/fs.rs __init__":     "std io fs rs init",
		"C++ and C#, not C":          "c++ c# not c",
		"数据库 crash":                  "数 数据 据 据库 库 crash",
		"ﾀﾞｰｸ":                       "ダー ーク",
		"검색이":                        "검색 색이",
		"ค้นหา":                      "ค้ ้น นห หา",
		"खोज":                        "खोज",
		"👍\ufe0f _ \xff …":           "",
		strings.Repeat("f0", 40):     "",
	} {
		if got := strings.Join(Of(text), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzOf(f *testing.F) {
	for _, seed := range []string{"", "parseHTTP_2 c++", "ﾀﾞｰｸ模式 é\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var v Vocabulary
		var numbered []string
		for _, id := range v.Append(nil, text) {
			numbered = append(numbered, v.Terms[id])
		}
		terms := Of(text)
		if !slices.Equal(terms, numbered) {
			t.Errorf("Of gives %q, and a vocabulary %q", terms, numbered)
		}
		for _, term := range terms {
			if term == "" || !utf8.ValidString(term) || strings.ContainsAny(term, " \n\t\"<_") {
				t.Errorf("%q gives the term %q", text, term)
			}
		}
	})
}
