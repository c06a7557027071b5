package phrase

import (
	"slices"
	"strings"
)

// AsksRoom reports whether a chat message puts a question or request to the room, and
// whether it asks for an emoji. A request is a sentence with one of phrases in it.
func AsksRoom(text string, phrases []string) (asks, poll bool) {
	post := readChatPost(text)
	last := post.lastAsk(phrases)
	switch {
	case last < 0, post.says(jobPostPhrases), post.says(announcementPhrases):
		return false, false
	case post.says(introductionPhrases) && !post.says(troublePhrases):
		return false, false
	}
	return !slices.ContainsFunc(post[last+1:], chatSentence.settles), post.isPoll()
}

// FollowUp reads what the author of an ask wrote later: whether it asks again, and whether it withdraws the ask.
func FollowUp(text string) (asks, settles bool) {
	post := readChatPost(text)
	return slices.ContainsFunc(post, chatSentence.isQuestion), slices.ContainsFunc(post, chatSentence.settles)
}

// lastAsk returns the index of the last sentence that asks the room something, or -1.
func (post chatPost) lastAsk(phrases []string) int {
	for i := len(post) - 1; i >= 0; i-- {
		s := post[i]
		asks := s.requests(phrases) || s.isQuestion()
		if asks && !post.isForOnePerson(i) && !post.isRhetorical(i) {
			return i
		}
	}
	return -1
}

// requests ignores whatever follows a courtesy, as in "let me know if you need help".
func (s chatSentence) requests(phrases []string) bool {
	text := s.words
	for _, courtesy := range courtesyPhrases {
		if i := text.index(courtesy); i >= 0 {
			text = text[:i] + " "
		}
	}
	if text != s.words {
		text = chatWords(strings.TrimSuffix(string(text), "please "))
	}
	return text.hasAny(phrases)
}

func (s chatSentence) isQuestion() bool {
	switch {
	case !s.question, s.aside, s.words.hasAny(smallTalkPhrases), s.words.startsWithAny(exclamationOpenings):
		return false
	case s.words.count() < 3:
		// "Really?" asks nothing, and "¿Cómo instalo?" does.
		return s.words.hasAny(shortQuestionWords) || s.words.isUnspaced() ||
			(s.words.count() == 2 && (s.words.startsWithAny(foreignQuestionWords) || !s.words.isLatin()))
	}
	return true
}

func (s chatSentence) settles() bool {
	return s.words.hasAny(settledPhrases) && !s.words.hasAny(unsettledWords)
}

// isForOnePerson reports whether sentence i follows someone's name or ends with one, says "you"
// in a post that names someone, or answers what someone has just said.
func (post chatPost) isForOnePerson(i int) bool {
	s := post[i]
	if s.words.hasAny(roomWords) {
		return false
	}
	saysYou := s.words.hasAny([]string{"you", "your", "youre"})
	return s.words.hasAny(retortPhrases) ||
		slices.ContainsFunc(post[:i+1], func(before chatSentence) bool { return before.addressed || (saysYou && before.names) })
}

// isMusing reports whether question i belongs to something that the post shares or argues: it stands
// beside a link or is followed by an essay, and neither it nor the post tells of its writer's own need.
func (post chatPost) isMusing(i int) bool {
	const essay = 3 // sentences
	s := post[i]
	if s.words.hasAny(needWords) || post.says(troublePhrases) || post.says(attemptWords) {
		return false
	}
	hasLink := slices.ContainsFunc(post, func(s chatSentence) bool { return s.beforeLink || s.afterLink })
	goesOn := len(post)-1-i >= essay && !slices.ContainsFunc(post[i+1:], func(s chatSentence) bool { return s.question })
	isTitle := hasLink && s.words.isLatin() && s.words.startsWithAny(titleOpenings) && !s.words.hasAny(ownQuestionWords)
	isEssay := goesOn && s.words.startsWithAny(titleOpenings) && !s.words.hasAny([]string{"we", "our", "us"})
	return isTitle || isEssay || post.says(sharingPhrases)
}

// isRhetorical reports whether sentence i is a question that expects no answer:
// a pitch, the title of a link, or one that the next sentence answers.
func (post chatPost) isRhetorical(i int) bool {
	s := post[i]
	if !s.question || s.words.hasAny(roomWords) {
		return false
	}
	if post.isMusing(i) {
		return true
	}
	isPitch := s.words.startsWithAny(pitchOpenings)
	if i+1 == len(post) {
		return s.titleCase || (s.beforeLink && (isPitch || !s.words.hasAny(ownQuestionWords)))
	}
	if s.titleCase || isPitch {
		return true
	}
	next := post[i+1]
	if next.question {
		return !s.words.hasAny(ownQuestionWords) && post[i+1:].endsInAnswer()
	}
	return next.words.startsWithAny(answerOpenings) || (next.words.hasAny(offerPhrases) && !s.words.hasAny(ownQuestionWords))
}

// endsInAnswer reports whether the questions that open post lead up to an answer.
func (post chatPost) endsInAnswer() bool {
	i := slices.IndexFunc(post, func(s chatSentence) bool { return !s.question })
	return i >= 0 && (post[i].words.startsWithAny(answerOpenings) || post[i].words.hasAny(offerPhrases))
}

func (post chatPost) isPoll() bool {
	options := 0
	for _, s := range post {
		if s.afterEmoji && s.words.startsWithAny([]string{"if", "for"}) {
			return true
		}
		if s.option && !s.question {
			options++
		}
	}
	return options >= 2 || post.says(pollPhrases)
}

func (post chatPost) says(phrases []string) bool {
	return slices.ContainsFunc(post, func(s chatSentence) bool { return s.words.hasAny(phrases) })
}
