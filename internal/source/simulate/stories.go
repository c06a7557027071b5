package simulate

import (
	"math"
	"slices"

	"github.com/reactions/reactions/corpus"
)

// A story is the outline of one thread. Its times are seconds before the fetch.
type story struct {
	age     float64
	crowd   int // people who react to the opening message soon after it is posted
	timing  timing
	opposed bool
	sober   bool   // nobody celebrates a bug
	waves   []wave // of people who come later

	replies   int  // ordinary ones
	outsiders bool // no maintainer makes one
	meToos    int  // they come with the last wave
	lines     []line

	closed     bool
	closedAge  float64 // zero for soon after its last reply
	reason     string
	duplicates int // how many stories back is the one that it duplicates
	locked     bool
	incomplete bool

	topics []topic // that suit it, one for each repository; none for any
}

// A wave is people who vote at an even rate from one time to another.
type wave struct {
	from, to         float64
	people, opposing int
}

// A line is a maintainer's reply that the story needs, with the people for and against it.
type line struct {
	age               float64
	text              string
	inFavour, against int
}

// each gives each repository its own title for one body.
func each(g genre, body string, titles ...string) (all []topic) {
	for _, title := range titles {
		all = append(all, topic{g, title, body})
	}
	return all
}

// shapeStories give every room, chat too, each shape and each kind of ask.
var shapeStories = []story{
	{age: 5 * day, crowd: 12, timing: early, replies: 2, topics: []topic{topics[0], topics[11], topics[9]}},
	{age: 11 * day, crowd: 12, timing: stalled, replies: 3},
	{age: 4 * day, crowd: 16, opposed: true, replies: 6, topics: each(
		proposal, "It would simplify a great deal, and it would break some set-ups. Vote with 👍 or 👎.",
		"Proposal: format on save by default", "Proposal: make strict mode the default", "Proposal: drop the CommonJS build",
	)},
	{age: 6 * day, crowd: 11, topics: []topic{topics[3], topics[8], topics[10]}},
	{age: 24 * day, crowd: 16, replies: 3, outsiders: true, topics: []topic{topics[4], topics[7], topics[3]}},
	{age: 13 * day, crowd: 7, timing: morning, replies: 1},
	{age: 33 * day, crowd: 9, timing: late, replies: 1},
	{age: 0.8 * day, crowd: 10, replies: 1},
	{age: 60 * day, crowd: 13, replies: 7, closed: true, locked: true},
	{age: 75 * day, crowd: 11, replies: 2, incomplete: true},
}

// lifeStories give every repository each finding of a thread's whole life.
var lifeStories = []story{
	{ // a surge now, a day after a maintainer spoke
		age: 330 * day, crowd: 6, replies: 3, waves: []wave{{320 * day, 10 * day, 16, 0}, {5 * day, 0, 21, 0}},
		lines: []line{{5.6 * day, "We are choosing what goes into the next major release. If you need this, now is the time to say so.", 4, 0}},
		topics: each(
			feature, "It is the one thing that I still open another tool for.",
			"Edit files over SSH", "Vector columns and nearest-neighbour search", "Render charts on the server, without a browser",
		),
	},
	{ // closed, and still wanted
		age: 540 * day, crowd: 8, replies: 2, closed: true, closedAge: 400 * day, reason: corpus.NotPlanned, meToos: 3,
		waves: []wave{{6 * day, 0, 4, 0}, {530 * day, 400 * day, 7, 0}, {390 * day, 8 * day, 34, 0}},
		lines: []line{{400 * day, "We have decided against this, since we could not keep it working. A plug-in could do it.", 2, 9}},
		topics: each(
			feature, "Several people on my team cannot use {tool} without it.",
			"Right-to-left text", "A native build for Windows", "Pie and doughnut charts",
		),
	},
	{ // the most wanted, with two duplicates
		age: 720 * day, crowd: 12, replies: 4, meToos: 7, waves: []wave{{200 * day, 0, 34, 0}, {715 * day, 0, 62, 3}},
		lines: []line{
			{300 * day, "This is a large piece of work. We have a design, and nobody to build it yet.", 9, 0},
			{40 * day, "A first part is in review.", 12, 0},
		},
		topics: each(
			feature, "I know that this is a big request. It would change how we use {tool} every day.",
			"Edit together in real time", "Stream changes to other systems", "Accessible charts: describe the data to screen readers",
		),
	},
	{
		age: 260 * day, crowd: 4, waves: []wave{{255 * day, 130 * day, 12, 0}}, closed: true, closedAge: 125 * day, duplicates: 1,
		topics: each(
			feature, "I searched, and found nothing about this.",
			"Shared sessions for pair programming", "Change data capture", "VoiceOver reads nothing from a chart",
		),
	},
	{
		age: 45 * day, crowd: 3, waves: []wave{{42 * day, 4 * day, 6, 0}}, closed: true, closedAge: 3 * day, duplicates: 2,
		topics: each(
			feature, "Is this planned? We would move over at once.",
			"Let two people type in one file", "Publish row updates to a queue", "Alt text for generated charts",
		),
	},
	{ // a rejected reply
		age: 19 * day, crowd: 7, replies: 3,
		lines: []line{{3.2 * day, "This works as intended, and there will be no setting for it.", 1, 14}},
		topics: each(
			regression, "Nothing in the release notes warned of this, and I can find no way to turn it off.",
			"The editor now sends usage data unasked", "Upgrading rewrites my configuration file", "Every chart now carries a watermark",
		),
	},
	{ // a report that nobody has noticed
		age: 3.5 * day,
		topics: each(
			untriaged, "I found no private address for this. I can send the details to a maintainer.",
			"Security: opening a project runs its scripts unasked", "Security: passwords appear in the slow-query log",
			"Vulnerability: script injection through tooltip text",
		),
	},
	{ // many say "same here", and nobody answers
		age: 52 * day, crowd: 2, meToos: 14, waves: []wave{{50 * day, 0, 5, 0}},
		topics: each(
			regression, "It began with the last update, and happens every time.",
			"The cursor jumps to the top after saving", "Replicas stall when the clocks change", "Charts are blank in Safari",
		),
	},
	{ // maintainers have gone quiet
		age: 610 * day, crowd: 7, replies: 2, meToos: 4, waves: []wave{{80 * day, 0, 5, 0}, {600 * day, 0, 37, 0}},
		topics: each(
			feature, "At present we patch every release to get this.",
			"Keep the undo history between sessions", "Rotate certificates without a restart", "A second y axis",
		),
	},
	{ // suddenly discussed, with hardly a reaction
		age: 240 * day, crowd: 1, replies: 2, meToos: 8, waves: []wave{{4 * day, 0, 0, 0}},
		topics: each(
			untriaged, "It happens only now and then, and I have found no pattern.",
			"The window opens off the screen", "Backups hang at 99%", "Legends overlap after a resize",
		),
	},
	{ // a breakout
		age: 4.5 * day, crowd: 88, replies: 4,
		topics: each(
			change, "This has been my weekend project for a year, and it is ready for review.\n\n- [x] code\n- [x] tests\n- [x] docs",
			"Add a debugger", "Run queries in parallel", "Draw a million points with WebGL",
		),
	},
	{ // a surge long ago
		age: 470 * day, crowd: 5, replies: 2, closed: true, closedAge: 170 * day, reason: corpus.Completed,
		waves: []wave{{460 * day, 215 * day, 8, 0}, {212 * day, 203 * day, 19, 0}},
		lines: []line{{213 * day, "The next release makes this much easier to hit, so I am raising its priority.", 0, 0}},
		topics: each(
			slowness, "Small projects are fine. Ours is not small.",
			"Typing lags in files over 10 MB", "Vacuum blocks writes on large tables", "Resizing the window redraws every chart",
		),
	},
	{ // opinion divides slowly
		age: 210 * day, crowd: 6, replies: 5, waves: []wave{{205 * day, 60 * day, 9, 1}, {150 * day, 2 * day, 3, 11}},
		topics: each(
			idea, "The present way has served us for years, but it confuses newcomers.",
			"Should settings move from TOML to a script?", "Should we change the licence?", "Should version 4 rename every option?",
		),
	},
	{ // a breakout that came to nothing
		age: 16 * day, crowd: 64, replies: 3,
		topics: each(feature, "It is all over the news this week.", "A mode for virtual reality", "Store tables on a ledger", "3D charts"),
	},
	{ // applause is not demand
		age: 6.2 * day, crowd: 24,
		topics: each(
			announcement, "Thank you to everyone who tested it. The notes list what changed.",
			"A new Tidepool is out", "Kestrel has a new release, and a new handbook", "Paperkite: what is new this winter",
		),
	},
}

