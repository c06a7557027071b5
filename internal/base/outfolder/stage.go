package outfolder

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/reactions/reactions/internal/base/atomicfile"
)

// A Stage takes the files, whose names have slashes. Several goroutines may use it at once.
type Stage struct{ folder *folder }

// Stream stages a file that is written piece by piece. One that the folder already holds
// is left untouched, so that a deploy which goes by times sends only what changed.
func (s Stage) Stream(name string, write func(io.Writer) error) error {
	f := s.folder
	file := &stagedFile{root: f.root, path: path.Join(stagingName, name)}
	if _, ours := slices.BinarySearch(f.owned, name); ours {
		if info, err := f.root.Lstat(name); err == nil && info.Mode().IsRegular() {
			file.held, _ = f.root.Open(name) // one that cannot be read is replaced
			file.heldSize = info.Size()
		}
	}
	writerErr := write(file)
	if err := file.close(); err != nil {
		return atomicfile.Explain(filepath.Join(f.dir, name), err)
	}
	if writerErr != nil {
		return writerErr // not this file's fault: it may be that of another, written alongside
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if file.out == nil {
		f.unchanged = append(f.unchanged, name)
	} else {
		f.staged = append(f.staged, name)
	}
	return nil
}

// A stagedFile compares what it is given with the earlier file of its name, and is created only once they differ.
type stagedFile struct {
	root           *os.Root
	path           string
	held, out      *os.File // either may be nil
	heldSize, same int64
	err            error // the first, so that a writer which drops it cannot leave half a file
}

func (s *stagedFile) Write(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.write(p)
	}
	return n, s.err
}

func (s *stagedFile) write(p []byte) (int, error) {
	if s.out == nil && s.continuesHeld(p) {
		s.same += int64(len(p))
		return len(p), nil
	}
	if err := s.create(); err != nil {
		return 0, err
	}
	return s.out.Write(p)
}

var pieces = sync.Pool{New: func() any { return new([32 << 10]byte) }}

func (s *stagedFile) continuesHeld(p []byte) bool {
	if s.held == nil {
		return false
	}
	held := pieces.Get().(*[32 << 10]byte)
	defer pieces.Put(held)
	for piece := range slices.Chunk(p, len(held)) {
		if _, err := io.ReadFull(s.held, held[:len(piece)]); err != nil || !bytes.Equal(piece, held[:len(piece)]) {
			return false
		}
	}
	return true
}

func (s *stagedFile) create() (err error) {
	if s.out != nil {
		return nil
	}
	if err := s.root.MkdirAll(path.Dir(s.path), 0o755); err != nil {
		return err
	}
	if s.out, err = s.root.OpenFile(s.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644); err != nil || s.same == 0 {
		return err
	}
	_, err = io.Copy(s.out, io.NewSectionReader(s.held, 0, s.same))
	return err
}

func (s *stagedFile) close() error {
	err := s.err
	if err == nil && (s.held == nil || s.same != s.heldSize) {
		err = s.create()
	}
	if s.held != nil {
		_ = s.held.Close() // it was only read
	}
	if s.out != nil {
		err = cmp.Or(err, s.out.Close())
	}
	return err
}
