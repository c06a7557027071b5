package importer

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/source/loosejson"
)

const day = 24 * time.Hour

var (
	errNoTime        = errors.New("is not a time; write one like 2026-01-31T09:30:00Z")
	errAmbiguousDate = errors.New("could have the day or the month first, and no date below it settles that; " +
		"give --date-order dmy or --date-order mdy")
)

// A stamp is a table's cell read as a time.
type stamp struct {
	corpus.Time
	zoned     bool
	precision time.Duration // a second, a minute or a day
}

var (
	// spelledTime cuts a cell into the three parts of a date, a clock and a zone,
	// less its weekday and punctuation, so that a few layouts can read them all.
	spelledTime = sync.OnceValue(func() *regexp.Regexp {
		const part = `(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? )?(\d+|[A-Z]+)(?:ST|ND|RD|TH)?[-/.,年月 ]+`
		return regexp.MustCompile(`^` + part + part + `(\d+)[.日]?` +
			`(?:(?:T|,? | AT )([\d:.,]+(?: ?[AP]\.?M\.?)?) ?(Z|UTC|GMT)?([+-][\d:]+)?(?: \(.*\)| UTC)?)?$`)
	})
	roundedNumber    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d(?:[.,]\d{1,7})?[eE]\+\d\d$`) })
	spreadsheetEpoch = corpus.TimeOf(time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC))
	plainClock       = strings.NewReplacer("A.M.", "AM", "P.M.", "PM", "A.M", "AM", "P.M", "PM", " ", "")
)

// parseStamp reads a time as programs and spreadsheets write it. A date that
// can be in only one order sets order, if that is unset.
func parseStamp(text string, order *string) (stamp, error) {
	s, err := readStamp(text, order)
	if err == nil && !loosejson.Plausible(s.Time) {
		err = errors.New("is not a time from 1990 to 2099; write one like 2026-01-31T09:30:00Z")
	}
	return s, err
}

func readStamp(text string, order *string) (stamp, error) {
	if len(text) >= len(time.DateTime) && text[4] == '-' && text[16] == ':' {
		if t, zoned, err := timetext.Parse(text); err == nil {
			return stamp{corpus.TimeOf(t), zoned, time.Second}, nil
		}
	}
	if roundedNumber().MatchString(text) {
		return stamp{}, errors.New("is a number that a spreadsheet has rounded; format the column as text in the original, and save it again")
	}
	number := strings.Replace(text, ",", ".", 1)
	n, err := strconv.ParseFloat(number, 64)
	switch {
	case err != nil:
		return readSpelledStamp(strings.Join(strings.Fields(strings.ToUpper(text)), " "), order)
	case n > 0 && n < 1e5: // a spreadsheet's count of days
		s := stamp{Time: spreadsheetEpoch + corpus.Time(math.Round(n*864e5)*1e3), precision: time.Second}
		if n == math.Trunc(n) {
			s.precision = day
		}
		return s, nil
	}
	t, _, _ := timetext.Parse(number)
	return stamp{corpus.TimeOf(t), true, time.Second}, nil
}

func readSpelledStamp(text string, order *string) (stamp, error) {
	part := spelledTime().FindStringSubmatch(strings.Replace(text, "SEPT ", "SEP ", 1))
	if part == nil {
		return stamp{}, errNoTime
	}
	dotted := strings.Contains(text, part[1]+"."+part[2]) || strings.Contains(text, part[1]+". "+part[2])
	date, err := readDate(strings.Join(part[1:4], " "), dotted, order)
	if err != nil || part[4] == "" {
		return stamp{Time: corpus.TimeOf(date), precision: day}, err
	}
	s := stamp{zoned: part[5]+part[6] != "", precision: time.Second}
	clock, ok := parseAny(plainClock.Replace(part[4]), "15:04:05", "15.04.05", "3:04:05PM", "3.04.05PM", "15:04:05PM")
	if !ok {
		s.precision = time.Minute
		clock, ok = parseAny(plainClock.Replace(part[4]), "15:04", "15.04", "3:04PM", "3.04PM", "15:04PM")
	}
	offset := part[6]
	if hours, _, _ := strings.Cut(offset, ":"); len(hours) == len("+1") || len(hours) == len("+530") {
		offset = offset[:1] + "0" + offset[1:]
	}
	midnight, zoneOK := parseAny(offset, "", "-07", "-0700", "-07:00")
	if !ok || !zoneOK {
		return stamp{}, errNoTime
	}
	// Both are on the first day of year 0.
	s.Time = corpus.TimeOf(date.Add(clock.Sub(yearZero) + midnight.Sub(yearZero)))
	return s, nil
}

var yearZero = time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)

// readDate reads three parts with a space between each.
func readDate(text string, dotted bool, order *string) (time.Time, error) {
	if date, ok := parseAny(text, "2006 1 2", "2006 Jan 2", "2006 January 2", "2 Jan 2006", "2 Jan 06", "2 January 2006", "2 January 06",
		"Jan 2 2006", "Jan 2 06", "January 2 2006", "January 2 06"); ok {
		return date, nil
	}
	dayFirst, dayFits := parseAny(text, "2 1 2006", "2 1 06")
	monthFirst, monthFits := parseAny(text, "1 2 2006", "1 2 06")
	switch {
	case !dayFits && !monthFits:
		return time.Time{}, errNoTime
	case dayFirst.Equal(monthFirst):
		return dayFirst, nil
	case *order != "":
	case !dayFits:
		*order = MonthFirst
	case !monthFits, dotted: // no country writes the month first with dots
		*order = DayFirst
	default:
		return time.Time{}, errAmbiguousDate
	}
	switch {
	case *order == DayFirst && dayFits:
		return dayFirst, nil
	case *order == MonthFirst && monthFits:
		return monthFirst, nil
	}
	return time.Time{}, fmt.Errorf("is not a date in the order %s, which --date-order or the dates above it set; "+
		"write all dates one way", *order)
}

func parseAny(text string, layouts ...string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}
