package digest

import (
	"strings"

	"github.com/reactions/reactions/internal/base/words"
)

// Heading is the section's title, with the length of its list if that is known.
func (s Section) Heading() string {
	if s.Total == 0 {
		return s.Title
	}
	return s.Title + " (" + words.Number(s.Total) + ")"
}

// More ends a list that was cut, and is "" for one that is whole.
func (s Section) More() string {
	if s.Total <= len(s.Items) {
		return ""
	}
	return "… and " + words.Number(s.Total-len(s.Items)) + " more"
}

// Detail is what follows the item's title, as plain text.
func (i Item) Detail() string {
	detail := "in " + i.Room + ". " + i.Reason
	if len(i.Marks) > 0 {
		detail += " (" + strings.Join(i.Marks, ", ") + ")"
	}
	return detail
}
