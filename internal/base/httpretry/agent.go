package httpretry

import (
	"runtime/debug"
	"strings"
)

// DiscordUserAgent returns this program's name in the form without which Discord may block a request.
func DiscordUserAgent() string {
	version := "0"
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		version = info.Main.Version[1:]
	}
	return "DiscordBot (https://github.com/reactions/reactions, " + version + ")"
}
