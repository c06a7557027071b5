package assistant

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
	"github.com/reactions/reactions/internal/source/simulate"
)

func FuzzArgumentsGiveAnAnswerOrAReason(f *testing.F) {
	f.Add(`{"table":"wanted","where":["votes>1"],"sort":"-votes","columns":["title"],"limit":2,"offset":1,"query":"crash","thread":"#101"}`)
	f.Add(`{"table":"areas","room":["*"],"label":["a*"],"team":"Docs","query":"#101 dark them"}`)
	data := dataOf(simulate.Corpus(300, 2))
	data.Teams = []report.Part{{Team: "Docs", Rooms: []string{"*"}}}
	f.Fuzz(func(t *testing.T, arguments string) {
		var paging selection
		if json.Unmarshal([]byte(arguments), &paging) != nil || paging.Limit < 0 || paging.Offset < 0 {
			return // the schema refuses these before a tool sees them
		}
		checkAnswer(t, data, readTableTool(), arguments)
		checkAnswer(t, data, searchTool(), arguments)
		checkAnswer(t, data, briefTool(), arguments)
	})
}

func checkAnswer[In, Out any](t *testing.T, data *Data, tool tool[In, Out], arguments string) {
	var in In
	if json.Unmarshal([]byte(arguments), &in) != nil {
		return
	}
	if out, err := tool.answer(newCall(data, time.Now(), false), in); err == nil && !json.Valid(table.Marshal(out)) {
		t.Errorf("%s answers %s with %s", tool.name, arguments, table.Marshal(out))
	}
}
