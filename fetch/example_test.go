package fetch_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/reactions/reactions/fetch"
)

// This rebuilds a corpus from the cache of an earlier fetch. Without Offline it
// would ask GitHub, with the token in GH_TOKEN.
func ExampleRun() {
	dir, err := os.MkdirTemp("", "fetch")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, os.DirFS("testdata/cache-v1")); err != nil {
		fmt.Println(err)
		return
	}

	result, err := fetch.Run(context.Background(), fetch.Options{
		Repos:   []string{"acme/widget"},
		Out:     filepath.Join(dir, "corpus.json"),
		Cache:   dir,
		Offline: true,
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, repo := range result.Repos {
		fmt.Println(repo.Repo, "has", repo.Reactions.Total, "reactions in", repo.Threads.Total, "threads")
	}
	fmt.Println("complete:", len(result.Problems) == 0)
	// Output:
	// acme/widget has 12 reactions in 3 threads
	// complete: true
}

func ExampleErrOptions() {
	_, err := fetch.Run(context.Background(), fetch.Options{Out: "corpus.json", Repos: []string{"not a name"}})
	fmt.Println(errors.Is(err, fetch.ErrOptions))
	// Output: true
}
