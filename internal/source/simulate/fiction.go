package simulate

import "github.com/reactions/reactions/corpus"

var (
	colours = []string{
		"amber", "azure", "cedar", "coral", "dusky", "flint", "hazel", "indigo", "jade",
		"lilac", "mossy", "ochre", "pearl", "rusty", "sable", "teal", "umber",
	}
	animals = []string{
		"auk", "bison", "crane", "dingo", "eel", "finch", "gecko", "heron", "ibis", "koala",
		"lemur", "marten", "newt", "otter", "puffin", "quail", "raven", "stoat", "tapir", "vole",
	}
)

// A genre is a kind of thread, as a project files it.
type genre struct {
	kind     string
	filedAs  string // an issue's type, or a discussion's category
	labels   []string
	inDemand bool // people go on finding it, and vote
	divisive bool // people may be against it
}

var (
	bug          = genre{kind: corpus.Issue, filedAs: "Bug", labels: []string{"bug"}}
	regression   = genre{kind: corpus.Issue, filedAs: "Bug", labels: []string{"bug", "regression"}}
	slowness     = genre{kind: corpus.Issue, filedAs: "Bug", labels: []string{"bug", "performance"}, inDemand: true}
	feature      = genre{kind: corpus.Issue, filedAs: "Feature", labels: []string{"enhancement"}, inDemand: true}
	proposal     = genre{kind: corpus.Issue, filedAs: "Feature", labels: []string{"proposal"}, divisive: true}
	docs         = genre{kind: corpus.Issue, filedAs: "Task", labels: []string{"documentation"}}
	untriaged    = genre{kind: corpus.Issue}
	change       = genre{kind: corpus.Pull, labels: []string{"enhancement"}, divisive: true}
	speedUp      = genre{kind: corpus.Pull, labels: []string{"performance"}}
	fix          = genre{kind: corpus.Pull, labels: []string{"bug"}}
	question     = genre{kind: corpus.Discussion, filedAs: "Q&A"}
	idea         = genre{kind: corpus.Discussion, filedAs: "Ideas", labels: []string{"proposal"}, divisive: true}
	announcement = genre{kind: corpus.Discussion, filedAs: "Announcements"}
)

// A topic is what a thread opens with.
type topic struct {
	genre
	title, body string
}

var topics = []topic{
	{
		speedUp, "Rewrite {subject} for speed", "This replaces the code behind {subject}.\n\n| Case | Before | After |\n|---|--:|--:|\n" +
			"| cold start | 840 ms | 210 ms |\n| large project | 6.1 s | 1.4 s |\n\nReviews are welcome.",
	},
	{question, "Who can take over maintenance of {subject}?", "The original author has moved on. It is perhaps **two hours a month**."},
	{
		proposal, "Proposal: turn {subject} off by default",
		"Most new users trip over {subject}. I propose that we:\n\n1. turn it off\n2. keep a setting to bring it back\n\nVote with 👍 or 👎.",
	},
	{
		regression, "Crash with {subject} after upgrading",
		"Using {subject} now ends in a crash.\n\n```\n$ {tool} --verbose\npanic: index out of range\n```\n\nGoing back a version fixes it.",
	},
	{feature, "Support {subject} on ARM machines", "Everything else works on ARM, but that build leaves out {subject}. I can help to test."},
	{feature, "Allow per-project settings for {subject}", "Each of my projects needs its own set-up. A `{tool}.toml` would solve it."},
	{feature, "Bring back the old behaviour of {subject}", "The change to {subject} broke our workflow. Could it at least be an option?"},
	{docs, "Document how to extend {subject}", "The guide mentions {subject} once. I would have liked:\n\n- an example\n- a list of hooks"},
	{slowness, "Memory use grows with {subject}", "After a day with {subject} in use, the process holds 4 GB. A restart frees it."},
	{change, "Add a plug-in API for {subject}", "This opens {subject} to plug-ins.\n\n- [x] API\n- [x] tests\n- [ ] docs"},
	{bug, "Confusing error message from {subject}", "All I see is:\n\n> error: invalid state\n\nIt should name the file and say what to do."},
	{idea, "Roadmap: what comes next for {subject}", "Here is a plan for {subject} over the next two releases. What is missing?"},
	{bug, "Flaky tests around {subject}", "About one run in ten fails in the tests for {subject}, always with a timeout."},
	{fix, "Fix a race in {subject}", "Two threads could set up {subject} at once. This takes the lock first, and adds a test."},
	{question, "How do I script {subject}?", "I would like to drive {subject} from CI. Is there a supported way?"},
	{bug, "Non-ASCII names break {subject}", "With a name such as `résumé`, I get garbled text from {subject}."},
	{feature, "Expose metrics for {subject}", "We cannot see how long {subject} takes in production. A few counters would do."},
	{fix, "Handle empty input in {subject}", "Empty input used to end in a panic. It now gives an empty result."},
	{docs, "The example for {subject} no longer runs", "It uses an option that was renamed two releases ago."},
	{slowness, "Start-up is slow with {subject}", "With {subject} in use, start-up takes nine seconds where it took one."},
	{change, "Remove the deprecated options of {subject}", "They have warned for a year, so this takes them out."},
	{bug, "Settings for {subject} are lost on restart", "Whatever I choose is back at its default the next time that I start {tool}."},
	{feature, "A dry-run mode for {subject}", "Before I trust {subject} with real work, I would like to see what it would do."},
}

