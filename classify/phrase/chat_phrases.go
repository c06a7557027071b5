package phrase

// Requests returns what makes a sentence a request with no question
// mark. Each asks for something, which a bare "please" does not.
func Requests() []string {
	return []string{
		"can someone", "can anyone", "can somebody", "can anybody", "could someone", "could anyone", "could somebody",
		"would someone", "would anyone", "does anyone", "does anybody", "has anyone", "has anybody", "did anyone", "is anyone",
		"anyone know", "anyone knows", "anybody know", "anyone have", "anyone else seeing", "if anyone knows", "if someone could",
		"can you please", "could you please", "can you help", "could you help",
		"please help", "please advise", "please review", "please approve", "please suggest", "please take a look", "ptal",
		"need help", "need some", "need a review", "need a hand", "need advice",
		"any ideas", "any idea", "any help", "any advice", "any suggestions", "any pointers", "any thoughts", "any feedback",
		"would appreciate", "would be appreciated", "is it possible", "is there a way", "is there any", "how do i", "how can i",
		"wondering if", "wondering how", "wondering whether", "wanted to ask", "like to know", "want to know",
		"looking for help", "looking for advice", "looking for feedback", "looking for some", "looking for a way",
	}
}

// The phrases below are in the form of [chatWords]: lower case, with no apostrophes.
var (
	// A courtesy offers something, and so does the rest of its sentence.
	courtesyPhrases = []string{
		"let me know", "let us know", "feel free", "please enjoy", "dont hesitate", "do not hesitate",
		"if you", "if youre", "in case you", "for those", "those who", "anyone who", "happy to",
	}
	smallTalkPhrases = []string{
		"how are you", "hows everyone", "how is everyone", "hows it going", "whats up", "guess what", "who knew", "why not",
		"how cool", "isnt it", "isnt that", "isnt this", "what could go wrong", "amirite", "eh", "huh",
	}
	exclamationOpenings = []string{
		"who needs", "who would have", "who wouldnt", "who doesnt", "why bother", "whats not to", "how hard can", "how hard could",
		"remember when", "you know what", "wouldnt it be", "wouldnt that be", "can you believe", "can you imagine", "how about that",
		"sound familiar", "sounds familiar", "or is it", "or does it", "who knows", "need i say",
	}
	foreignQuestionWords = []string{
		"como", "donde", "cuando", "quien", "cual", "que", "alguien", "onde", "quando", "quem", "alguem", "wie", "wo", "wann", "wer", "warum",
		"comment", "ou", "quand", "qui", "pourquoi", "come", "dove", "chi", "perche", "hoe", "waar", "jak", "gdzie",
	}
	shortQuestionWords = []string{"anyone", "anybody", "thoughts", "ideas", "suggestions", "help", "advice", "objections", "volunteers"}

	// These put a question to the room, whoever else it names.
	roomWords = []string{"anyone", "anybody", "someone", "somebody", "you all", "yall", "you guys", "you folks", "any of you"}
	// These take up what one person has just said.
	retortPhrases = []string{
		"do you mean", "did you mean", "are you saying", "have you tried", "did you try", "have you considered", "have you looked at",
		"are you referring", "you mentioned", "you said", "your point", "your talk", "your post", "your comment", "can you elaborate",
		"could you elaborate",
	}
	// A greeting or a linking word may stand before a comma as a name does.
	notNames = []string{
		"hi", "hey", "hello", "thanks", "ok", "okay", "so", "also", "well", "yes", "no", "sorry", "btw", "now", "folks", "guys", "team", "all",
		"everyone", "everybody", "friends", "people", "there", "again", "please", "question", "however", "anyway", "actually", "first", "then",
		"morning", "curious", "community", "experts", "alternatively", "finally", "lastly", "otherwise", "basically", "specifically",
	}
	// These show that a question's writer wants it answered.
	needWords      = expand("i, im, ive, my, me, you, thoughts, feedback, any, link, code, recommend, recommendations")
	attemptWords   = expand("tried, fails, failed, failing, cant, cannot, doesnt work, not working, need, looking for, wondering")
	titleOpenings  = []string{"what", "whats", "why", "how", "is", "are", "can", "do", "does", "should", "will", "where", "who", "when"}
	sharingPhrases = []string{
		"i wrote", "we wrote", "new post", "new blog post", "new video", "new episode", "latest episode", "new essay", "new paper", "my latest",
		"worth a read", "worth a watch", "good read", "great read", "interesting read", "great talk", "talk titled", "paper titled",
		"the author asks",
	}
	// These mark a question as the writer's own, where a title or a pitch has none.
	ownQuestionWords = []string{"i", "im", "ive", "my", "me", "we", "our", "us", "this", "these", "that", "it", "there", "any", "thoughts"}

	pitchOpenings = []string{
		"want to", "wanna", "interested in", "ever wondered", "ever wanted", "have you ever", "did you know", "tired of",
		"curious about", "missed", "cant make it", "new to", "are you interested", "are you looking", "are you a",
	}
	answerOpenings = []string{
		"yes", "yep", "nope", "because", "turns out", "it turns out", "the answer", "answer", "spoiler", "me too", "me neither",
		"check out", "join", "come", "find out", "look no further", "then", "now you can", "you can", "good news",
	}
	offerPhrases = []string{
		"dm me", "sign up", "register", "rsvp", "check out", "join us", "learn more", "read more", "find out",
		"reach out", "let me know", "let us know", "blog", "article", "webinar",
	}
	settledPhrases = []string{
		"never mind", "nevermind", "nvm", "figured it out", "figured out", "solved it", "i solved", "solved now", "problem solved",
		"edit solved", "fixed it", "found it", "found the answer", "found the problem", "found the issue", "found a solution",
		"got it working", "works now", "working now", "answer my own question", "answered my own question", "ignore me", "disregard",
	}
	unsettledWords = []string{"not", "havent", "hasnt", "didnt", "isnt", "cant", "yet", "still", "but"}

	introductionPhrases = []string{
		"my name is", "introduce myself", "just joined", "new here", "glad to be here", "happy to be here", "excited to be here",
		"excited to join", "nice to meet", "looking forward to meeting", "looking forward to learning",
	}
	// A newcomer often says hello and brings a problem in one message.
	troublePhrases = []string{
		"how do", "how can", "how to", "is there", "is it possible", "does anyone", "can anyone", "can someone", "anyone know",
		"where can", "error", "issue", "problem", "question", "trying to", "stuck",
	}
	announcementPhrases = []string{
		"we released", "weve released", "we have released", "just released", "just published", "just launched", "to announce",
		"announcing", "excited to share", "happy to share", "friendly reminder", "on the agenda", "save the date",
		"please join", "join us", "all are welcome", "register here", "register now", "sign up here", "call for papers",
	}
	jobPostPhrases = []string{
		"were hiring", "are hiring", "is hiring", "im hiring", "now hiring", "looking to hire", "job opening", "job posting",
		"open position", "open positions", "open role", "open roles", "apply here", "join our team", "open to work",
	}
	pollPhrases = []string{
		"react with", "react to this", "react below", "vote with", "vote below", "vote by", "with an emoji", "emoji vote",
		"thumbs up if", "thumbs up this", "show of hands", "raise your hand", "quick poll", "straw poll", "opening a vote",
	}
)
