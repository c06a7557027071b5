package ask

import (
	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/report"
)

// ownTopics has the tools of [ownTools] that need less than a whole analysis. A test holds each to the answers of a whole one.
var ownTopics = map[string]classify.Topics{
	toolAsks: classify.OnQueue, toolResponses: classify.OnResponses, toolDialect: classify.OnDialects | classify.OnActivity,
	toolShapes: classify.OnDisputes, toolPopular: 0, toolPreferences: 0,
}

// Topics returns what the answer will most likely need, before any corpus is read. A room or a label can lead
// the question to another tool, and [Ask] then works out the rest.
func (r Request) Topics() classify.Topics {
	if newReading(r.Question).take(likeMessage) != nil {
		return classify.AllTopics // where it leads depends on the message's verdict
	}
	return toolNamed(newRouter(&classify.Findings{}).routeRequest(r).tool).topics()
}

// topics returns what the tool reads, with the lists that it points to.
func (t *Tool) topics() classify.Topics {
	topics, known := ownTopics[t.Name]
	switch {
	case t.isTable:
		return report.TableTopics(t.Name)
	case !known && t.kinds == nil:
		return classify.AllTopics
	}
	for _, kind := range append(t.siblings(), t.kinds...) {
		topics |= report.TableTopics(kind.Table.Name)
	}
	return topics
}