var (
	// People who always began alike would be taken for bots.
	openers = []string{
		"", "Hello. ", "Right. ", "OK. ", "Good point. ", "I see. ", "Hm. ", "Fair enough. ", "Understood. ", "Interesting. ", "Noted. ",
		"Sorry for the wait. ", "Good catch. ", "Makes sense. ", "Hi there. ", "Ah. ", "Well. ", "Indeed. ", "Got it. ", "All right. ",
		"Good question. ", "True. ", "One thought. ",
	}
	maintainerReplies = []string{
		"Thanks for writing this up. I will look this week.",
		"We would take a pull request for this. The place to start is the code for {subject}.",
		"This is planned for the next minor release.",
		"Could you say which version this is, and on what system?",
		"A change is on the main branch. Could someone try the nightly build?",
	}
	disputedReplies = []string{
		"We will change the default in the next release, with no setting to go back.",
		"I would rather break this once, now, than keep two ways of doing it for years.",
		"This belongs in a plug-in, and not in {tool} itself.",
	}
	communityReplies = []string{
		"I see it on both Linux and macOS, with a clean profile.",
		"This is the one thing that keeps my team from moving to {tool}.",
		"I tried the nightly build and it is much better.",
		"Would this also cover the case where two people share one project?",
		"I have a small test case, if that helps.",
		"We rely on {subject} as it is today, so please keep a way back.",
	}
	workarounds = []string{
		"A workaround until this is fixed:\n\n```sh\n{tool} config set legacy-mode true\n```\n\nThen restart.",
		"For anyone who lands here: deleting the cache folder and running `{tool} doctor` solved it for me.",
		"Pinning to the release before avoids this, and the data format is the same, so nothing is lost.",
	}
	meToos       = []string{"+1", "Same here.", "Any update on this?", "Me too", "👍", "Bump", "+1, we need this", "Any news?"}
	chatOpenings = []string{
		"{Subject}: done and merged.",
		"Who has time to look after {subject} this week?",
		"I suggest that we skip {subject} for this release. Thumbs up or down, please.",
		"Can someone review {subject} before Thursday?",
		"Does anyone know why we changed {subject}?",
		"Heads up: I am about to touch {subject}.",
		"Good news: no more trouble with {subject}.",
	}
	chatReplies = []string{"On it.", "Looks good to me.", "I left two small comments.", "Done.", "Let us talk at stand-up.", "Thanks!"}
)
