package classify

import (
	"slices"

	"github.com/reactions/reactions/corpus"
)

// Ignore names what is taken out of the corpus before any analysis.
type Ignore struct {
	Threads  []string // by id or URL
	Labels   []string // threads with any of them
	Accounts []string // their reactions, their messages and the threads they opened
}

// Unmatched returns the threads and accounts that name nothing in c, and so may
// be misspelt. A label is often listed before any thread has it.
func (i Ignore) Unmatched(c *corpus.Corpus) []string {
	threads, accounts := newNameSet(i.Threads), newNameSet(i.Accounts)
	for _, room := range c.Rooms {
		for _, t := range room.Threads {
			threads.remove(t.ID, t.URL)
			for j := 0; j < len(t.Messages) && len(accounts) > 0; j++ {
				m := &t.Messages[j]
				accounts.remove(m.User.String(), m.UserName)
				for _, r := range m.Reactions {
					accounts.remove(r.User.String())
				}
			}
		}
	}
	return slices.Concat(threads.among(i.Threads), accounts.among(i.Accounts))
}
