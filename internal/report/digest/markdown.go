package digest

import (
	"fmt"
	"strings"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
)

// Markdown lays the digest out. Posted to GitHub or a chat, it mentions no one
// and leaves no back-reference on any thread.
func (d Digest) Markdown() string {
	var out strings.Builder
	paragraph := func(format string, args ...any) { fmt.Fprintf(&out, "\n"+format+"\n", args...) }
	fmt.Fprintf(&out, "# %s\n", report.Inert(d.Title))
	if d.Notice != "" {
		paragraph("> %s", d.Notice)
	}
	paragraph("**%s.** %s", report.Inert(d.Headline), report.Inert(d.Summary))
	for _, section := range d.Sections {
		paragraph("## %s\n", report.Inert(section.Heading()))
		if section.Advice != "" {
			fmt.Fprintf(&out, "%s\n\n", report.Inert(section.Advice))
		}
		for _, item := range section.Items {
			out.WriteString(item.markdown())
		}
		if address := report.QuietURL(section.MoreURL); address != "" && section.More() != "" {
			fmt.Fprintf(&out, "- [%s](<%s>)\n", section.More(), address)
		} else if section.More() != "" {
			fmt.Fprintf(&out, "- %s\n", section.More())
		}
	}
	notes := lists.Map(d.Notes, report.Inert)
	if address := report.QuietURL(d.SiteURL); address != "" {
		notes = append(notes, "[See the evidence](<"+address+">).")
	}
	if len(notes) > 0 {
		paragraph("---\n\n%s", strings.Join(notes, " "))
	}
	return out.String()
}

func (i Item) markdown() string {
	title := "“" + report.Inert(i.Title) + "”"
	if address := report.QuietURL(i.URL); address != "" {
		title = "[" + report.Inert(i.Title) + "](<" + address + ">)"
	}
	line := fmt.Sprintf("- %s in %s. %s", title, report.Inert(i.Room), report.Inert(i.Reason))
	if len(i.Marks) > 0 {
		line += " _(" + report.Inert(strings.Join(i.Marks, ", ")) + ")_"
	}
	return line + "\n"
}
