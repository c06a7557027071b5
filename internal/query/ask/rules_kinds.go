package ask

import "github.com/reactions/reactions/classify"

// kindWords say how a question asks for a kind's list. A kind with none has a tool
// named after its ID, which only --tool reaches, so that a new kind takes no question from another tool.
type kindWords struct {
	tool, example string
	phrases       []phrases // earlier ones are read first
}

// slowKinds compare the text of every thread, which is too much work for a count under another list.
var slowKinds = []string{"groups", "repeats"}

var wordsOfKinds = map[string]kindWords{
	"surges": {tool: "surges", example: "which old threads are surging?", phrases: []phrases{{
		Sure: []string{
			`(old(er)?|dormant|ancient|stale|forgotten|quiet|dead|sleeping) … (suddenly|again) … ({attention}|{votes}|active|popular|busy)`,
			`(old(er)?|dormant|ancient|stale|forgotten|quiet|dead|sleeping) … (surg\w+|spik\w+|reviv\w+|w[ao]k(e|en|ing) up|flar\w+ up)`,
			`(old(er)?|dormant|ancient|forgotten) … ({gain}|got|with|renewed) … {attention}( again)?`,
			`(renewed|revived|fresh|sudden) ({attention}|{votes})`, `(c[ao]m(e|es|ing)|br\w+) back (to life|from the dead)`,
			`({attention}|{votes}) (spik\w+|surg\w+|jumped|shot up)`, `(spikes?|surges?|jumps?|uptick) (in|of) ({attention}|{votes})`,
		},
		Hints: []string{`surg(e|es|ed|ing)`, `spik(e|es|ed|ing)`, `resur(fac\w+|gen\w+)`, `reviv\w+`, `comebacks?`, `flar\w+[ -]ups?`},
	}}},
	"stances": {tool: "stances", example: "which decisions were contested?", phrases: []phrases{
		{
			Only: "contested",
			Sure: []string{
				`contested`, `controvers(y|ies|ial)`, `contentious`, `divisive`, `polari[sz](ed|ing)`, `(no|lack\w*( of)?) (consensus|agreement)`,
				`{group} … (divided|torn|argu(e|ed|ing)|clash(ed)?|f[io]u?ght|at odds|{not} agree)`, `(divided?|divides|split) (the |our )?{group}`,
			},
			Hints: []string{`divided`, `disputed?s?`, `arguments`, `argued?`, `conflicts?`, `debated?s?`, `{not} agree`},
		},
		{
			Only:  "rejected",
			Sure:  []string{`{group} … reject(s|ed)?`, `(voted|shot|shouted) down`, `unpopular`, `(went|go|gone) down badly`},
			Hints: []string{`reject(s|ed|ions?)?`},
		},
		{
			Sure: []string{
				`push(ed|ing)?[ -]?back`, `backlash`, `opposition`, `dissent`, `objections?`, `{group} … (against|oppos(e|ed|ing)|object(ed)?( to)?)`,
				`disagree(s|d|ing|ments?)?`, `{group} … (unhappy|upset|angry)( with)?`,
			},
			Hints: []string{`opposed`, `resistance`, `stances?`},
		},
	}},
	"breakouts": {tool: "breakouts", example: "which new threads took off?", phrases: []phrases{{
		Sure: []string{
			`(new|fresh|young|recent|brand[ -]new|newly \w+|just \w+) … (t[ao]\w+ off|bl[eo]w\w* up|explod\w+|c(aught|atching) (on|fire))`,
			`(new|fresh|young|brand[ -]new) … (unusual(ly)?|outsized|huge|record|exceptional) … ({attention}|{votes}|popular)`,
			`(go(es|ing|ne)?|went) viral`, `instant (hits?|success)`,
			`(a lot of |lots of |most )?({attention}|{votes}) … (right|just|soon|straight) after … (open(ed|ing)|post(ed|ing)|fil(ed|ing))`,
			`({attention}|{votes}) … first (few |three )?days`,
		},
		Hints: []string{`break[ -]?outs?`, `br(oke|eaking) out`, `viral`, `(taking|took|take) off`, `(blowing|blew|blow) up`, `explod\w+`},
	}}},
	"wanted": {tool: "wanted", example: "what do people want most?", phrases: []phrases{{
		Sure: []string{
			`{group} … (wants?|wanted|needs?|request(s|ed|ing)?|care about|miss(ing)?|demand(ing)?)( the)?( most)?`,
			`{group} … (wish|ask|vot|clamou?r|beg|call|hop|push|cry)\w*( out)? for( the)?( most)?`,
			`(make|help|please|benefit|satisfy) … most {group}( happy)?`, `(user|customer|community) (requests|wishes|priorities|needs)`,
			`(most|highly|top|highest)[ -](wanted|requested|demanded|desired|needed|asked[ -]for)`, `(highly|top|highest)[ -](up)?voted`,
			`({gain} )?(the )?<most[ -]({votes}|(up)?voted)>`, `(most|highest|strongest) momentum`, `in (high )?demand`, `wish[ -]?lists?`,
			`(build|work on|fix|implement|tackle|ship|do|add) (next|first)`, `should … (prioriti[sz]e|build|work on|focus on|implement)`,
			`(on|for|into) … (roadmap|next (sprint|milestone))`, `(affects?|affecting|hurts?|hits?) … most {group}`, `by ({votes}|momentum)`,
			`{gain} … {votes}`, // rising would count every reaction, a reply's 👎 too
		},
		Hints: []string{
			`wanted`, `wants?`, `requested`, `priorit(y|ies|i[sz]e)`, `roadmap`, `demand`, `wishes`, `momentum`, `requests`,
			`(highest|most) (impact|valuable|important)`, `matters? most`, `(up)?voted`, `{votes}`,
			`<(feature requests?|features|enhancements)>`,
		},
	}}},
	"closed": {tool: "still_wanted", example: "which closed issues do people still want?", phrases: []phrases{{
		Sure: []string{
			`(closed?|wontfix|won't fix|declined|not planned|turned down) … (still|keeps?|continues? to) … ({gain} )?` +
				`(want(s|ed)?|ask(s|ing)? for|vot(e|es|ing)( for)?|requested|popular|{votes}|{attention})`,
			`still (want(s|ed)?|requested|{gain} … {votes}) … clos(ed|ing)`, `({votes}|{attention}) … (since|after|despite) … clos(ed|ing)`,
			`(should|could|might|worth) … re-?open(ed|ing)?`, `closed … (too (early|soon)|prematurely|by mistake)`,
		},
		Hints: []string{`re-?open(ed|ing)?`, `still wanted`, `closed … (want(s|ed)?|{votes})`},
	}}},
	"rising": {tool: "rising", example: "what gained reactions last week?", phrases: []phrases{{
		Sure: []string{
			`{gain} … ({attention}|momentum|steam|ground)( than (before|usual))?`, `trending`, `heating up`, `on the (rise|up)`,
			`(most )?(more|new) ({attention}|{votes})( than (before|usual))?`, `(getting|becoming|growing) (more )?(popular|busier|hotter|active)`,
			`({attention}|{votes}) … (increas\w+|grow(s|ing|n)|grew|ris(e|es|ing|en)|rose|climb\w*|(go(ing|ne)|went|pick(ing|ed)) up|building)`,
			`(increas\w+|growing|rising) ({attention}|{votes})`,
		},
		Hints: []string{`ris(ing|en|e)`, `rose`, `hot(test)?`, `grow(ing|n)`, `grew`, `{gain}`, `trends?`, `climbing`, `busier`, `buzzing`},
	}}},
	"queue": {tool: "queue", example: "who is waiting for a reply?", phrases: []phrases{
		{Only: "gone quiet", Sure: []string{
			`({staff} … )?(gone|went|going|fallen|fell|been) (quiet|silent|stale|cold)( while … care)?`,
			`{staff} … (stop(s|ped)?|quit|no longer) ({reply}|writing|commenting)`, `{staff} … abandon\w*`,
		}, Hints: []string{`stale`, `abandoned`}},
		{Only: "no maintainer reply", Sure: []string{
			`{no} … maintainers? … {reply}`, `{no} … {reply} from … {staff}`, `(maintainers?|core team|staff) … ({not}|yet to) … {reply}`,
			`{not} … maintainers? … {reply}`, `(unanswered|ignored|{not} … {reply}) by … {staff}`,
		}},
		{
			Only:  "no reply",
			Sure:  []string{`unanswered`, `unreplied`, `{nobody} … {reply}`, `<{thread}> … ({not}|{no}) … {reply}`},
			Hints: []string{`({not}|{no}) … {reply}`},
		},
		{
			Sure: []string{
				`(wait(s|ed|ing)?|awaiting) … ({reply}|{staff})`, `(needs?|needing|requires?) … (my attention|our attention|triage|{reply})`,
				`(reply|triage|support) (queue|backlog)`, `(should|must) (i|we) {reply}( to)?`, `(forg[eo]t(ten)?|yet|failed) to {reply}`,
				`owe … {reply}`, `left (hanging|waiting|on read)`, `(f[ae]ll\w*|slip\w*) through the cracks`,
				`(ignored|neglected|overlooked) <{thread}>`, `<{thread}> … (ignored|neglected|overlooked)`,
			},
			Hints: []string{
				`wait(s|ed|ing)?`, `queue`, `(un)?triaged?`, `ignor(e|ed|ing)`, `neglect(ed|ing)`, `overlooked`, `outstanding`, `pending`,
			},
		},
	}},
	"splits": {tool: "shapes_like", phrases: []phrases{{
		Only: string(classify.Split),
		Sure: []string{
			`(room|team) disagree(s|d)?( with itself)?`, `(split|opposed|opposing|conflicting) (votes?|opinions?|reactions|decisions?)`,
			`(votes?|opinions?|reactions) … split`, `(both )?(👍|\+1|thumbs up) and ({against}|down)`,
		},
		Hints: []string{`splits?`},
	}}},
	"bursts": {tool: "shapes_like", phrases: []phrases{
		{
			Only: string(classify.StallBurst),
			Sure: []string{
				`stall(ed)?[ _-]?(and |then )?bursts?`, `(late|delayed) bursts?`, `(broke|break|breaks) the (ice|silence)`,
				`{quiet} … (then|followed by|before) … (burst|rush|flood|flurry|bl[eo]w up|took off|pil(ed?|ing)[ -](on|in)|{at once})`,
				`(burst|rush|flood|flurry|once) … after … {quiet}`, `{group} … (hesitat\w+|h[eo]ld back)`,
			},
			Hints: []string{`stall(s|ed)?`, `hesita\w+`, `(long |awkward )?silences?`},
		},
		{
			Only: string(classify.Cascade),
			Sure: []string{
				`(jump\w* on the )?bandwagon(s|ing)?( effect)?`, `social proof`, `pil(e|ed|es|ing)[ -]?(ons?|in)`,
				`group-?think`, `herd(ing| behaviou?r| mentality)`,
				`dog-?pil\w+`, `rubber[ -]stamp\w*`, `{react} ({at once}|immediately|right away|straight away|instantly)`,
				`follow(ed)? the (crowd|herd|leader)`, `(show|list|which|any) … cascades`,
			},
			Hints: []string{`cascad(e|es|ed|ing)`, `snowball(ed|s)?`, `herds?`, `(early|quick) bursts?`},
		},
		{Only: string(classify.Cascade + "," + classify.StallBurst), Hints: []string{`(unusual )?burst(s|y)?`, `waves?`}},
	}},
	"releases": {tool: "releases", example: "how was the last release received?", phrases: []phrases{{
		Sure: []string{
			`(releases?|versions?) … ((well |badly |poorly )?received|reception|go down|went down|go over|went over|land(ed)?|fared?)`,
			`(reactions?|reception|response|feedback) (to|of|on) … (releases?|versions?)`,
			`{group} … (like|liked|love|loved|hate|hated|think of|react(ed)? to|feel about|take) … (releases?|versions?)`,
			`(popular|liked|loved|best|worst|received) (releases?|versions?)`,
			`(releases?|versions?) … <most[ -](popular|reactions|{votes})>`,
		},
		Hints: []string{`releases?`, `receptions?`},
	}}},
}
