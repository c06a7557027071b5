package phrase

import (
	"slices"
	"strings"
	"sync"
)

// MeToos returns the phrases that a me-too is built on by default.
func MeToos() []string { return slices.Clone(meToos()) }

var meToos = sync.OnceValue(func() []string {
	return expand(strings.Join([]string{
		agreeing, affected, wanting, impatient, questions,
		inOtherLanguages(func(l language) string { return l.phrases }), otherAssents(), otherQuestions(),
	}, ","))
})

const (
	agreeing = `+1, plus one|1, thumbs up, in favor|favour, all for it|this, vote for this, upvote, seconded,
		i second|support this|that, agree, agreed, yes please, me too, us too, me|us as well, count me in, add my vote,
		my vote, agree 100, 100 agree, me three, like|love this|the idea|proposal|suggestion,
		like|love this feature, in full|complete agreement, i concur`
	affected = `same, ditto, identical|similar issue|problem|error, also affected, confirming issue|this|that|the,
		confirmed on|here|with, also the case, seen this, hitting this hard, i|we|also see|notice this,
		can still reproduce|repro|confirm|see, can also reproduce|repro|confirm, run into the same, affecting|affects our|my,
		causing|causes problems|trouble|issues|pain for me|us, blocking|blocks me|us, blocker for me|us, add myself,
		hit|got|had|have|seen|noticed it too|again|today, suffering from this, stuck on|with this, struggling with this,
		affected by this, affects|affecting me|us, this too, this as well, here too, here as well,
		i|we|also|too get this,
		have|having|had|getting|got|seeing|saw|hit|hitting|experiencing|experienced|facing|faced|encountered|encountering|noticed this,
		ran|run|running|bumped|stumbled into this|it, stumbled|came upon|across|on this, bitten|bit|hit by this,
		bit|bites|hit me|us, happens|happening|happened to|for me|us,
		also happens|happening|occurs|occurring|broken|fails|seeing|experiencing, happening|happens|occurs|occurring here|too,
		broken again, still see|get|have|having|getting|hitting, can confirm|reproduce|repro, confirm, confirmed,
		blocking|blocks our|my upgrade|migration|adoption|release|team|project, deal breaker, dealbreaker, showstopper, show stopper,
		is|its very|really|so|super|quite|extremely annoying|frustrating, driving me crazy|nuts, same boat,
		likewise, continues to fail|crash|happen|occur, able to reproduce|repro|replicate this|it, reproduced this|it|on|here|with,
		can replicate, stumble upon|across|on this|it, stumbled upon|across|on it, i|we am|are hitting|experiencing,
		im|were hitting|experiencing, got|get|getting|seeing|hit|hitting the|that error|crash|bug, tripped over|on this,
		bitten by it, bit|got|caught|tripped me too|up|out, also an issue|problem, an issue|problem for me|us`
	wanting = `need|want this, i|we need|want it, is|be very|really|quite important, is important, would use this,
		wish for this, would|id|wed love, would|id|wed like this, would|id|wed like to see|have,
		would|id|wed also|really like|love,
		be great|nice|awesome|useful|helpful|amazing|fantastic|appreciated|convenient|handy|cool|good,
		be very|really|super|so|quite|extremely|greatly|much great|nice|useful|helpful|appreciated|convenient|handy|cool,
		much|badly|sorely|really needed, please|pls add|fix|implement|merge|support|reopen, also|very|am|im|be interested,
		interested in this, exactly|precisely what i|we need,
		would definitely|also|really|certainly be useful|nice|great|helpful|good, like to see this, cant wait,
		looking forward to this, waiting for|on this, hope|hoping for this, cc me|moi|myself, wanted this,
		wanted something like this|that, must have, would|id|wed appreciate, keen on|for this,
		be a|an great|nice|awesome|useful|good|welcome addition|feature, following, subscribe, subscribed, subscribing,
		watching, game changer, also looking for, would love to|this|it, desperately|urgently|really need, also need|want,
		excited to see this, miss|missing this feature, hope|hoping to see this, would help us|me, would help a lot,
		be a very|really useful|nice|helpful|welcome|handy addition|feature, move|moving forward with this,
		exactly|precisely|just what i|we was|were|am|are looking, exactly what im|were looking, sub, subbing, looking forward to seeing,
		be such a|an, be great|nice|awesome|good to get|have|see, hoping|hope this|it lands, eagerly awaiting|waiting,
		hope this|it gets|is fixed|added|merged|implemented|resolved`
	impatient = `bump, bumping, what happened to|with this, whatever happened to,
		anything come|came|happen|happening|happened, anything new, hows it|this going|coming, how is it|this going|coming,
		where are we, was|has|did this been|get|ever fixed|done|implemented|resolved|addressed,
		was this fixed|done|implemented|resolved|addressed, is this done|fixed|implemented|resolved|planned|happening|coming,
		whats the current status|state, what is the current status|state,
		any action|activity|traction|developments|development, not|hasnt been fixed|resolved|addressed, not fixed yet,
		still happen|occur|fail|crash|overflows|repros|reproducing|reproduceable|triggers|asserts|leaks|bites|hurts|stands|holds|seems|remains,
		did you|anyone make progress, did you|anyone get any further, any progress been made, this|it close to landing|merging,
		this|it close to being landed|merged, get some action|traction|movement|attention|love, still results in, any hope,
		poke, nudge, necro, resurrection, reviving this, checking in, following up, news on this, progress on this,
		update on this, whats status, state of this, made|make any progress, anybody|someone working on this, being worked on,
		ever fixed|resolved|solved|implemented|addressed, ever be|get fixed|implemented|merged|added|addressed,
		did you|anyone|anybody find|solve|figure|manage, did you|anyone ever find|solve|fix|figure,
		have|has you|anyone|anybody found|solved|fixed|figured, had a chance to, have plans to, come up with any,
		any way to fix|solve, how to fix|solve|resolve this|it, when can we expect,
		still true|unfixed|missing|panics|panicking|segfaults|hangs|freezes|ices|errors,
		still around|here|affected|affects|ongoing|persisting|desired|useful|required|pending|nothing,
		still not possible|available|supported|implemented|merged, still an ice|error, ping, up, please, status, news, progress, updates, eta,
		any update|updates|news|progress|eta|movement|solution|solutions|fix|fixes|workaround|workarounds|luck|plan|plans|timeline|word,
		is there a|an|some update|solution|fix|workaround|eta|timeline|plan, whats the status|progress|state|eta,
		what is the status|progress|state, an update on, any idea|ideas when, no solution|fix in sight,
		any further|more|new|recent update|updates|progress|news, status of|on this, any chance, anyone working on this,
		still being worked on, still planned, when will this,
		still happening|happens|occurs|occurring|waiting|broken|breaking|fails|failing|crashes|crashing|present|exists|persists|there|seeing,
		still relevant|valid|needed|wanted|interested|important|reproducible|reproduces|open|unresolved|applies,
		still an issue, still a problem|bug|thing, still the case, still be the case, still occuring|want|something,
		still not fixed|working|resolved|solved, still no fix|solution|update|progress|news, still doesnt work,
		issue|problem persists, not stale, unstale, no stale, keep open|alive, keep this|it open|alive, keep this issue open,
		dont close, do not close, remove lifecycle stale|rotten, remove stale, pinging,
		any more|new|further|other thoughts|feedback, any feedback, any thoughts|ideas|suggestions|hints,
		any known|temporary|possible solution|fix|workaround,
		is there a known|temporary solution|fix|workaround, whats your status, you still working on, anyone managed|able to solve|fix|resolve,
		someone|anyone|somebody look into|at this, someone|anyone|somebody please look into|at, why is|was this closed,
		when will|can it|this be released|available|fixed|merged, 2|3|4|5|6|7|8|9|10|two|three|four|five years later`
	// questions ask for news with a question mark, and give it without one.
	questions = `still working on this|it, on the roadmap, be prioritized|prioritised|released|reopened|revisited,
		can|could this be merged|fixed|added|implemented, anything changed, what about this, nothing new,
		going to be merged|fixed|added|implemented, waiting on something|anything, whats the next step|steps|holdup, whats blocking this`
)

