package lens

import (
	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

// Tables returns the tables behind the lens's pages. A nil lens has none.
func (l *Lens) Tables() []report.DataTable {
	if l == nil {
		return nil
	}
	return []report.DataTable{
		report.NewTable("endorsed", "the messages that the emoji lens finds endorsed",
			func(f *classify.Findings) []*Summary { return l.Endorsed(f.Rooms) },
			report.PlaceFields[*Summary]("msg_id", "thread_id", "channel", "url").
				With(SummaryFields().Only("position", "reactions", "reactors", "sentiment", "controversy")...)),
		report.NewTable("sentiment", "each room's sentiment over time, by the emoji lens", l.roomPeriods, periodFields()),
	}
}

const sentimentMeaning = "From -1 to 1, by the lens's fixed table of emoji, weighted by intensity"

// SummaryFields are the lens's figures for one message.
func SummaryFields() table.Fields[*Summary] {
	type row = *Summary
	return table.Fields[row]{
		table.Count("position", "The message's place in its thread, from 1", row.Position),
		table.Count("reactions", "Its reactions that the lens can read", func(s row) int { return s.Reactions }),
		table.Count("reactors", "The people behind them", func(s row) int { return s.Reactors }),
		table.Object("emoji", "Those reactions, by emoji", func(s row) map[string]int {
			counts := map[string]int{}
			for _, e := range s.Emoji {
				counts[e.Emoji.String()] = e.N
			}
			return counts
		}),
		table.Count("skipped", "Reactions with custom emoji that the settings do not map", func(s row) int { return s.Skipped }),
		table.Object("intents", "The reactions, by their emoji's intent", func(s row) map[string]int { return s.Intents }),
		table.Time("last_reaction", "When the last one came", func(s row) corpus.Time { return s.Last }),
		table.Number("sentiment", sentimentMeaning, func(s row) float64 { return s.Sentiment }),
		table.Share("intensity", "The mean intensity of the emoji", func(s row) float64 { return s.Intensity }),
		table.Share("controversy", "The smaller side's share of the reactions", func(s row) float64 { return s.Controversy }),
		table.Number("confidence_boost", "What the reactions add to confidence", row.ConfidenceBoost),
		table.Share("confidence", "0.5 and that boost; at least 0.8 once endorsed", row.Confidence),
		table.Share("decay_resistance", "How far the reactions slow its fading in search", func(s row) float64 { return s.DecayResistance(0) }),
		table.Number("search_boost", "What its score in search is multiplied by", row.SearchBoost),
		table.Boolean("endorsed", "It meets the lens's rule for an endorsement", func(s row) bool { return s.Endorsed }),
	}
}

type roomPeriod struct {
	room *classify.Room
	unit string
	Period
}

func (l *Lens) roomPeriods(f *classify.Findings) (rows []roomPeriod) {
	for _, room := range f.Rooms {
		trend := l.Trend(room)
		for _, p := range trend.Periods {
			rows = append(rows, roomPeriod{room, trend.Unit, p})
		}
	}
	return rows
}

func periodFields() table.Fields[roomPeriod] {
	type row = roomPeriod
	return table.Fields[row]{
		report.ChannelField(func(p row) *classify.Room { return p.room }),
		table.Text("unit", "week, month, quarter or year", func(p row) string { return p.unit }),
		table.Time("start", "The period's start", func(p row) corpus.Time { return p.Start }),
		table.Count("reactions", "Reactions in it that the lens can read", func(p row) int { return p.Reactions }),
		table.Count("positive", "Those that it reads as positive", func(p row) int { return p.Positive }),
		table.Count("negative", "Those that it reads as negative", func(p row) int { return p.Negative }),
		table.Number("sentiment", sentimentMeaning, func(p row) float64 { return p.Sentiment }).When(func(p row) bool { return p.Reactions > 0 }),
	}
}
