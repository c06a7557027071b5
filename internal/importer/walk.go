package importer

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reactions/reactions/internal/textfile"
)

// Limits on an archive. Chat exports shrink some 15 times; a bomb, 1,000 times.
const (
	maxZipEntries    = 2_000_000
	maxZipExpansion  = 250
	freeZipExpansion = 64 << 20
)

// headSize is how much of a file's start is examined to tell what it is.
const headSize = 1 << 20

// buffers are reused, since a Slack export has a small file for every day.
type buffers struct {
	text         *bufio.Reader
	outer, inner *parser
}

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

// readEntries reads all that it recognises in a folder or an archive.
func (j *job) readEntries(name string, entries []entry) error {
	before := j.report.files
	entries, err := j.readSlackExports(entries)
	if err != nil {
		return err
	}
	var first error
	for _, e := range entries {
		if err := j.readEntry(e); isUnrecognised(err) {
			first = cmp.Or(first, err)
			j.skip("files in no known format", place{file: e.name})
		} else if err != nil {
			return err
		}
	}
	switch {
	case j.report.files > before:
		return nil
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

// readStream reads one file that is an export by itself.
func (j *job) readStream(raw io.Reader, name string) error {
	return j.withText(raw, name, func(text *bufio.Reader) error {
		head, err := text.Peek(headSize)
		if err != nil && !errors.Is(err, io.EOF) {
			return readFailure(place{file: name}, err)
		}
		format := tableFormat
		switch head = bytes.TrimSpace(head); {
		case len(head) == 0:
			return unrecognised(name, "the file is empty")
		case head[0] == '<':
			return unrecognised(name, "this is HTML or XML; choose JSON when you export")
		case bytes.HasPrefix(head, []byte("```")) && bytes.Contains(head[:min(len(head), 20)], []byte("json")):
			return unrecognised(name, "it starts with a Markdown code fence; remove the lines with ```")
		case head[0] == '{' || head[0] == '[':
			format, err = j.readRecords(text, name)
		default:
			err = j.readDelimited(text, name)
		}
		if err == nil {
			j.closeExport(format, 1)
		}
		return err
	})
}

func (j *job) readRecords(text *bufio.Reader, name string) (format string, err error) {
	r := &recogniser{job: j}
	err = j.readJSON(text, name, r)
	switch {
	case r.reader != nil || isUnrecognised(err) || j.ctx.Err() != nil:
		return r.format, err
	case err != nil:
		return "", unrecognisedError{err}
	case r.empty:
		return "", nil
	}
	return "", unrecognised(name, "this JSON is in no known format")
}

// withText calls read with the file as UTF-8.
func (j *job) withText(raw io.Reader, name string, read func(*bufio.Reader) error) error {
	decoded, err := textfile.NewReader(interruptible{j.ctx, raw})
	if err != nil {
		return readFailure(place{file: name}, err)
	}
	if j.buffers.text == nil {
		j.buffers.text = bufio.NewReaderSize(nil, headSize)
	}
	j.buffers.text.Reset(&stickyReader{r: decoded})
	if err := read(j.buffers.text); err != nil {
		return err
	}
	if decoded.LegacyBytes() > 0 {
		j.warn("files that are not UTF-8, read as Windows-1252", place{file: name})
	}
	return nil
}

type interruptible struct {
	ctx context.Context
	r   io.Reader
}

func (i interruptible) Read(p []byte) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.r.Read(p)
}

// A stickyReader repeats its first error, which a peek would otherwise use up.
type stickyReader struct {
	r   io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}

func openFailure(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w; check the path and its permissions", name, err)
}

func readFailure(at place, err error) error {
	switch {
	case errors.Is(err, textfile.ErrExpansion):
		return at.errorf("%w", err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return at.errorf("the file is cut off; copy or export it again")
	}
	return at.errorf("%w; copy or export the file again", err)
}
