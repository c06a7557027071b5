package report

import "github.com/reactions/reactions/classify"

// listTopics are what the items of every kind rest on.
const listTopics = classify.AllTopics &^ (classify.OnDialects | classify.OnResponses | classify.OnHabits)

// tableTopics has the tables that need less than a whole analysis. A test holds each to the rows of a whole one.
var tableTopics = map[string]classify.Topics{
	"accounts": 0, "weeks": 0, "gaps": 0, "talk": 0, "liked": 0, "discussed": 0, "first_posts": 0, "similar": classify.OnVotes,

	"messages": classify.OnShapes, "arrivals": classify.OnShapes, "twins": classify.OnShapes,
	"clock": classify.OnShapes, "pace": classify.OnShapes,
	"dialects": classify.OnDialects, "differences": classify.OnDialects,
	"stances": classify.OnDisputes, "opposed": classify.OnDisputes,
	"breakouts": classify.OnOpenings, "releases": classify.OnOpenings,
	"queue": classify.OnQueue, "asks": classify.OnQueue,
	"responses": classify.OnResponses, "timeline": classify.OnResponses, "changes": classify.OnResponses,
	"wanted": classify.OnVotes, "closed": classify.OnVotes, "groups": classify.OnVotes, "repeats": classify.OnVotes,
	"roadmap": classify.OnVotes, "shipped": classify.OnVotes, "follow_ups": classify.OnVotes, "delivered": classify.OnVotes,
	"area_trends": classify.OnVotes,

	"areas":    classify.OnVotes | classify.OnQueue | classify.OnResponses,
	"surges":   classify.OnSurges,
	"rising":   classify.OnActivity | classify.OnVotes,
	"activity": classify.OnQueue | classify.OnResponses,
	"lists":    listTopics,
}

// TableTopics returns what an analysis must work out to fill one of [Tables].
func TableTopics(name string) classify.Topics {
	if topics, known := tableTopics[name]; known {
		return topics
	}
	return classify.AllTopics
}
