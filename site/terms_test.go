package site_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/reactions/reactions/internal/needs/terms"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/browser"
)

// textsToCut returns the manual's lines, every ending on some stems, and mixtures of awkward characters.
func textsToCut(t *testing.T) []string {
	texts := []string{"skis skies dying lying tying idly gently ugly early only singly sky news howe atlas cosmos bias andes innings " +
		"outing cannings herring earrings proceeds exceeded succeeding also he her him his me my us ve ll re d m yours whom"}
	pages, _ := filepath.Glob(filepath.Join(testkit.Root(t), "docs", "*.md")) // the pattern is sound
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		texts = slices.AppendSeq(texts, strings.Lines(string(text)))
	}
	endings := strings.Fields(`s sses ies ied us eed eedly ed edly ing ingly y yy e ll ational fulness iveness ization ousness bility
		lessly tional alism ality ation ently fully ivity ously ancy ably ally ator ency izer bly logy ly alize icate ative icity ical
		ful ness ement ance ence able ible ment ent ant ism ate ity ous ive ize sion al er ic`)
	for stem := range strings.FieldsSeq("a by t hop hopp troubl siz gener commun arsen cr sayy luxuri controll electr ow agr") {
		for _, ending := range endings {
			texts = append(texts, stem+ending+" "+stem+ending+"s "+stem+ending+"ing")
		}
	}
	awkward := []rune("aeysingcfCFXYZ09__+#  .'éÉßẞİıΣςσǅØﬁＡ１½²ｶﾞーかが数据々\U00020000한글ก้๏ကខखोשָׁمُй\u0301\u00ad\u200d\ufe0f👍\ufa0e")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := make([]rune, 1+random.IntN(12))
		for i := range text {
			text[i] = awkward[random.IntN(len(awkward))]
		}
		texts = append(texts, string(text))
	}
	return append(texts, strings.Repeat("𐐀", 48), strings.Repeat("x", 49))
}

func TestTheBrowserCutsTextAsGoDoes(t *testing.T) {
	t.Parallel()
	bundled := api.Build(api.BuildOptions{EntryPoints: []string{"assets/terms/terms.ts"}, Bundle: true, GlobalName: "cutter"})
	if len(bundled.Errors) > 0 {
		t.Fatal(bundled.Errors[0].Text)
	}
	texts := textsToCut(t)
	asked, _ := json.Marshal(texts) // strings always encode
	script := "(() => {" + string(bundled.OutputFiles[0].Contents) + "; return " + string(asked) +
		`.map(text => cutter.termsOf(text).join(" ")).join("\n") })()`
	for i, got := range strings.Split(browser.Open(t).Eval(script), "\n") {
		if want := strings.Join(terms.Of(texts[i]), " "); got != want {
			t.Errorf("%+q: the browser gives %+q, and Go %+q", texts[i], got, want)
		}
	}
}