var (
	// fillers may stand beside a phrase. None of them can give an answer, or deny one.
	fillers = bookOf(`a, about, absolutely, actually, add, added, after, again, ah, all, already, also, am, an, and, another,
		any, anybody, anyone, app, appreciate, appreciated, are, as, at, awesome, badly, be, been, behavior, behaviour, being,
		big, bot, btw, bug, by, can, cc, change, code, completely, cool, could, crash, current, currently, day, days, dear,
		definitely, do, does, else, error, errors, even, ever, everyone, exact, exactly, experience, experiencing, face,
		facing, far, feature, features, fixed, folks, for, friendly, from, front, functionality, fwiw, gentle, get, gets,
		getting, got, great, guys, had, happen, happening, happens, has, have, having, hello, help, helpful, here, hey, hi,
		hope, hopefully, huge, i, id, idea, im, implemented, in, indeed, is, issue, issues, it, its, ive, just, kindly, later,
		latest, like, lol, lot, love, machine, many, matter, me, merged, message, month, months, much, my, myself, need,
		needed, nice, now, of, oh, ok, on, one, option, or, our, over, please, pls, plz, pr, problem, problems, project,
		quite, really, recently, regarding, release, request, resolved, same, see, seeing, side, situation, so, some,
		something, soon, sorry, still, such, super, support, sure, team, thank, thanks, that, the, there, thing, this, though,
		thread, thx, ticket, time, times, to, today, too, topic, totally, unfortunately, us, useful, version, very, want, was,
		we, well, were, weve, will, with, would, wow, yeah, year, years, yep, yes, yet, you, yup, a fix, in advance,
		an answer, for what its worth, near future, going to, worked on, working on, plan|plans to fix|solve|implement|add,
		ran|run|running into, looking forward to, i think, no news|update|updates|progress, atm, before, certainly, doing,
		encountered, encountering, experienced, found, glad, grateful, hit, hitting, if, last, noticed, personally, rfc,
		similar, thats, these, when, work, abandoned, addressed, ages, annoying, anymore, anytime, argh, building, came,
		comment, confirm, crate, damn, few, figure out, figured out, finally, first, gah, good, handled, happened, hours,
		implementing, lately, appears, blocker, fyi, others, reproduce, sounds, updated, verified, would love, assuming,
		confirming, of this, these days, nowadays, for sure, along, cases, case, example, original, patch, stack, test case, your,
		worked out, ya, ugly, unfortunate, odd, sad, leaving, library, list, long, look at, looked at, looking into, made,
		maintainers, meh, more, news, of course, out, past, people, plans, point, possible, progress, quick, ran, sadly,
		seems, setup, since, solution, solve, solved, somehow, status, system, triage, triaged, tried, truly,
		try implementing, trying, ugh, updates, way to, week, weeks, what, while, wondering, workaround for, yesterday,
		a workaround, i use, work on, working with, as well, for the record,
		an|the|after|since|last|latest|any|or upgrade|upgrading|update, to|you|anyone run|build|make|find,
		after|since upgrading|updating to, since this was reported|opened|filed, where this is headed, land, someday, okay, failure,
		extremely, desperately, somebody, someone, been able to, yet another, re, fully, entirely, strongly, wholeheartedly, old,
		started, by the way, ago, important, pretty, painful, frustrating, confusing, a pain, properly, both, recent, newest, no worries,
		multiple|several times, prevents|stops|keeps|blocks me|us from continuing|upgrading|updating|using, for ages,
		pull request, vm, alpha, get it into|in,` +
		platforms + ", " + inOtherLanguages(func(l language) string { return l.fillers }))
	// telling words could give an answer or deny one, so they are never filler, even where the title has them.
	telling = bookOf(`not, no, dont, doesnt, cant, never, without, fix, fixes, works, worked, use, try, instead, but, because,
		workaround`)
	// suffering words say that the writer has the problem, and settingLeads go on to say where or when.
	suffering    = bookOf(affected + ", still, cc me")
	settingLeads = bookOf("on, in, with, under, using, running, when, while, whilst, after, since, trying, building, version")
	// joining words start a clause with no comma, or give the advice that one would hold.
	joining = bookOf(`and, so, then, until, till, unless, though, although, however, which, only, if, is, was, are, helps, helped, solves,
		solved, fixed, resolves, resolved, fine, ok, should, you, your`)
	placeAdjectives = bookOf("a, the, latest, last, current, recent")
	placeLeads      = bookOf("on, in, with, under, using, use, my, our, your, this")
	versionLeads    = bookOf("on, in, with, under, agreed, updated to, version, using, running, since, after, before, as of, still, " +
		"upgrading to, agree, en, versão, версии, " + platforms)
	// acknowledging words make a 👍 a nod to what was just said.
	acknowledging = bookOf("thanks, thank, thx, ok, okay")
	// pressing words ask for news, so a reply with one votes whomever it quotes.
	pressing = bookOf("any, update, updates, status, eta, bump, ping, stale, unstale, open, close, when")
	// assenting words do no more than agree, and so take their sense from what they answer.
	assenting = bookOf("+1, plus, agree, agreed, second, seconded, proposal, suggestion, " + otherAssents())
	reporting = bookOf("same, too, also, well, still, problem, issue, error")
	// settling words turn a report into an answer: "I can confirm that it is fixed".
	settling = bookOf(`is|was|been|its|now|got|this|that|it|already|confirmed|confirm fixed|resolved|added|implemented|merged,
		fixed|resolved|added|implemented|merged in|by|with|for|now|it, you can|need|want|have|get|could|are,
		bump the|to|version, confirmed to, it|this|that|will|does work, i am|was working on, im working on, ping me|us,
		your problem|issue|version|system|setup|machine, i|we found|made|solved|figured,
		is|was|been|its|problem|issue|it|this solved, solved by|it|with, the solution|workaround is, a solution|workaround is,
		i|we will|can|could work|do|add|help|support, update|upgrade to|the|it, upgrading the|it, it was, was my|our,` +
		questions + "," + otherQuestions())
	// unsettling words deny "fixed", or make it a wish: "I would love to see this fixed".
	unsettling = bookOf("to see|get|have this|it, getting this|it, want|need this|it, hope, hoping, not, hasnt")
	// turning words speak of what someone else has or did, even in a question.
	turning = bookOf(`for you, you want|need, you still see|get|have|seeing|getting|having|hitting|experiencing this|it|the,
		thanks|you for the|watching|confirming|checking|looking|testing, we agreed, we also agreed, should be,
		great|good|nice work|job|point, triage, first issue`)
	demanding = bookOf("please|pls add|fix|implement|support")
)

// platforms are filler, since a me-too that says where it happens still answers nothing.
const platforms = `windows, win, linux, mac, macos, os, osx, x, ubuntu, debian, fedora, arch, centos, android, ios, iphone,
		ipad, chrome, firefox, safari, edge, docker, wsl, freebsd, nightly, beta, stable, master, main, bit, pro, lts, using,
		running, mint, manjaro, nixos, sonoma, ventura, sequoia, monterey, catalina, apple silicon`
