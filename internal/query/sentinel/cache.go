package sentinel

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/reactions/reactions/internal/base/atomicfile"
)

const (
	cacheFormat  = "reactions-sentinel"
	cacheVersion = 1
)

// A Cache holds a model's labels, and no message. Its file is a header and then
// a line of JSON for each reply. It only grows, so a torn line loses one reply.
type Cache struct {
	path    string
	started bool               // the file has its header
	labels  map[string]*Labels // by key; nil for a reply that did not fit the schema
	misfits map[string]int     // how many such replies each key has had
}

type cacheHeader struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type cacheLine struct {
	Key        string  `json:"key"`
	LabelledBy string  `json:"labelled_by_model"`
	Labels     *Labels `json:"labels"`
}

// ReadCache reads the file at path, which need not exist yet.
func ReadCache(path string) (*Cache, error) {
	c := &Cache{path: path, labels: map[string]*Labels{}, misfits: map[string]int{}}
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && len(text) == 0) {
		return c, nil
	} else if err != nil {
		return nil, err
	}
	first, rest, _ := bytes.Cut(text, []byte("\n"))
	var header cacheHeader
	if json.Unmarshal(first, &header) != nil || header.Format != cacheFormat {
		return nil, fmt.Errorf("%s is not a cache of the sentinel; name one that it made, or a new file", path)
	} else if header.Version > cacheVersion {
		return nil, fmt.Errorf("%s is a cache of version %d, and this program reads up to version %d; upgrade reactions",
			path, header.Version, cacheVersion)
	}
	c.started = true
	for text := range bytes.Lines(rest) {
		var line cacheLine
		if json.Unmarshal(text, &line) == nil {
			c.note(line)
		}
	}
	return c, nil
}

// openForAdding comes before any request, so that no reply is paid for and then lost.
func (c *Cache) openForAdding() (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(c.path), 0o700); err != nil {
		return nil, atomicfile.Explain(c.path, err)
	}
	f, err := os.OpenFile(c.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return nil, atomicfile.Explain(c.path, err)
	}
	if c.started {
		_, err = f.WriteString("\n") // ends a torn line
	} else {
		err = json.NewEncoder(f).Encode(cacheHeader{cacheFormat, cacheVersion})
	}
	if err != nil {
		_ = f.Close()
		return nil, atomicfile.Explain(c.path, err)
	}
	c.started = true
	return f, nil
}

func (c *Cache) note(line cacheLine) {
	if c.labels[line.Key] = line.Labels; line.Labels == nil {
		c.misfits[line.Key]++
	}
}

func (c *Cache) add(f *os.File, line cacheLine) error {
	c.note(line)
	if err := json.NewEncoder(f).Encode(line); err != nil {
		return atomicfile.Explain(c.path, err)
	}
	return nil
}
