package brief

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
)

// An objection is known by its words alone. Matching a writer with a 👎 would publish how a named person reacted.
var (
	objecting = regexp.MustCompile(`\bNACK\b|^(-1|👎|:-1:)($|[.,!]( |$)| (to|on|for|from|I)\b)|(?i:` + strings.Join([]string{
		`\b(I['’]m|I am|we['’]re|we are) (\w+ ){0,2}(against|opposed to|-1 on) (this|it|the (proposal|change|idea)|\w+ing)\b`,
		`\b(I|we) (\w+ )?(oppose|object to|disagree with) (this|the) (proposal|change|idea|feature|PR|pull request|approach)\b`,
		`\b(I|we) (\w+ )?(oppose|object to) this\b`,
		`\bI (really )?(don['’]t|do not) (think|believe) (that )?` +
			`(this|it)(['’]s| is| would be) (a good idea|worth (it|the)|the right (approach|way))`,
		`\bI (really )?(don['’]t|do not) (think|believe) (that )?we should (do|add|merge|accept|support) (this|it)\b`,
		`\bwe (should not|shouldn['’]t) (do|add|merge|accept|support) (this|it)\b`,
		`(^|\bI think (that )?)(this|it)(['’]s| is| seems| sounds)( like)? an? (\w+ )?(bad|terrible) idea\b`,
		`\bnot (a fan of|in favou?r of) (this|the) (proposal|change|idea|feature|PR|approach)\b`,
	}, "|") + `)`)
	// hints spare most replies the parsing.
	hints = []string{
		"nack", "-1", "👎", "against", "oppos", "object", "disagree", "t think", "t believe", "we should", " idea", "fan of", "in favo",
	}

	// Earlier in its sentence, these take a phrase back, or make it someone else's.
	hedge = regexp.MustCompile(`(?i)\b(not|no|never|if|unless|whether|why|would|your?|his|her|their|previous|earlier)\b|` +
		`withdraw|retract|n['’]t\b|["“]`)
	takenBack = regexp.MustCompile(`(?i)\b(not|never) (\w+ )?(against|opposed|-1|oppose|object)\b`)
	approving = regexp.MustCompile(`\b(ut|t|cr)?ACK\b|\bLGTM\b|\br\+`)
	sentences = regexp.MustCompile(`.+?([.!?]+ |$)`)
)

// findObjection returns where the first sentence that objects begins, or -1.
func findObjection(text string) int {
	for _, span := range sentences.FindAllStringIndex(text, -1) {
		sentence := strings.TrimSpace(text[span[0]:span[1]])
		found := objecting.FindStringIndex(sentence)
		if found != nil && !hedge.MatchString(sentence[:found[0]]) && !takenBack.MatchString(sentence) && !strings.HasSuffix(sentence, "?") {
			return span[0]
		}
	}
	return -1
}

func mayObject(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(hints, func(hint string) bool { return strings.Contains(text, hint) })
}

// strongestObjection takes, of the replies that object in so many words, the one with the most support.
// Between equals it takes a maintainer's, and then the one that says most.
func strongestObjection(replies []*reply, threadAuthor corpus.Name) *Quote {
	var best *reply
	var bestStart int
	for i, r := range replies {
		if r.taken || r.Message.Kind == "review_comment" || corpus.SamePerson(r.Message.User, threadAuthor) || !mayObject(r.Message.Text) {
			continue
		}
		if start := findObjection(r.words()); start >= 0 && !cameRound(r, replies[i+1:]) && (best == nil || compareObjections(r, best) > 0) {
			best, bestStart = r, start
		}
	}
	if best == nil {
		return nil
	}
	if bestStart < quoteLength/3 {
		bestStart = 0
	}
	return best.quote(bestStart)
}

// cameRound reports whether an objection's author approved later on.
func cameRound(objection *reply, later []*reply) bool {
	return slices.ContainsFunc(later, func(r *reply) bool {
		return corpus.SamePerson(r.Message.User, objection.Message.User) && approving.MatchString(r.words()) && findObjection(r.words()) < 0
	})
}

func compareObjections(a, b *reply) int {
	standing := func(r *reply) int {
		if r.ByMaintainer() {
			return 1
		}
		return 0
	}
	return cmp.Or(cmp.Compare(a.sides.For-a.sides.Against, b.sides.For-b.sides.Against), cmp.Compare(standing(a), standing(b)),
		cmp.Compare(len(a.words()), len(b.words())))
}
