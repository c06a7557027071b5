// Package cache keeps what a fetch has read. docs/fetch-internals.md gives the layout:
//
//	format                        the version
//	lock                          held by the one fetch that may write
//	HOST/.lists/HASH.json.gz      the threads that one corpus holds
//	HOST/OWNER/REPO/room.json.gz  every thread as last fetched, as a corpus
//	HOST/OWNER/REPO/pages.log     the pages of a fetch that has not finished
package cache

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/base/atomicfile"
)

const (
	version     = 3
	formatLine  = "reactions fetch cache, version %d\n"
	roomFile    = "room.json.gz"
	listsFolder = ".lists"
)

// A Cache is one server's part of a cache folder, held for one fetch.
type Cache struct {
	root, server string
	lock         *flock.Flock
}

// Open takes the cache in dir. If another fetch has it, Open calls onBusy and
// waits. The system frees the lock of a process that is killed.
func Open(ctx context.Context, dir, server string, onBusy func()) (*Cache, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("%w with --cache", atomicfile.Explain(dir, err))
	}
	c := &Cache{dir, server, flock.New(filepath.Join(dir, "lock"))}
	locked, err := c.lock.TryLock()
	if err == nil && !locked {
		onBusy()
		_, err = c.lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return nil, atomicfile.Explain(c.lock.Path(), err)
	}
	if err := c.checkFormat(ctx); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close lets the next fetch in.
func (c *Cache) Close() { _ = c.lock.Close() }

func (c *Cache) checkFormat(ctx context.Context) error {
	path := filepath.Join(c.root, "format")
	text, _ := os.ReadFile(path) // a missing or damaged file is written again
	var found int
	_, _ = fmt.Sscanf(string(text), formatLine, &found)
	switch {
	case found > version:
		return fmt.Errorf("the cache in %s has version %d, and this program reads version %d; "+
			"upgrade reactions, or name another folder with --cache", c.root, found, version)
	case found == version:
		return nil
	}
	if err := c.upgrade(ctx); err != nil {
		return err
	}
	return atomicfile.WriteBytes(ctx, path, 0o600, fmt.Appendf(nil, formatLine, version))
}

func (c *Cache) folder(name string) string {
	return filepath.Join(c.root, c.server, filepath.FromSlash(strings.ToLower(name)))
}

// Room returns the repository as last fetched, or nil if it never was.
// An error means that the entry is damaged.
func (c *Cache) Room(ctx context.Context, repo string) (*corpus.Room, error) {
	path := filepath.Join(c.folder(repo), roomFile)
	stored, err := file.Read(ctx, path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case len(stored.Rooms) != 1 || !strings.EqualFold(stored.Rooms[0].ID, repo):
		return nil, fmt.Errorf("%s does not hold %s", path, repo)
	}
	return &stored.Rooms[0], nil
}

// SaveRoom stores a normalized room.
func (c *Cache) SaveRoom(ctx context.Context, room *corpus.Room) error {
	// The folder is made here so that only its owner can enter it.
	if err := os.MkdirAll(c.folder(room.ID), 0o700); err != nil {
		return atomicfile.Explain(c.folder(room.ID), err)
	}
	alone := &corpus.Corpus{Source: room.Source, FetchedAt: room.FetchedAt, Rooms: []corpus.Room{*room}}
	return file.Write(ctx, filepath.Join(c.folder(room.ID), roomFile), alone)
}

// Drop forgets a repository.
func (c *Cache) Drop(repo string) error {
	if err := os.RemoveAll(c.folder(repo)); err != nil {
		return atomicfile.Explain(c.folder(repo), err)
	}
	return nil
}

// ListPath returns where to keep the list of the threads in a corpus file.
func (c *Cache) ListPath(corpusPath string) (string, error) {
	absolute, err := filepath.Abs(corpusPath)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(absolute))
	return filepath.Join(c.folder(listsFolder), hex.EncodeToString(sum[:8])+".json.gz"), nil
}

// Repos names the stored repositories of an owner.
func (c *Cache) Repos(owner string) []string {
	entries, _ := os.ReadDir(c.folder(owner)) // no folder, no repositories
	var repos []string
	for _, entry := range entries {
		repo := owner + "/" + entry.Name()
		if _, err := os.Stat(filepath.Join(c.folder(repo), roomFile)); err == nil {
			repos = append(repos, repo)
		}
	}
	return repos
}

// UseOnlyServer turns to the one server that the cache knows, if there is just
// one, so that an offline run need not name it.
func (c *Cache) UseOnlyServer() {
	entries, _ := os.ReadDir(c.root)
	var servers []string
	for _, entry := range entries {
		if entry.IsDir() {
			servers = append(servers, entry.Name())
		}
	}
	if len(servers) == 1 {
		c.server = servers[0]
	}
}
