package ask

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

// taken stands where words have been understood.
const taken = "·"

// A reading is a question from which arguments are taken one at a time.
type reading struct {
	whole             string // normalized, with a space at each end
	text              string // what is left of it
	args              Args
	notes             []string
	saidTop, saidLast bool // before a limit
}

func newReading(question string) *reading {
	text := " " + normalize(question) + " "
	return &reading{whole: text, text: text, args: Args{}}
}

// normalize lowers the case, and drops the punctuation round words.
func normalize(text string) string {
	var kept []string
	text = strings.NewReplacer("’", "'", ",", " ", "?", " ", taken, " ").Replace(strings.ToLower(text))
	for word := range strings.FieldsSeq(text) {
		if word = strings.TrimSuffix(strings.Trim(word, `.!;:"'“”‘()[]`+"`"), "'s"); word != "" {
			kept = append(kept, word)
		}
	}
	return strings.Join(kept, " ")
}

func (q *reading) clone() *reading {
	copied := *q
	copied.args = maps.Clone(q.args)
	copied.notes = slices.Clone(q.notes)
	return &copied
}

// take removes the first match of a phrase, and returns its groups.
func (q *reading) take(phrase string) []string {
	match := pattern(phrase).FindStringSubmatch(q.text)
	if match != nil {
		q.text = strings.Replace(q.text, match[0], " "+taken+" ", 1)
	}
	return match
}

// takeEvery removes every match of the phrases but for the words that they
// leave, and returns how many words they matched.
func (q *reading) takeEvery(phrases []string) (matched int) {
	for _, phrase := range phrases {
		re := pattern(phrase)
		matches := re.FindAllStringSubmatchIndex(q.text, -1)
		for _, at := range slices.Backward(matches) {
			matched += len(strings.Fields(q.text[at[0]:at[1]]))
			left := []string{"", taken}
			for i, group := range re.SubexpNames() {
				if group == "" || at[2*i] < 0 {
					continue
				}
				text := q.text[at[2*i]:at[2*i+1]]
				left = append(left, strings.Fields(text+" "+taken)...)
				if group == "gap" {
					matched -= len(strings.Fields(text))
				}
			}
			q.text = q.text[:at[0]] + strings.Join(left, " ") + " " + q.text[at[1]:]
		}
	}
	return matched
}

// takeNames offers accept each run of words, the longest first, with those on
// either side. It removes the runs that are accepted.
func (q *reading) takeNames(accept func(name string, before, after []string) bool) {
	const longestName = 6
	list := strings.Fields(q.text)
	for i := 0; i < len(list); i++ {
		for end := min(i+longestName, len(list)); end > i; end-- {
			if !slices.Contains(list[i:end], taken) && accept(strings.Join(list[i:end], " "), list[:i], list[end:]) {
				list = slices.Replace(list, i, end, taken)
				break
			}
		}
	}
	q.text = " " + strings.Join(list, " ") + " "
}

func endsWithAny(list []string, endings ...string) bool {
	const longestEnding = 3
	text := " " + strings.Join(list[max(0, len(list)-longestEnding):], " ")
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(text, " "+ending) })
}

// follows reports whether word is left in the question, after one of leads.
func (q *reading) follows(word string, leads ...string) bool {
	return slices.ContainsFunc(leads, func(lead string) bool { return strings.Contains(q.text, " "+lead+" "+word+" ") })
}

