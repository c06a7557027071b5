package ask

import (
	"strings"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/source/simulate"
)

func TestAToolsTopicsGiveTheAnswerOfAWholeAnalysis(t *testing.T) {
	sample := simulate.Sample()
	whole, analyses := optionsFor(t, sample), map[classify.Topics]*classify.Findings{}
	written := func(request Request, topics classify.Topics) string {
		if analyses[topics] == nil {
			analyses[topics], _ = classify.AnalyzeTopics(sample, classify.DefaultOptions(), topics)
		}
		a, _ := answer(t, Options{Findings: analyses[topics], Corpus: sample, Lens: whole.Lens}, request)
		var text strings.Builder
		if err := a.WriteJSON(&text); err != nil {
			t.Fatal(err)
		}
		return text.String()
	}
	requests := []Request{
		{Question: "shapes like " + whole.Findings.Verdicts[0].Message.ID},
		{Tool: toolPreferences, Args: Args{"person": whole.Findings.Verdicts[0].Message.Reactions[0].User.String()}},
	}
	for _, tool := range Tools {
		if question, isQuestion := strings.CutPrefix(tool.Example, `"`); isQuestion {
			requests = append(requests, Request{Question: strings.TrimSuffix(question, `"`)})
		} else if tool.Name != toolPreferences {
			requests = append(requests, Request{Tool: tool.Name})
		}
	}
	for _, request := range requests {
		if written(request, request.Topics()) != written(request, classify.AllTopics) {
			t.Errorf("%+v needs more topics than its tool names", request)
		}
	}
	unanswered := Request{Question: "which asks did nobody answer?"}
	if topics := unanswered.Topics(); topics&classify.OnShapes != 0 {
		t.Errorf("a list of asks would work out the topics %b", topics)
	}
	if written(unanswered, 0) != written(unanswered, classify.AllTopics) {
		t.Error("a topic that the findings lacked was not worked out")
	}
}
