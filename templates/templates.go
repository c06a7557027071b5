// Package templates holds the site's html/template files and Markdown pages.
package templates

import (
	"embed"
	"io/fs"
)

//go:embed layout.html parts pages method.md
var files embed.FS

// Files returns layout.html, which frames every page; parts/, which pages
// share; pages/, with one file for each kind of page; and method.md.
// Package render supplies their data, and the two change together.
func Files() fs.FS { return files }
