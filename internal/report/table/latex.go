package table

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reactions/reactions/internal/base/words"
)

// Widths are in characters, and on the safe side for small type in an article's text block.
const (
	latexLineWidth = 78
	latexTextWidth = 26 // longer text wraps
	latexGutter    = 2
	latexCellLimit = 200 // a row must fit on a page
)

type latexColumn struct {
	cells   []string // the header first
	width   int
	numeric bool
	wraps   bool
}

// WriteLaTeX writes the table for the packages array, booktabs and longtable. One that is
// too wide for a page is written in parts, each of which starts with the row's number.
func (t Table) WriteLaTeX(w io.Writer, label, caption string) error {
	parts := splitToFit(t.latexColumns())
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "% Needs \\usepackage{array,booktabs,longtable}\n", LaTeXMacros)
	fmt.Fprint(out, "\\begingroup\\scriptsize\\setlength{\\tabcolsep}{3pt}\n")
	for i, columns := range parts {
		heading := `\caption{` + LaTeXText(caption) + `}\label{` + label + `}`
		if i > 0 {
			fmt.Fprint(out, "\\addtocounter{table}{-1}\n")
			heading = fmt.Sprintf(`\caption[]{(further columns, part %d of %d)}`, i+1, len(parts))
		}
		writeLongTable(out, columns, heading)
	}
	fmt.Fprint(out, "\\endgroup\n")
	return out.Flush()
}

func (t Table) latexColumns() []latexColumn {
	columns := make([]latexColumn, len(t.Columns))
	for i, name := range t.Names() {
		columns[i] = latexColumn{cells: []string{name}, width: len(name), numeric: true}
	}
	for row := range t.Rows {
		for i, cell := range row {
			c, text := &columns[i], words.Line(latexReadable(cell), latexCellLimit)
			c.cells = append(c.cells, text)
			c.width = max(c.width, printedWidth(text))
			switch cell.(type) {
			case nil, int, float64:
			default:
				c.numeric = false
			}
		}
	}
	for i := range columns {
		c := &columns[i]
		c.wraps = c.width > latexTextWidth
		c.width = min(c.width, latexTextWidth)
	}
	return columns
}

// latexReadable gives a small number three figures, which three decimals would not.
func latexReadable(cell any) string {
	if x, ok := cell.(float64); ok && max(x, -x) < 100 {
		return strconv.FormatFloat(x, 'g', 3, 64)
	} else if ok {
		return words.Number(int(math.Round(x)))
	}
	return readable(cell)
}

// printedWidth allows for a character that is printed as its number.
func printedWidth(text string) int {
	return utf8.RuneCountInString(text) + 9*strings.Count(LaTeXText(text), `\reactionschar`)
}

func splitToFit(columns []latexColumn) (parts [][]latexColumn) {
	numbers := latexColumn{cells: []string{"row"}, width: 4, numeric: true}
	for i := range len(columns[0].cells) - 1 {
		numbers.cells = append(numbers.cells, strconv.Itoa(i+1))
	}
	used := latexLineWidth
	for _, c := range columns {
		if used += c.width + latexGutter; used > latexLineWidth {
			parts = append(parts, []latexColumn{numbers})
			used = numbers.width + c.width + latexGutter
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], c)
	}
	if len(parts) == 1 {
		parts[0] = slices.Delete(parts[0], 0, 1)
	}
	return parts
}

func writeLongTable(out io.Writer, columns []latexColumn, heading string) {
	var layout strings.Builder
	for _, c := range columns {
		switch {
		case c.wraps:
			fmt.Fprintf(&layout, `>{\raggedright\arraybackslash}p{%.2f\linewidth}`, float64(c.width)/latexLineWidth)
		case c.numeric:
			layout.WriteString("r")
		default:
			layout.WriteString("l")
		}
	}
	line := func(row int) string {
		cells := make([]string, len(columns))
		for i, c := range columns {
			cells[i] = LaTeXText(c.cells[row])
			if !c.wraps {
				cells[i] = strings.ReplaceAll(cells[i], `\allowbreak{}`, "")
			}
		}
		return strings.Join(cells, " & ") + ` \\` + "\n"
	}
	head := "\\toprule\n" + line(0) + "\\midrule\n"
	fmt.Fprintf(out, "\\begin{longtable}{@{}%s@{}}\n%s\\\\\n", layout.String(), heading)
	fmt.Fprint(out, head, "\\endfirsthead\n", head, "\\endhead\n\\bottomrule\n\\endfoot\n")
	for row := 1; row < len(columns[0].cells); row++ {
		fmt.Fprint(out, line(row))
	}
	if len(columns[0].cells) == 1 {
		fmt.Fprintf(out, "\\multicolumn{%d}{@{}l}{No rows.} \\\\\n", len(columns))
	}
	fmt.Fprint(out, "\\end{longtable}\n")
}
