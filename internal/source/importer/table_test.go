package importer

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/source/scrub"
)

const tableOutline = `
table:plans (plans)
 thread m1 incomplete
  02T09:00:00 otter "Ship on Friday, café?" heron +1 5, newt hooray 7
 thread m2 incomplete
  14T15:00:00 heron "Lunch" otter -1 609`

func TestTableAsSpreadsheetsSaveIt(t *testing.T) {
	plain := fixtureText(t, "table.csv")
	header, rows, _ := strings.Cut(plain, "\n")
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	dates := func(first, second string) string {
		return replace("2026-03-02T", first+" ", "2026-03-14T", second+" ", "Z", "")
	}
	for name, text := range map[string]string{
		"plain":           plain,
		"semicolons":      "sep=;\n" + replace(", ", ", ", ",", ";"),
		"tabs":            replace(", ", ", ", ",", "\t", `"`, ""),
		"spaces":          replace(", ", ", ", ",", ", "),
		"old Mac":         replace("\n", "\r"),
		"header in words": "Room,Message ID,AUTHOR,Posted At,Text,User ,Reaction,Timestamp\n" + rows,
		"titles":          "\"Feedback, March\",,,\nExported by,otter\n,,,\n" + plain,
		"empty rows":      replace("\n", ",\n,,,,,,,,\n  \n") + "Total,,,,,3\n",
		"joined files":    plain + "\ufeff" + header + "\n" + rows,
		"plus sign lost":  replace("+1", "1"),
		"apostrophes":     replace("+1", "'+1", ",-1", ",'-1"),
		"letter case":     replace("plans,m2,heron", "Plans.,m2,Heron", "🎉", "Ｔａｄａ"),
		"day first":       dates("02/03/2026", "14/03/2026"),
		"month first":     dates("3/2/26", "3/14/26"),
		"dots":            dates("02.03.2026", "14.03.2026"),
	} {
		t.Run(name, func(t *testing.T) { (&store{t: t}).addText(text).want(tableOutline) })
	}
}

func TestTableOfEvents(t *testing.T) {
	s := (&store{t: t}).add(fixture("table.jsonl"))
	s.wantReactions(scrub.ID("heron@mail.example") + " +1 5 -60, ghost helpful 7, ghost helpful 9").unchangedBy(fixture("table.jsonl"))
}

func TestTableRows(t *testing.T) {
	const header = "msg_id,message_ts,user,emoji,ts,count,removed_at\n"
	for _, test := range []struct{ rows, want, note string }{
		{"a,+1,1772442005,,1772442009", "a +1 5 -9", ""},
		{",eyes,,12.0,", "12×eyes", ""},
		{"a,+1,NULL,,NaT", "a +1", ""},
		{"17.0,+1,1772442005\n1.8E+01,+1,1772442006", "17 +1 5, 18 +1 6", ""},
		{"a,1,1772442005\nb,5,1772442006", "a 1 5, b 5 6", ""},
		{"a,+1,2026-03-02", "a +1", "no time of day"},
		{"a,+1,2026-03-02 09:01Z", "a +1 60", "no seconds"},
		{"a,+1,2026-03-02 09:00:05", "a +1 5", "no zone"},
	} {
		rows := "m,1772442000," + strings.ReplaceAll(test.rows, "\n", "\nm,1772442000,")
		s := (&store{t: t}).addText(header + rows).wantReactions(test.want)
		if test.note != "" {
			s.wantNote(test.note, 1)
		}
	}
}

func TestTableWithSomeTimesGetsNoShape(t *testing.T) {
	s := (&store{t: t}).addText("msg_id,message_ts,user,emoji,ts\nm,1772442000,a,+1,1772442005\nm,1772442000,b,+1,\n")
	s.want("table:unnamed (unnamed)\n thread m incomplete\n  02T09:00:00 ghost incomplete \"\" a +1 5, b +1")
}

func TestRowsNeedTheirMessagesTimeUnlessItIsKnown(t *testing.T) {
	s, undated := &store{t: t}, write(t, "t.csv", "msg_id,sent,user,emoji,ts\nm,1772442000,b,+1,1772442009\nn,1772442000,b,+1,1772442009\n")
	wantError(t, s.try(undated), `t.csv: the table has no "message_ts" column`, `"sent"`)
	s.addText("msg_id,message_ts,user,emoji,ts\nm,1772442000,a,+1,1772442005\n").add(undated).wantNote("has no message_ts", 1)
	s.want("table:unnamed (unnamed)\n thread m incomplete\n  02T09:00:00 ghost \"\" a +1 5, b +1 9")
}

func TestRoomName(t *testing.T) {
	s := (&store{t: t, options: Options{RoomName: "Planning"}}).add(fixture("teams-graph.json"))
	wantError(t, s.try(fixture("slack")), "--room-name names one room")
	s.options.RoomName = ""
	if name := s.add(fixture("teams-chat.json")).corpus().Rooms[0].Name; name != "Planning" {
		t.Errorf("after another import the room is called %q", name)
	}
}

