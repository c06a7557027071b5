package importer

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reactions/reactions/internal/base/textfile"
)

// Limits on an archive. Chat exports shrink some 15 times; a bomb, 1,000 times.
const (
	maxZipEntries    = 2_000_000
	maxZipExpansion  = 250
	freeZipExpansion = 64 << 20
)

// An entry is a file in a folder or an archive, or one named alone.
type entry struct {
	name   string // for messages
	path   string // within the folder or archive, with forward slashes
	zipped bool
	open   func() (io.ReadCloser, error)
}

func diskEntry(name, within string) entry {
	return entry{name: name, path: within, open: func() (io.ReadCloser, error) { return os.Open(name) }}
}

func (j *job) readPath(name string) error {
	info, err := os.Stat(name)
	if err != nil {
		return openFailure(name, err)
	}
	if !info.IsDir() {
		return j.readEntry(diskEntry(name, ""))
	}
	var entries []entry
	folder := os.DirFS(name)
	err = fs.WalkDir(folder, ".", func(within string, d fs.DirEntry, err error) error {
		full := filepath.Join(name, filepath.FromSlash(within))
		switch {
		case err != nil:
			return openFailure(full, err)
		case isClutter(within) && d.IsDir():
			return fs.SkipDir
		}
		if info, err := os.Stat(full); err == nil && info.Mode().IsRegular() && !isClutter(within) {
			entries = append(entries, diskEntry(full, within))
		}
		return j.ctx.Err()
	})
	if err != nil {
		return err
	}
	return j.readEntries(name, entries)
}

// isClutter reports whether a path is one that a system adds unasked.
func isClutter(within string) bool {
	return slices.ContainsFunc(strings.Split(within, "/"), func(part string) bool {
		return part == "__MACOSX" || strings.HasPrefix(part, ".") && part != "." && part != ".."
	})
}

func (j *job) readZip(name string, f *os.File) error {
	info, err := f.Stat()
	if err != nil {
		return openFailure(name, err)
	}
	archive, err := zip.NewReader(f, info.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is unpacked to disk
		return fmt.Errorf("%s: the archive is cut off or damaged, or is not a file on disk (%w); download it again", name, err)
	}
	if len(archive.File) > maxZipEntries {
		return fmt.Errorf("%s: the archive holds over %d million files; if it is real data, unpack it first", name, maxZipEntries/1_000_000)
	}
	// The zip reader holds each file to the size that it declares.
	allowance := uint64(freeZipExpansion + maxZipExpansion*info.Size())
	var entries []entry
	for _, file := range archive.File {
		within := strings.ReplaceAll(file.Name, `\`, "/")
		switch {
		case file.UncompressedSize64 > allowance:
			return fmt.Errorf("%s: %w", name, textfile.ErrExpansion)
		case file.Flags&1 != 0:
			return fmt.Errorf("%s: the archive has a password; unpack it first", name)
		case within == "xl/workbook.xml", within == "META-INF/manifest.xml":
			return unrecognisedError{fmt.Errorf("%s: this is a workbook; save the sheet as CSV UTF-8 and import that", name)}
		case !strings.HasSuffix(within, "/") && !isClutter(within):
			entries = append(entries, entry{name: name + "/" + within, path: path.Clean(within), zipped: true, open: file.Open})
		}
		allowance -= file.UncompressedSize64
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.path, b.path) })
	return j.readEntries(name, entries)
}

var exportExtensions = []string{".json", ".jsonl", ".ndjson", ".csv", ".tsv"}

// readEntries reads all that it recognises in a folder or an archive.
func (j *job) readEntries(name string, entries []entry) error {
	before := j.report.files
	entries, err := j.readSlackExports(entries)
	if err != nil {
		return err
	}
	var first, gitHub error
	quiet := false
	for _, e := range entries {
		if err := j.readEntry(e); isUnrecognised(err) {
			switch {
			case isBesideQuietRun(e, entries):
				quiet = true
				continue
			case errors.As(err, new(gitHubError)):
				gitHub = err
				j.skip("files from GitHub, which `reactions fetch` reads itself", place{file: e.name})
			case errors.As(err, new(encodingError)) && slices.Contains(exportExtensions, strings.ToLower(path.Ext(e.path))):
				return err // it may be part of the export, which must not be imported without it
			default:
				j.skip("files in no known format", place{file: e.name})
			}
			first = cmp.Or(first, err)
		} else if err != nil {
			return err
		}
	}
	switch {
	case j.report.files > before, quiet:
		return nil
	case gitHub != nil:
		return gitHub
	case len(entries) == 1:
		return first
	}
	return unrecognised(name, "it holds no file in a known format")
}

func (j *job) readEntry(e entry) error {
	f, err := e.open()
	if err != nil {
		return openFailure(e.name, err)
	}
	defer f.Close()
	raw := bufio.NewReaderSize(f, 16)
	magic, _ := raw.Peek(4)
	isZip := string(magic) == "PK\x03\x04" || string(magic) == "PK\x05\x06"
	if e.zipped && (isZip || bytes.HasPrefix(magic, []byte("\x1f\x8b"))) {
		// Their expansions would multiply.
		return unrecognisedError{fmt.Errorf("%s: this is an archive inside an archive; unpack the outer one first", e.name)}
	}
	if onDisk, ok := f.(*os.File); ok && isZip {
		return j.readZip(e.name, onDisk)
	}
	return j.readStream(raw, e.name)
}

func openFailure(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w; check the path and its permissions", name, err)
}