// add puts more values in an argument that takes several.
func (q *reading) add(arg string, values ...string) {
	list := q.args.list(arg)
	for _, value := range values {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	if len(list) > 0 {
		q.args[arg] = strings.Join(list, ",")
	}
}

func (q *reading) rest() string {
	return strings.Join(strings.Fields(strings.ReplaceAll(q.text, taken, "")), " ")
}

const likeMessage = `(?:like|similar to|same shape as) (\S*[#/:\d]\S*)`

// takeMessage finds the message in "shapes like owner/repo#5:issue", by its id or link.
func (q *reading) takeMessage(f *classify.Findings) *classify.Verdict {
	if like := q.take(likeMessage); like != nil {
		for _, v := range f.Verdicts {
			if strings.EqualFold(like[1], v.Message.ID) || strings.EqualFold(like[1], v.Message.URL) ||
				(v.Message.Root && (strings.EqualFold(like[1], v.Thread.ID) || strings.EqualFold(like[1], v.Thread.URL))) {
				return v
			}
		}
	}
	return nil
}

// takeScope reads what every tool takes, search included.
func (q *reading) takeScope(rooms roomIndex, asOf corpus.Time) {
	q.takePeriod(asOf)
	q.takeRooms(rooms, false)
}

// takeRooms reads the rooms that follow "in" or the like, or are written in
// full. Loosely, it reads any name that is not an everyday word.
func (q *reading) takeRooms(rooms roomIndex, loosely bool) {
	q.takeNames(func(name string, before, _ []string) bool {
		found := rooms.find(name)
		if found == nil {
			return false
		}
		if endsWithAny(before, "the") {
			before = before[:len(before)-1]
		}
		led := endsWithAny(before, "in", "within", "inside") ||
			(q.args["room"] != "" && endsWithAny(before, taken+" and", taken+" or", taken+" vs", taken+" versus"))
		if !led && !strings.ContainsAny(name, "#/") && (!loosely || isFiller(name) || isToolPhrase(name)) {
			return false
		}
		q.add("room", roomIDs(found)...)
		return true
	})
	if q.args["room"] != "" {
		q.takeEvery([]string{`(in|within|inside|and|or|vs|versus)( the)? ` + taken})
	}
}

// isToolPhrase keeps a room called "emoji" or "bugs" from swallowing that word of a question.
func isToolPhrase(name string) bool {
	return typeNames[foldType(name)] != "" || slices.ContainsFunc(Tools, func(tool *Tool) bool {
		f := fit{reading: newReading(name), tool: tool}
		f.takePhrases()
		return f.sure+f.hinted > 0
	})
}

const (
	numberWords = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|" +
		"thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen|twenty"
	count      = `(\d{1,6}|` + numberWords + `)`
	monthNames = `jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|` +
		`aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?`
	date = `((?:19|20)\d\d(?:-\d\d){0,2}|(?:` + monthNames + `)(?: (?:19|20)\d\d)?)`
)

// countOf turns a match of count into digits.
func countOf(text string) string {
	if i := slices.Index(strings.Split(numberWords, "|"), text); i >= 0 {
		return strconv.Itoa(i + 1)
	}
	return text
}

var hoursIn = map[string]int{
	"hour": 1, "h": 1, "day": 24, "d": 24, "week": 7 * 24, "w": 7 * 24,
	"fortnight": 14 * 24, "month": 30 * 24, "quarter": 90 * 24, "year": 365 * 24,
}

func (q *reading) takePeriod(asOf corpus.Time) {
	const lead = `(?:(?:in|over|during|for|from|within|since) )?(?:the )?`
	const unit = `(hour|day|week|fortnight|month|quarter|year|h|d|w)s?`
	if m := q.take(lead + `(?:last|past|previous|this) (?:` + count + ` ?|(few|couple of) )?` + unit); m != nil {
		n, err := strconv.Atoi(countOf(m[1]))
		if err != nil {
			n = map[string]int{"": 1, "couple of": 2, "few": 3}[m[2]]
		}
		if hours := n * hoursIn[m[3]]; hours%24 == 0 {
			q.args["period"] = fmt.Sprint(hours/24, "d")
		} else {
			q.args["period"] = fmt.Sprint(hours, "h")
		}
	} else if m := q.take(lead + `(today|yesterday)`); m != nil {
		q.args["period"] = map[string]string{"today": "1d", "yesterday": "2d"}[m[1]]
	} else if m := q.take(`(?:between|from) ` + date + ` (?:and|to|until) ` + date); m != nil {
		q.args["period"] = dateOf(m[1], asOf) + ".." + dateOf(m[2], asOf)
	} else if m := q.take(`(in|on|during|from|since|after|before|until) ` + date); m != nil {
		q.args["period"] = periodAround(m[1], dateOf(m[2], asOf))
	}
}

// dateOf writes a match of date in figures. A month with no year is the latest such month.
func dateOf(text string, asOf corpus.Time) string {
	name, year, _ := strings.Cut(text, " ")
	month, err := time.Parse("Jan", name[:3])
	if err != nil {
		return text
	}
	if year == "" {
		year = strconv.Itoa(asOf.UTC().Year())
		if month.Month() > asOf.UTC().Month() {
			year = strconv.Itoa(asOf.UTC().Year() - 1)
		}
	}
	return year + month.Format("-01")
}

func periodAround(preposition, date string) string {
	first, last, ok := calendarSpan(date)
	switch {
	case !ok: // parsePeriod will say what is wrong with it
	case preposition == "since":
		return date + ".."
	case preposition == "until":
		return ".." + date
	case preposition == "after":
		return (last + 1).UTC().Format(time.DateOnly) + ".."
	case preposition == "before":
		return ".." + (first - 1).UTC().Format(time.DateOnly)
	}
	return date
}

// takeMinimums reads the least numbers of reactions and reactors, and whose count.
func (q *reading) takeMinimums() {
	const atLeast = `(?:(at least|min(?:imum)?(?: of)?|more than|over) )?` + count + `(?:\+| or more)? `
	for _, least := range []struct{ arg, nouns string }{
		{"min_reactions", `reactions`}, {"min_reactors", `(?:distinct |different |unique )?(?:reactors|people)`},
	} {
		before := q.text
		m := q.take(atLeast + least.nouns)
		if m == nil {
			continue
		}
		n, _ := strconv.Atoi(countOf(m[2]))
		if m[1] == "more than" || m[1] == "over" {
			n++
		} else if m[1] == "" && !strings.Contains(m[0], "+") && !strings.Contains(m[0], " or more ") && strings.HasSuffix(m[0], " people ") {
			q.text = before // "which 3 people…" is a limit
			continue
		}
		q.args[least.arg] = strconv.Itoa(n)
	}
	if q.take(`(?:including|counting|with) (?:self[ -]reactions|(?:the )?authors?(?: own)?(?: reactions)?)`) != nil {
		q.args["scope"] = "all"
	}
}

// takeLimit leaves "one" alone, which is more often part of "no one" or "which one".
func (q *reading) takeLimit() {
	if m := q.take(`(?:(top|first|last|limit(?: to)?) )?(\d{1,3}|` + strings.TrimPrefix(numberWords, "one|") + `)`); m != nil {
		q.args["limit"] = countOf(m[2])
		q.saidTop = m[1] == "top"
		q.saidLast = m[1] == "last"
	} else if q.take(`(?:show|list|give)(?: me)? (?:all|every)`) != nil {
		q.args["limit"] = "0"
	}
}

func (q *reading) hasMinimum() bool {
	return q.args["min_reactions"] != "" || q.args["min_reactors"] != ""
}

func (q *reading) takeExcludedShapes() (shapes []string) {
	phrase := `(?:not|except|excluding|other than|without|aren't|isn't)(?: the| a)? (` + strings.Join(shapeNames, "|") + `)s?`
	for m := q.take(phrase); m != nil; m = q.take(phrase) {
		shapes = append(shapes, m[1])
	}
	return shapes
}

// takeOrder reads which rows should come first. A ranked list has its own top.
func (q *reading) takeOrder(ranked bool) {
	const bySize = `biggest|largest|strongest|most(?:[ -](?:popular|reacted|reactions|upvoted|voted|{votes}|people))?`
	switch {
	case q.take(`newest|latest|last|most recent`) != nil, q.saidLast:
		q.args["order"] = "newest"
	case q.take(`oldest|earliest|longest`) != nil:
		q.args["order"] = "oldest"
	case q.take(bySize) != nil, ranked && q.take(`best`) != nil, !ranked && (q.saidTop || q.take(`top`) != nil):
		q.args["order"] = "largest"
	}
}
