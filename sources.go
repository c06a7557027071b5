// Package reactions is the root of a static-site generator for reaction
// evidence dashboards. The command is in cmd/reactions, and docs/architecture.md
// shows how the packages fit together.
package reactions

import (
	"embed"
	"io/fs"
)

//go:embed cmd/playground/*.go internal/web/playground/*.go
//go:embed internal/base/parallel/*.go internal/base/scratch/*.go internal/base/words/*.go corpus/*.go
//go:embed classify/*.go classify/phrase/*.go classify/stats/*.go
var playgroundSources embed.FS

// PlaygroundSources returns the Go files of the playground's WebAssembly module.
// They are the files that this program was compiled from, so the playground
// cannot fall behind it.
func PlaygroundSources() fs.FS { return playgroundSources }
