package cache

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reactions/reactions/internal/base/atomicfile"
)

// lastingPages are the starts of the keys whose pages are the same in every version.
var lastingPages = []string{"reactions ", "bots ", "lock ", "releases ", "fields of "}

// upgrade brings a cache of version 1 or 2 to this one. Rooms and lists stay as
// they are. The other pages of an unfinished fetch go, since they do not say
// which comments are hidden, and so do the roles, which nothing reads.
func (c *Cache) upgrade(ctx context.Context) error {
	servers := c.servers()
	for _, roles := range c.glob("*/*/*/roles.json") {
		if server, _, _ := strings.Cut(roles, "/"); slices.Contains(servers, server) {
			_ = os.Remove(filepath.Join(c.root, roles)) // it does no harm if it stays
		}
	}
	for _, journal := range c.glob("*/*/*/" + journalFile) {
		path := filepath.Join(c.root, journal)
		text, err := os.ReadFile(path)
		if err != nil {
			return atomicfile.Explain(path, err)
		}
		var kept []byte
		for line := range bytes.Lines(text) {
			_, record, _ := bytes.Cut(line, []byte(" "))
			var e entry[json.RawMessage]
			startsKey := func(start string) bool { return strings.HasPrefix(e.Key, start) }
			if json.Unmarshal(record, &e) == nil && slices.ContainsFunc(lastingPages, startsKey) {
				kept = append(kept, line...)
			}
		}
		if err := atomicfile.WriteBytes(ctx, path, 0o600, kept); err != nil {
			return err
		}
	}
	return nil
}
