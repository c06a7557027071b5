package site

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/reactions/reactions/internal/base/textfile"
	"github.com/reactions/reactions/internal/web/markdown"
	"github.com/reactions/reactions/render"
)

const (
	maxOwnFiles  = 500
	maxPageBytes = 1 << 20
	maxImageSize = 20 << 20
)

// SVG is not here, because it can hold scripts.
var imageTypes = []string{".png", ".jpg", ".jpeg", ".gif", ".webp"}

// readOwnPages returns the Markdown files and images in a folder and below it.
func readOwnPages(dir string) (pages []render.OwnPage, err error) {
	if dir == "" {
		return nil, nil
	}
	folder := os.DirFS(dir)
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := err == nil && name != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		kind := strings.ToLower(path.Ext(name))
		// A symbolic link could publish a file from anywhere.
		if err != nil || hidden || !entry.Type().IsRegular() || (kind != ".md" && !slices.Contains(imageTypes, kind)) {
			return err
		}
		if len(pages) == maxOwnFiles {
			return fmt.Errorf("it has over %d pages and images", maxOwnFiles)
		}
		content, err := readOwnFile(folder, name, kind == ".md")
		pages = append(pages, render.OwnPage{Name: name, Content: content})
		return err
	})
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == "." {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("reading the pages in %s: %w; check `pages` in the settings", dir, err)
	}
	return pages, nil
}

func readOwnFile(folder fs.FS, name string, isText bool) ([]byte, error) {
	f, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if isText {
		text, err := textfile.ReadAll(f, maxPageBytes)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return text, nil
	}
	image, err := io.ReadAll(io.LimitReader(f, maxImageSize+1))
	if len(image) > maxImageSize {
		return nil, fmt.Errorf("%s is over %d MB", name, maxImageSize>>20)
	}
	return image, err
}

// warnOfDeadLinks tells of each link or image in the user's pages that leads to nothing among the published paths.
func warnOfDeadLinks(dir string, pages []render.OwnPage, published *sync.Map, notify func(string)) {
	for _, page := range pages {
		if !strings.EqualFold(path.Ext(page.Name), ".md") {
			continue
		}
		for _, file := range markdown.Files(string(page.Content)) {
			name := file.Path
			beside := path.Join(path.Dir(page.Name), name)
			isOwn := slices.ContainsFunc(pages, func(p render.OwnPage) bool { return p.Name == beside })
			onSite := name
			if path.Ext(name) == ".html" {
				onSite = path.Base(name)
			}
			if _, isOurs := published.Load(onSite); path.IsAbs(name) || (!isOwn && !isOurs) {
				notify(fmt.Sprintf("warning: %s:%d: %q is not on the site; give a relative path to a page or an image (%s) "+
					"in the folder of pages, or a web address", filepath.Join(dir, page.Name), file.Line, name, strings.Join(imageTypes, " ")))
			}
		}
	}
}