func TestLaterTableRemovesNothingByAbsence(t *testing.T) {
	const table = "msg_id,message_ts,user,emoji,ts,action\nm,1772442000,%s\n"
	s := (&store{t: t}).addText(fmt.Sprintf(table, "a,+1,1772442005,add")).addText(fmt.Sprintf(table, "b,+1,1772442009,add"))
	s.wantReactions("a +1 5, b +1 9").addText(fmt.Sprintf(table, "a,+1,1772442020,Removed")).wantReactions("a +1 5 -20, b +1 9")
}

func TestCompleteTableRemovesWhatItLacks(t *testing.T) {
	const header = "msg_id,message_ts,user,emoji,ts\n"
	older := write(t, "older.csv", header+"m,1772442000,a,+1,1772442005\nm,1772442000,b,+1,1772442006\nn,1772442001,a,+1,1772442002\n")
	newer := write(t, "newer.csv", header+"m,1772442000,b,+1,1772442006\nm,1772442000,c,+1,1772442009\n")
	s := (&store{t: t, options: Options{Complete: true}}).add(older).add(newer).wantReactions("a +1 5 -9, b +1 6, c +1 9")
	if s.report.After.Removed != 2 {
		t.Errorf("%d removed, want one on each message", s.report.After.Removed)
	}
	s.unchangedBy(newer)
	s.unchangedBy(older)
}

func TestTableFaultsNameThePlaceAndCause(t *testing.T) {
	const header = "Title\nmsg_id,user,emoji,ts,count,bot\n"
	for rows, want := range map[string]string{
		"m,a,+1,01/02/2026 09:00:00":                     `:3: "01/02/2026 09:00:00" in the column "ts" could have the day or the month first`,
		"m,a,+1,13/02/2026 9:00\nm,b,+1,02/13/2026 9:00": `:4: "02/13/2026 9:00" in the column "ts" is not a date in the order dmy`,
		"m,a,+1,soon":                          `"soon" in the column "ts" is not a time`,
		"m,a,+1,2026-02-30 09:00:00":           "is not a time",
		"m,a,+1,12":                            "from 1990 to 2099",
		"m,a,+1,1.77244E+12":                   "a spreadsheet has rounded",
		"1.06093E+18,a,+1,":                    "an id that a spreadsheet has rounded",
		"m,,+1,,1.000":                         "plain digits",
		"m,a,+1,,3":                            "its own row",
		"m,a,+1,,1,perhaps":                    "neither true nor false",
		"m,a,b,+1,,1,false":                    "7 cells and the header 6",
		"m,\"a,+1,,1,false\nm,b,+1,,1,false\n": ":3: a quote opens here",
	} {
		wantError(t, (&store{t: t}).try(write(t, "t.csv", header+rows)), want)
	}
	wantError(t, (&store{t: t}).try(write(t, "t.csv", "id,user,emoji,ts\n1,a,+1,\n")), `t.csv:1: the table has no "msg_id" column`)
}

func TestTableOptions(t *testing.T) {
	path := write(t, "t.csv", "msg_id,message_ts,user,emoji,ts\nm,03/02/2026 10:00:00,a,+1,03/02/2026 10:00:05\n")
	s := &store{t: t, options: Options{DateOrder: MonthFirst, Zone: time.FixedZone("", 3600), Room: "app", Direct: true}}
	s.add(path).want("table:app (app) direct\n thread m incomplete\n  02T09:00:00 ghost \"\" a +1 5")
	s.options.Zone = time.UTC
	wantError(t, s.try(path), "an earlier import has 2026-03-02T09:00:00Z", "--timezone")
}

func TestTimeSpellings(t *testing.T) {
	for _, text := range []string{
		"2026-03-14T21:00:05Z", "2026-03-14 22:00:05+01", "2026-03-14 16:00:05.000 -0500", "2026/3/14 21:00:05", "2026年3月14日 21:00:05",
		"3/14/2026 9:00:05 PM", "3/14/26, 9:00:05\u202fp.m.", "14-03-2026 21.00.05", "14-Mar-26 21:00:05", "14 March 2026 21:00:05 UTC",
		"March 14th, 2026 at 9:00:05 pm", "Sat, 14 Mar 2026 21:00:05 GMT", "Sat Mar 14 2026 22:00:05 GMT+0100 (Central European Time)",
		"2026. 3. 14. 21:00:05", "2026-03-15 2:30:05 GMT+5:30", "14/03/2026 22:00:05,000 UTC+1", "14/03/2026 21:00:05 PM",
		"1773522005", "1773522005000", "1773522005,0", "1.773522005E+09", "46095.875057870",
	} {
		var order string
		if s, err := parseStamp(text, &order); err != nil || timetext.Format(s.Time) != "2026-03-14T21:00:05Z" {
			t.Errorf("%q is read as %s (%v)", text, timetext.Format(s.Time), err)
		}
	}
}
