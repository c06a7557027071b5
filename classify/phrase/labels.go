package phrase

import (
	"strings"
	"unicode"
)

var (
	areaFamilies  = bookOf(`a, area, areas, component, components, comp, module, mod, package, pkg, scope, subsystem, topic, domain, sig`)
	otherFamilies = bookOf(`b, c, d, e, i, p, r, s, type, kind, category, status, state, stage, priority, prio, pri, severity, sev,
		size, effort, exp, difficulty, impact, resolution, closed, lifecycle, triage, review, pr, release, version,
		semver, affects, found, target`)
	processWords = bookOf(`bug, bugs, bugfix, defect, fix, fixed, regression, crash, enhancement, enhancements, feature, features,
		feat, improvement, request, proposal, rfc, idea, suggestion, question, questions, support, discussion,
		brainstorming, feedback, task, chore, epic, meta, metabug, tracking, refactor, refactoring, cleanup,
		maintenance, tech debt, technical debt, breaking, dependencies, rollup, duplicate, invalid, wontfix, wont,
		spam, stale, inactive, outdated, obsolete, abandoned, declined, rejected, by design, as designed, as
		intended, worksforme, not planned, needs, need, needed, requires, required, waiting, awaiting, pending,
		blocked, blocker, on hold, in progress, wip, ready, review, reviewed, approved, accepted, confirmed,
		unconfirmed, verified, reproduce, reproduced, reproducible, repro, triage, triaged, untriaged,
		investigating, planned, backlog, roadmap, done, resolved, released, merged, merge, automerge, lgtm, failed,
		conflict, conflicts, rebase, backport, cherry pick, changelog, cla, dco, pinned, frozen, locked, upstream,
		help wanted, good first, first timers, up for grabs, beginner, easy, hard, welcome, hacktoberfest, bounty,
		priority, urgent, critical, important, high, medium, low, major, minor, patch, trivial, nice to have,
		announcement, announcements`)
	unshippedLabels = bookOf(`duplicate, wontfix, wont fix, wont do, invalid, stale, inactive, declined, rejected, not planned, by design,
		as designed, as intended, worksforme, not a bug, question, questions, support, out of scope, obsolete, spam`)
	unshippedRemarks = bookOf(`duplicate, dupe, dup of, in favor of, in favour of, superseded, tracked in, moved to, moving to, wontfix,
		wont fix, wont be, not planned, no plans, not going to, out of scope, by design, as designed, as intended,
		not a bug, stale, inactivity, lack of, no longer relevant, not relevant, obsolete, cannot reproduce, cant
		reproduce, unable to reproduce, no longer reproduce`)
	shippedRemarks = bookOf(`fixed, fixes, resolved, solved, addressed, implemented, done, completed, shipped, ships, released, landed, merged,
		added, supported, supports, deployed, published, rolled out, is live|out, now available|works|possible|exists|has|included,
		available in|now|since|from, works|working now|today, closed|closing by|via, you can now, part of the next|latest`)
	shippingDoubts = bookOf("not, no, never, isnt, wasnt, arent, hasnt, cant, cannot, if, until, once, when, unless")
)

func isBetweenWords(r rune) bool { return !isInWord(r) || unicode.IsMark(r) }

// family returns what stands before a label's first separator, in lower case, as "area" in "area/storage".
// A hyphen or a space separates only after a single letter or an area's word: "area-net" has a family, and "state-machine" none.
func family(label string) string {
	label = strings.ToLower(strings.TrimLeftFunc(label, isBetweenWords))
	end := strings.IndexFunc(label, isBetweenWords)
	if end < 0 || strings.IndexFunc(label[end:], isInWord) < 0 {
		return ""
	}
	name, separator := label[:end], strings.TrimSpace(label[end:])[0]
	if separator == ':' || separator == '/' || (separator == '-' && (end == 1 || name == "area" || name == "component")) {
		return name
	}
	return ""
}

// MarksArea reports whether a label says of itself that it is an area, as "area: editor", "A-lints" and "component/api" do.
func MarksArea(label string) bool { return areaFamilies()[family(label)] != nil }

// MayBeArea reports whether a label is none of a status, a type, a priority or a version.
func MayBeArea(label string) bool {
	words := AppendWords(nil, label)
	if len(words) == 0 || otherFamilies()[family(label)] != nil {
		return false
	}
	// "P1", "v2" and "1.x", but not "3D" or "S3".
	if isVersion(strings.TrimPrefix(words[0], "p")) {
		return false
	}
	return !processWords().FoundIn(words)
}

// LabelDeniesShipping reports whether a label says that a closed thread ended in no change, as "wontfix" does.
func LabelDeniesShipping(label string) bool {
	return unshippedLabels().FoundIn(AppendWords(nil, label))
}

// RemarkConfirmsShipping reports whether what was said in closing an issue tells of a change that was made.
// Whoever closes one with a remark that does not is, more often than not, explaining why there will be none.
func RemarkConfirmsShipping(text string) bool {
	words := AppendWords(nil, text)
	if unshippedRemarks().FoundIn(words) {
		return false
	}
	for i, word := range words {
		// "in 2.1" and "in v3" name the version that has it.
		inVersion := word == "in" && i+1 < len(words) && isVersion(words[i+1]) && len(words[i+1]) < len("2026")
		if (inVersion || shippedRemarks().match(words[i:]) > 0) && !shippingDoubts().FoundIn(words[max(i-3, 0):i]) {
			return true
		}
	}
	return false
}

func isVersion(word string) bool {
	number := strings.TrimPrefix(word, "v")
	return number != "" && strings.Trim(number, "0123456789") == ""
}
