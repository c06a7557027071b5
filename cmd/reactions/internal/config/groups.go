package config

import (
	"fmt"
	"strings"

	"github.com/reactions/reactions/internal/base/lists"
)

// A threadList is one [[same]] or [[apart]] table.
type threadList struct {
	Threads []string `toml:"threads"`
}

func threadsOf(tables []threadList) (threads [][]string) {
	if len(tables) == 0 {
		return nil
	}
	return lists.Map(tables, func(t threadList) []string { return t.Threads })
}

func (c *Config) validateGroups() error {
	joined := map[string]bool{}
	for _, group := range c.Same {
		if err := group.validate("[[same]]"); err != nil {
			return err
		}
		// A thread may lead many lists, so that suggested lines can be pasted as they come.
		for _, thread := range group.Threads[1:] {
			if joined[strings.ToLower(thread)] || strings.EqualFold(thread, group.Threads[0]) {
				return fmt.Errorf("[[same]] hands on the votes of %.80q twice; put all the threads of one need in one list", thread)
			}
			joined[strings.ToLower(thread)] = true
		}
	}
	for _, group := range c.Apart {
		if err := group.validate("[[apart]]"); err != nil {
			return err
		}
	}
	return nil
}

func (l threadList) validate(table string) error {
	if len(l.Threads) < 2 {
		return fmt.Errorf(`%s needs at least two threads; write threads = ["owner/repo#1", "owner/repo#2"]`, table)
	}
	return checkThreadIDs(table, l.Threads)
}

func checkThreadIDs(table string, threads []string) error {
	for _, thread := range threads {
		if strings.Trim(thread, "#0123456789") == "" && len(thread) < 8 {
			return fmt.Errorf(`%s threads has %q; write the whole id, like "owner/repo#12"`, table, thread)
		}
	}
	return nil
}
