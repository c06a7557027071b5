// Package outfolder writes a set of files into a folder, in place of the set that was written there before.
package outfolder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"github.com/reactions/reactions/internal/base/atomicfile"
)

// The folder has a manifest of the files that the build owns. New files
// gather in a staging folder inside it, and move into place only when all exist.
// Swapping the whole folder instead would disturb a CNAME file, a .git folder or
// a mount point.
const (
	manifestVersion = 1
	stagingName     = ".reactions-staging"
	lockName        = ".reactions-lock"
)

type manifest struct {
	Version int      `json:"version"`
	Files   []string `json:"files"` // sorted
}

type folder struct {
	dir     string
	kind    string   // "site" or "bundle"
	root    *os.Root // keeps every path, the manifest's too, inside dir
	lock    *flock.Flock
	created bool
	owned   []string
	listed  []string // in the manifest as it now stands

	mu        sync.Mutex
	staged    []string
	unchanged []string
}

// Write puts the files that fill stages into dir, and returns how many they are. The folder must
// be new, or hold an earlier set of the same kind, or only what a host needs. Write removes the
// earlier files that are no longer in the set, and touches no others. If fill fails, nothing changes.
func Write(dir, kind string, fill func(Stage) error) (files int, err error) {
	f, err := openFolder(dir, kind)
	if err != nil {
		return 0, err
	}
	defer f.close()
	if err := fill(Stage{f}); err != nil {
		return 0, err
	}
	return f.commit()
}

func (f *folder) manifestName() string { return ".reactions-" + f.kind + ".json" }

func openFolder(dir, kind string) (_ *folder, err error) {
	f := &folder{dir: dir, kind: kind}
	defer func() {
		if err != nil {
			f.close()
		}
	}()
	_, err = os.Stat(dir)
	f.created = errors.Is(err, fs.ErrNotExist)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, atomicfile.Explain(dir, err)
	}
	if f.root, err = os.OpenRoot(dir); err != nil {
		return nil, atomicfile.Explain(dir, err)
	}
	if f.lock, err = lockFolder(dir); err != nil {
		return nil, err
	}
	// A build that was killed may have left its staging folder.
	if err := f.root.RemoveAll(stagingName); err != nil {
		return nil, atomicfile.Explain(dir, err)
	}
	return f, f.readManifest()
}

func lockFolder(dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, lockName))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, atomicfile.Explain(dir, err)
	}
	// The build before may have removed the file just after it was opened here, and a lock on that guards nothing.
	held, _ := lock.Stat()
	named, _ := os.Stat(lock.Path())
	if !locked || !os.SameFile(held, named) {
		_ = lock.Close()
		return nil, fmt.Errorf("another build is writing %s; wait for it, or choose another folder", dir)
	}
	return lock, nil
}

// hostingFiles are what a folder that is ready for publishing may hold, besides hidden files such as .git.
var hostingFiles = []string{"CNAME", "README.md", "LICENSE", "robots.txt", "_headers", "_redirects", "lost+found", "desktop.ini"}

func isForeign(entry fs.DirEntry) bool {
	return !strings.HasPrefix(entry.Name(), ".") && !slices.Contains(hostingFiles, entry.Name())
}

func (f *folder) readManifest() error {
	text, err := f.root.ReadFile(f.manifestName())
	if errors.Is(err, fs.ErrNotExist) {
		entries, err := os.ReadDir(f.dir)
		if i := slices.IndexFunc(entries, isForeign); i >= 0 {
			return fmt.Errorf("%s is not a %s that reactions made: it holds %s; choose a new or empty folder", f.dir, f.kind, entries[i].Name())
		}
		return err
	}
	var m manifest
	if err == nil {
		err = json.Unmarshal(text, &m)
	}
	where := filepath.Join(f.dir, f.manifestName())
	if err != nil {
		return fmt.Errorf("%s is damaged (%w); choose a new folder, or empty this one", where, err)
	}
	if m.Version > manifestVersion {
		return fmt.Errorf("%s has version %d, and this program reads up to version %d; upgrade reactions", where, m.Version, manifestVersion)
	}
	f.owned = slices.Sorted(slices.Values(m.Files))
	f.listed = f.owned
	return nil
}

// commit ignores interruption: it is brief, and stopping would mix two sets.
func (f *folder) commit() (files int, err error) {
	slices.Sort(f.staged)
	for _, name := range f.staged {
		_, ours := slices.BinarySearch(f.owned, name)
		if info, err := f.root.Lstat(name); err == nil && (!ours || info.IsDir()) {
			return 0, fmt.Errorf("%s is in the way, and reactions did not make it; move it, or choose another folder", filepath.Join(f.dir, name))
		}
	}
	// Should the process die part-way, the next build knows both sets' files.
	if err := f.writeManifest(slices.Concat(f.owned, f.staged)); err != nil {
		return 0, err
	}
	for _, name := range f.staged {
		if err := f.root.MkdirAll(path.Dir(name), 0o755); err != nil {
			return 0, atomicfile.Explain(filepath.Join(f.dir, name), err)
		}
	}
	for _, name := range f.staged {
		if err := f.root.Rename(path.Join(stagingName, name), name); err != nil {
			return 0, atomicfile.Explain(filepath.Join(f.dir, name), err)
		}
	}
	all := slices.Sorted(slices.Values(slices.Concat(f.staged, f.unchanged)))
	for _, name := range f.owned {
		if _, kept := slices.BinarySearch(all, name); !kept && filepath.IsLocal(name) {
			if err := f.root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return 0, atomicfile.Explain(filepath.Join(f.dir, name), err)
			}
		}
	}
	return len(all), f.writeManifest(all)
}

func (f *folder) writeManifest(files []string) error {
	files = slices.Compact(slices.Sorted(slices.Values(files)))
	if len(files) > 0 && slices.Equal(files, f.listed) {
		return nil
	}
	f.listed = files
	text, err := json.MarshalIndent(manifest{manifestVersion, files}, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(context.Background(), filepath.Join(f.dir, f.manifestName()), 0o644, append(text, '\n'))
}

// close removes what is temporary. Whatever it cannot remove, the next build does.
func (f *folder) close() {
	if f.lock != nil {
		_ = f.root.RemoveAll(stagingName)
		_ = f.root.Remove(lockName) // while it is still locked, or it could be the next build's
		_ = f.lock.Close()
	}
	if f.root != nil {
		_ = f.root.Close()
	}
	if f.created {
		_ = os.Remove(f.dir) // succeeds only if the build failed and left it empty
	}
}
