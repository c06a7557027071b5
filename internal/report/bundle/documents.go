package bundle

import (
	"embed"
	"io"
	"text/template"

	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

//go:embed README.md.tmpl article.tex.tmpl
var templateFiles embed.FS

// documents writes the README, and an article that includes every table and figure.
func (w *writer) documents() error {
	templates, err := template.New("").Delims("<<", ">>").Funcs(template.FuncMap{
		"count": words.Count, "line": words.Line, "dateTime": report.DateTime, "method": report.DescribeMethod, "latex": table.LaTeXText,
		"macros":          func() string { return table.LaTeXMacros },
		"latexRows":       func() int { return latexRows },
		"spanNote":        report.SpanNote,
		"simulatedNotice": func() string { return words.SimulatedNotice },
	}).ParseFS(templateFiles, "*.tmpl")
	if err != nil {
		return err
	}
	for _, name := range []string{"README.md", "article.tex"} {
		if err := w.stage(name, func(out io.Writer) error { return templates.ExecuteTemplate(out, name+".tmpl", w) }); err != nil {
			return err
		}
	}
	return nil
}
