package render

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

// command returns the command line that prints a table from the same corpus and settings file.
// The lens's tables are written only with the others, in a bundle.
func (b *builder) command(tableName string) string {
	if !slices.Contains(report.TableNames(), tableName) {
		return b.exportCommand("--format bundle --lens --out bundle")
	}
	line := "reactions classify --table " + tableName + " --format csv" + b.analysisFlags()
	if !b.opts.Part.IsWhole() {
		line += " " + shellquote.Join(b.opts.Part.Flags()...)
	}
	if b.Options.OmitOwnReactions {
		line += " --omit-own"
	}
	return line
}

// exportCommand returns an export of the site's own rooms. Unless told, a bundle or a graph leaves out the private ones.
func (b *builder) exportCommand(flags string) string {
	line := "reactions export " + flags + b.analysisFlags()
	private := lists.Filter(b.Rooms, func(r *classify.Room) bool { return r.Private })
	if len(private) > 0 && b.PrivateLeftOut == 0 {
		line += " --include-private"
	} else {
		for _, room := range private {
			line += " --include-room " + shellquote.Join(words.Line(room.ID, 0))
		}
	}
	if b.Names {
		line += " --names"
	}
	return line
}

var defaultOptions = sync.OnceValue(classify.DefaultOptions)

func (b *builder) analysisFlags() (line string) {
	defaults := defaultOptions()
	if b.Options.Method != defaults.Method {
		line += " --method " + string(b.Options.Method)
	}
	if b.Options.Window != defaults.Window {
		line += " --window " + shortDuration(b.Options.Window)
	}
	if period := report.PeriodOf(b.Findings).Length; period != week {
		line += " --period " + shortDuration(period)
	}
	if b.Options.AsOf != 0 {
		line += " --as-of " + timetext.Format(b.Options.AsOf)
	}
	return line
}

func shortDuration(d time.Duration) string {
	if day := 24 * time.Hour; d > 2*day && d%day == 0 {
		return strconv.Itoa(int(d/day)) + "d"
	}
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.String())
}
