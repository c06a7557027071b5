package main

import (
	"regexp"
	"runtime/debug"
)

// releaseVersion is set by the linker in builds that the Makefile makes.
var releaseVersion string

func version() string {
	if info, ok := debug.ReadBuildInfo(); releaseVersion == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return releaseVersion
}

var taggedVersion = regexp.MustCompile(`^v\d+\.\d+\.\d+$`)

// installSource is what `go install` takes to get this program, pinned if it is a tagged release.
func installSource() string {
	const command = "github.com/reactions/reactions/cmd/reactions@"
	if taggedVersion.MatchString(version()) {
		return command + version()
	}
	return command + "latest"
}
