package cache

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/base/atomicfile"
)

// servers names the folders that hold a server's repositories. The cache may
// share its folder with other things, which are left alone.
func (c *Cache) servers() []string {
	servers := []string{c.server}
	for _, name := range []string{roomFile, journalFile} {
		for _, found := range c.glob("*/*/*/" + name) {
			server, _, _ := strings.Cut(found, "/")
			servers = append(servers, server)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(servers)))
}

// glob matches within the cache, whose own path may hold any character.
func (c *Cache) glob(pattern string) []string {
	found, _ := fs.Glob(os.DirFS(c.root), pattern) // the patterns are sound
	return found
}

// Sweep removes every repository but those of this server that keep accepts, and
// every list of threads that has a room which isUnwanted.
func (c *Cache) Sweep(ctx context.Context, keep func(repo string) bool, isUnwanted func(corpus.Room) bool) error {
	servers := c.servers()
	for _, entry := range c.glob("*/*/*") {
		server, repo, _ := strings.Cut(entry, "/")
		full := filepath.Join(c.root, filepath.FromSlash(entry))
		switch {
		case !slices.Contains(servers, server):
			continue
		case path.Dir(repo) == listsFolder:
			if list, err := file.Read(ctx, full); err == nil && !slices.ContainsFunc(list.Rooms, isUnwanted) {
				continue
			}
		case server == c.server && keep(repo):
			continue
		}
		if err := os.RemoveAll(full); err != nil {
			return atomicfile.Explain(c.root, err)
		}
		_ = os.Remove(filepath.Dir(full)) // it stays if the owner has other repositories
	}
	return nil
}