// plantedStories returns the room's own, each a little different from the other rooms'.
func (g *generator) plantedStories() (stories []story) {
	for _, s := range shapeStories {
		s.age = min(s.age, 0.75*g.history) * (0.8 + 0.3*g.Float64())
		s.crowd = s.crowd * (6 + g.index) / 6
		stories = append(stories, s)
	}
	for i := 0; i < len(lifeStories) && !g.chat; i++ {
		stories = append(stories, lifeStories[i].scaled(1-0.13*float64(g.index), 0.75+0.25*g.Float64()))
	}
	return stories
}

// scaled returns the story with its times, and its later people, multiplied.
func (s story) scaled(time, people float64) story {
	s.age *= time
	s.closedAge *= time
	s.meToos = int(float64(s.meToos) * people)
	s.waves = slices.Clone(s.waves)
	for i, w := range s.waves {
		s.waves[i] = wave{w.from * time, w.to * time, int(math.Ceil(float64(w.people) * people)), w.opposing}
	}
	s.lines = slices.Clone(s.lines)
	for i := range s.lines {
		s.lines[i].age *= time
	}
	return s
}

// ordinaryStory is more often recent than old, as in a project that grows.
func (g *generator) ordinaryStory(about genre) story {
	s := story{
		age: g.history * math.Pow(g.Float64(), 1.7), crowd: g.crowd(1.3), timing: g.anyTiming(),
		opposed: about.divisive && g.chance(4*g.dissent), replies: 1 + int(g.logNormal(1.1, 0.7)), outsiders: g.chance(0.06),
	}
	settled := 0.93
	if about.inDemand {
		settled = 0.55
	}
	if s.closed = g.chance(settled * min(1, s.age/(30*day))); !s.closed && g.chance(0.08) {
		s.replies = 0
	}
	if about.inDemand && !g.chat && s.age > 10*day {
		interest := min(s.age, 3*day+g.logNormal(300*day, 1))
		if s.closed { // or all that were wanted to the last would close on the day of the fetch
			interest = min(interest, s.age*(0.6+0.39*math.Mod(s.age/hour, 1)))
		}
		s.waves = []wave{{s.age - 2*day, s.age - interest, int(float64(g.crowd(2.5)) * min(1, interest/(200*day))), 0}}
		s.meToos = min(s.waves[0].people/7, 5)
		if s.closed {
			s.closedAge = max(s.age-interest, hour)
		}
	}
	return s
}

func (g *generator) crowd(scale float64) int {
	return int(g.fame * min(g.logNormal(scale*g.audience, 1.05), 10*g.audience))
}
