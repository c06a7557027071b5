package main

import (
	"context"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/corpus/merge"
	"github.com/reactions/reactions/fetch/chat"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/source/capture/store"
)

const defaultCorpus = "corpus.json"

// loadCorpus reads and combines corpora, and reports once what was repaired.
func (a *app) loadCorpus(ctx context.Context, paths []string) (*corpus.Corpus, error) {
	setHeapGrowth(readingHeapGrowth)
	defer endReading()
	var corpora []*corpus.Corpus
	for _, path := range paths {
		c, err := readCorpus(ctx, path)
		if err != nil {
			return nil, err
		}
		corpora = append(corpora, c)
	}
	c, err := merge.Union(corpora...)
	if err != nil {
		return nil, err
	}
	a.warnRepairs(c.Repairs)
	return c, nil
}

// readCorpus reads a corpus file or a capture database, whatever its name.
func readCorpus(ctx context.Context, path string) (*corpus.Corpus, error) {
	if store.IsDatabase(path) {
		return chat.ReadCapture(ctx, path)
	}
	return file.Read(ctx, path)
}

func (a *app) warnRepairs(repairs corpus.Repairs) {
	for _, r := range repairs {
		where := ""
		if r.First != "" {
			where = " (first at " + words.Line(r.First, 200) + ")"
		}
		a.warnf("%s: %s%s", r.What, words.Number(r.Count), where)
	}
}
