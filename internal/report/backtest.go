package report

import (
	"fmt"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

// DescribeBacktest says in one sentence how ranking by momentum fared on the rooms' own past.
func DescribeBacktest(f *classify.Findings) string {
	var sum classify.Backtest
	for _, b := range f.Backtests {
		sum.ByMomentum += b.ByMomentum
		sum.ByCount += b.ByCount
		sum.Best += b.Best
		sum.Hindsight = sum.Hindsight || (b.Hindsight && b.Best > 0)
	}
	if sum.Best == 0 {
		return "There is too little history here to check this order against what happened next."
	}
	sentence := fmt.Sprintf("Tried at each quarter of the last two years, a room’s top ten by momentum gained %s "+
		"in the 90 days that followed, its top ten by count %s, and the best ten in hindsight %s",
		words.Count(sum.ByMomentum, "vote"), words.Number(sum.ByCount), words.Number(sum.Best))
	if sum.Hindsight {
		return sentence + ", though some threads were fetched because they later became popular, which flatters both."
	}
	return sentence + "."
}

var backtestTable = NewTable("backtest", "how ranking by momentum fared on each room's own past",
	func(f *classify.Findings) []classify.Backtest { return f.Backtests }, backtestFields())

func backtestFields() table.Fields[classify.Backtest] {
	type row = classify.Backtest
	return table.Fields[row]{
		ChannelField(func(b row) *classify.Room { return b.Room }),
		table.Count("by_momentum", "Votes gained in the 90 days after each cut by the ten threads with the most momentum at it, added up",
			func(b row) int { return b.ByMomentum }),
		table.Count("by_count", "The same for the ten with the most votes", func(b row) int { return b.ByCount }),
		table.Count("best", "The same for the ten that hindsight picks", func(b row) int { return b.Best }),
		table.Count("cuts", "The cuts, 90 days apart, that could be tested", func(b row) int { return b.Cuts }),
		table.Boolean("chosen_with_hindsight", "The room's frame chose threads by their later popularity, which biases the test",
			func(b row) bool { return b.Hindsight }),
	}
}
