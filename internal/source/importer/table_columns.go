package importer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
)

// A column is one of the fields of the plain table.
type column int

const (
	colMessage column = iota
	colEmoji
	colUser
	colTime
	colMessageTime
	colRoom
	colAuthor
	colText
	colThread
	colURL
	colRemovedAt
	colAction
	colCount
	colBot
	colSource
	colDirect
	// The rest carry what `reactions export` needs to give the same shapes.
	colRoomName
	colRoot
	colIncomplete
	colLockedAt
	colFetchedAt
	colGaps
	colSimulated
	colDerived // known, and not needed
	columnCount
)

// columnNames has each column's own name first. Where a table has two of a
// column's names, the earlier one here is read.
var columnNames = [columnCount][]string{
	colMessage:     {"msg_id", "message_id", "post_id", "item_id"},
	colEmoji:       {"emoji", "emoji_name", "reaction", "reaction_type"},
	colUser:        {"user", "user_id", "reactor", "person", "username", "email", "user_email"},
	colTime:        {"ts", "reacted_at", "reaction_ts", "reaction_time", "event_ts", "timestamp", "time", "created_at", "date"},
	colMessageTime: {"message_ts", "msg_ts", "posted_at", "message_time", "message_at", "message_timestamp", "message_created_at"},
	colRoom:        {"channel", "room", "channel_id", "room_id"},
	colAuthor:      {"author", "author_id", "message_author"},
	colText:        {"text", "message_text"},
	colThread:      {"thread_id", "thread"},
	colURL:         {"url", "link"},
	colRemovedAt:   {"removed_at"},
	colAction:      {"action"},
	colCount:       {"count"},
	colBot:         {"bot", "is_bot"},
	colSource:      {"source"},
	colDirect:      {"direct"},
	colRoomName:    {"channel_name", "room_name"},
	colRoot:        {"is_root"},
	colIncomplete:  {"incomplete"},
	colLockedAt:    {"locked_at"},
	colFetchedAt:   {"fetched_at"},
	colGaps:        {"gaps"},
	colSimulated:   {"simulated"},
	colDerived:     {"delay_s"},
}

func (c column) String() string { return columnNames[c][0] }

// A header says where each column is in a row.
type header struct {
	names  []string
	plain  []string         // see plainName
	places [columnCount]int // from 1; 0 if the table lacks it
	absent []string         // names that the user gave, and that it lacks
}

// columnCalled takes any of a column's names.
func columnCalled(name string) (column, bool) {
	i := slices.IndexFunc(columnNames[:], func(spellings []string) bool {
		return slices.ContainsFunc(spellings, func(spelling string) bool { return plainName(spelling) == plainName(name) })
	})
	return column(i), i >= 0
}

// givenColumns lists those that a user can name.
func givenColumns() string {
	return strings.Join(lists.Map(columnNames[:colDirect+1], func(spellings []string) string { return spellings[0] }), ", ")
}

// parseHeader reads a column by the name that own gives it, and else by its usual ones.
func parseHeader(names []string, own map[string]string) *header {
	h := &header{names: names, plain: lists.Map(names, plainName)}
	free := slices.Clone(h.plain)
	var given [columnCount]bool
	for name, theirs := range own {
		c, _ := columnCalled(name)
		given[c] = true
		// A "Date" that is given as the message's time is not the reaction's too. A link can be both id and link.
		if h.places[c] = 1 + slices.Index(h.plain, plainName(theirs)); h.places[c] == 0 {
			h.absent = append(h.absent, theirs)
		} else if usual, _ := columnCalled(theirs); usual != colURL {
			free[h.places[c]-1] = ""
		}
	}
	for c, spellings := range columnNames {
		for _, spelling := range spellings {
			if h.places[c] == 0 && !given[c] {
				h.places[c] = 1 + slices.Index(free, plainName(spelling))
			}
		}
	}
	return h
}

// plainName makes "Message ID", "messageId" and "message_id" one name.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func (h *header) has(c column) bool { return h.places[c] > 0 }

func (h *header) isNameOf(c column, text string) bool {
	return plainName(text) == h.plain[h.places[c]-1]
}

func (h *header) usable() bool { return h.has(colMessage) && h.has(colEmoji) }

// known counts the names that are read.
func (h *header) known() int { return len(h.names) - len(h.unread()) }

// explain says what keeps a header from being read, and how to mend that without editing the file.
func (h *header) explain() error {
	found := "its columns are " + words.Line(strings.Join(lists.Map(h.names, strconv.Quote), ", "), 600)
	if len(h.absent) > 0 {
		return fmt.Errorf("--column names %q, which the table lacks; %s", slices.Min(h.absent), found)
	}
	var missing, flags []string
	for _, c := range []struct {
		column
		meaning string
	}{
		{colMessage, "what was reacted to"}, {colEmoji, "the reaction"}, {colMessageTime, "when the message was posted"},
		{colTime, "when the reaction came; optional"}, {colUser, "who reacted; optional"},
	} {
		if !h.has(c.column) {
			missing = append(missing, fmt.Sprintf("%q column (%s)", c.String(), c.meaning))
			flags = append(flags, "--column '"+c.String()+"=HEADER'")
		}
	}
	return fmt.Errorf("the table has no %s;\n%s.\nSay which is which, with the table's own name for HEADER: %s",
		strings.Join(missing, ", no "), found, strings.Join(flags, " "))
}

func (h *header) unread() (names []string) {
	for i, name := range h.names {
		if !slices.Contains(h.places[:], i+1) {
			names = append(names, name)
		}
	}
	return names
}
