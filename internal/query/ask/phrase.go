package ask

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kljensen/snowball/english"
)

// phrases are the words with which a question asks for a list.
//
// Each is a regular expression over whole, lower-case words, with a few short forms:
// " … " allows up to four words between two others, "{reply}" and the like stand for families of words,
// and a word within "<" and ">" must be there, but is left to be read again as a type or a state.
type phrases struct {
	// Only is the label of the items that these phrases ask for, or "" for the whole list.
	Only string
	// A sure phrase chooses the list wherever it stands. A hint does so only in
	// a question with no unknown word, so that "split panes crash" is still a search.
	Sure, Hints []string
}

// notation turns a phrase into a regular expression.
var notation = strings.NewReplacer(
	" … ", `(?P<gap>(?: \S+){0,4}?) `,
	"<", `(?P<kept>`,
	">", `)`,
	"{nobody}", `(?:nobody|no one|no-one|noone)`,
	"{not}", `(?:not|never|\w+n't|didnt|hasnt|havent|werent|wasnt)`,
	"{no}", `(?:no|zero|without|lack(?:s|ing)?)`,
	"{reply}", `(?:answer(?:s|ed|ing)?|repl(?:y|ies|ied|ying)|respon(?:d|ds|ded|ding|se|ses)|g[eo]t(?:ten|ting)? back|hear[d]? back)`,
	"{thread}", `(?:asks?|questions?|requests?|issues?|threads?|posts?|messages?|prs?|bugs?|reports?|tickets?|discussions?|`+
		`proposals?|features?|ideas?|decisions?|comments?|changes?|topics?|ones|things|anything|something)`,
	"{staff}", `(?:maintainers?|core team|owners?|staff|committers?|us|we|our side|the team)`,
	"{group}", `(?:rooms?|teams?|community|communities|groups?|people|we|everyone|everybody|users|folks|contributors|customers)`,
	"{votes}", `(?:votes?|upvotes?|\+1s?|👍|thumbs?[ -]ups?|likes|me[ -]toos?|support(?:ers)?|demand)`,
	"{attention}", `(?:reactions?|attention|interest|traction|activity|buzz|popularity|engagement|traffic|people|crowd)`,
	"{gain}", `(?:gain(?:s|ed|ing)?|pick(?:s|ed|ing)? up|gather(?:s|ed|ing)?|collect(?:s|ed|ing)?|attract(?:s|ed|ing)?|`+
		`getting|drawing|receiving|racking up|accumulating)`,
	"{react}", `(?:mov(?:e|es|ed|ing)|react(?:s|ed|ing)?|go(?:es)?|went|respond(?:s|ed)?|vot(?:e|es|ed)|`+
		`jump(?:s|ed)? in|weigh(?:s|ed)? in|acts?|arriv(?:e|es|ed))`,
	"{at once}", `(?:all )?(?:at once|together|at the same time|simultaneously|in a burst|in lockstep)`,
	"{quiet}", `(?:silence|silent|quiet|pause|lull|wait(?:ed)?|nothing|delay)`,
	"{against}", `(?:👎|-1s?|thumbs?[ -]downs?|downvotes)`,
)

var compiled sync.Map

// pattern compiles on first use, which keeps start-up quick. It matches whole
// words in a text that has a space at each end.
func pattern(phrase string) *regexp.Regexp {
	re, ok := compiled.Load(phrase)
	if !ok {
		re, _ = compiled.LoadOrStore(phrase, regexp.MustCompile(` (?:`+notation.Replace(phrase)+`) `))
	}
	return re.(*regexp.Regexp)
}

// fillers are the words that a question may have without meaning a search.
const fillers = `
	show list give tell find get got gets getting gotten see display print please let want need know look looking like could would might
	anything something everything anyone anybody someone everyone everybody people person folks users others us ones one things stuff
	message messages thread threads post posts comment comments issue issues pr prs pull request requests question questions ask asked
	discussion discussions conversation conversations topic topics proposal proposals idea ideas item items example examples case cases
	report reports ticket tickets decision decisions change changes suggestion suggestions contributors contributor maintainers maintainer
	answer answers reply replies result results feature features room rooms channel channels repo repos repository repositories project
	projects team teams community communities group groups chat corpus data table history reaction reactions react reacts reacted reacting
	reactors vote votes shape shapes shaped timing pattern patterns type kind classified labelled labeled marked opinion opinions
	label labels tagged backlog tracker attention keep keeps kept take takes took cause caused causing seeing saw seen
	tend tends usually often typically generally always ever still yet currently right recently lately already really actually also just
	every per many much lot lots across among within inside overall total general particular order far time times place places number count
	go goes going went gone come came arrive arrived happen happens happened happening occur occurred receive received drew draw remain
	remains left sit sitting use uses used using make made seem seems turn turned end ended open new current interesting notable
	main quickly suddenly sudden fast long similar differ different differently difference differences versus vs sentiment public
	newest latest recent last oldest earliest longest biggest largest strongest top first interest popularity else either way
	anywhere anymore ago now enough really soon even though despite days moment big real strong strongly heavily highly least well`

func isFiller(word string) bool {
	return english.IsStopWord(word) || slices.Contains(fillerList(), word) || strings.Contains(word, "'")
}

var fillerList = sync.OnceValue(func() []string { return strings.Fields(fillers) })
