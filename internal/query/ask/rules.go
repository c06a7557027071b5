package ask

// This file holds the words of the tools that list no kind of finding. The kinds'
// are in rules_kinds.go.

var askPhrases = []phrases{
	{Only: "no_maintainer_reply", Sure: []string{
		`asks? … {no} … {staff} … {reply}`, `asks? … {no} … {reply} from … {staff}`, `asks? … maintainers? … {not} … {reply}`,
	}},
	{
		Sure: []string{
			`ghosted`, `ghosting`, `(unanswered|ignored) asks`, `asks … ({nobody}|{not}|{no}) … {reply}`, `asks … unanswered`,
			`(reactions?|reacted|emojis?|acknowledged) … ({no}|never) … {reply}`,
		},
		Hints: []string{`asks`},
	},
}

var bellwetherPhrases = []phrases{{
	Sure: []string{
		`bell?wea?thers?`, `(first|early)[ -](movers?|reactors?|responders?|moves?)`, `trend[ -]?setters?`, `opinion leaders?`,
		`{react} (first|earliest|before (everyone|anyone|(the )?others))`, `(who|people) … {react} early`,
		`(first|earliest|quickest|fastest)( \S+)? to {react}`, `who … (sets?|setting) the (tone|trend|pace)`,
		`who … (starts?|started|triggers?|kicks? off|leads?|led) … (cascades?|reactions?|reacting|pile-?ons?|way|room)`,
		`(whom?|whose) … (others|people|everyone|room) … (follows?|cop(y|ies))`, `whose … (followed|copied)`,
	},
	Hints: []string{`who … (first|leads?|followed|influences?|influential)`, `influencers?`, `leaders`},
}}

// shapePhrases are for the shapes that are no finding.
var shapePhrases = []phrases{
	{
		Only:  "trickle",
		Sure:  []string{`trickl(e|ed|es|ing) in`, `{react} (independently|gradually|steadily|slowly)`},
		Hints: []string{`trickl(e|es|ed|ing)`, `gradual(ly)?`, `stead(y|ily)`, `independent(ly)?`, `organic(ally)?`, `usual pace`},
	},
	{Only: "mixed", Sure: []string{`(unusual|odd|strange) timing`}, Hints: []string{`mixed`}},
	{Only: "unobserved", Hints: []string{`unobserved`}},
	{Hints: []string{`shapes?`, `shaped`, `findings`, `(arrival|timing) patterns?`}},
}

var dialectPhrases = []phrases{{
	Sure: []string{
		`(rooms?|emoji|reaction) dialects?`, `(use[sd]?|using|usage of) (of |their |its |the )?emojis?`,
		`(which|what) emojis? … (use[sd]?|prefers?|favou?rs?|common|popular)`,
		`(emojis?|emoticons?|reactions?) (usage|use|habits?|styles?|culture|mix|vocabulary|breakdown|distribution|profiles?|shares?|norms)`,
		`(favou?rite|common|commonest|frequent|used|popular|top|preferred) emojis?`, `rooms? … (differ|react differently)`,
	},
	Hints: []string{
		`dialects?`, `emojis?`, `(favou?rite|common|commonest|frequent|used) reactions?`, `how (do|does) … react`,
		`(which|what) reactions … use[sd]?`, `(use[sd]?|using) (reactions|{against}|\+1|thumbs[ -]up|hearts?|\p{So}\S*)`, `compare`,
		`({against}|\+1|\p{So}\S*) (common|rare|used)`,
	},
}}

var responsePhrases = []phrases{{
	Sure: []string{
		`(response|reply|answer|wait|waiting|turnaround)[ -](times?|rates?|speed|latency)`, `time[ -](to|until|before) … {reply}`,
		`how (long|fast|quick(ly)?|soon|slow(ly)?|promptly) … {reply}`, `how long … (wait(s|ing)?|takes?) … {reply}`,
		`how long … {group} … wait(ing)?`, `how responsive`, `(slower|faster|quicker|slow|quick|better|worse) (at|to|in) {reply}`,
		`{reply} … (faster|slower|quicker|more (quickly|slowly))`, `(average|median|typical|usual) wait`,
	},
	Hints: []string{
		`(more |less )?responsive(ness)?`, `turnaround`, `slas?`, `(average|median|typical|usual|p90|improv\w+) … {reply}`,
		`{reply} (quickly|fast|promptly|slowly|in time)( enough)?`,
	},
}}

var popularPhrases = []phrases{
	{Only: "endorsed", Sure: []string{`endors(e|es|ed|ements?)`}, Hints: []string{
		`(best|accepted|approved|buried) (answers|workarounds|replies)`,
	}},
	{
		Only:  "negative",
		Sure:  []string{`most[ -](disliked|hated|downvoted|negative)`, `least (popular|liked)`, `most {against}`, `{group} (dislike|hate)d?`},
		Hints: []string{`negative(ly)?`, `dislike[ds]?`, `hated?`, `downvote[ds]?`, `{against}`},
	},
	{
		Only: "positive",
		Sure: []string{
			`(most|best|well)[ -](liked|loved|positive|appreciated|received)`, `most (likes|hearts|love)`,
			`{group} (like|love)d? (the )?(most|best)`,
			`most[ -](upvoted|{votes}) (comments?|replies|answers|messages?|posts?)`,
			`(comments?|replies|answers|messages?|posts?) … most[ -](upvoted|{votes})`,
		},
		Hints: []string{`positive(ly)?`, `liked`, `loved?`, `excited`, `{group} like`, `favou?rites?`},
	},
	{
		Sure:  []string{`most[ -](popular|reacted([ -]to)?|reactions)`, `popular <{thread}>`},
		Hints: []string{`popular`, `top`, `best`, `most (attention|engagement)`},
	},
}
