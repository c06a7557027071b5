package publish

import (
	"strconv"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

// Reactor returns what to call someone who reacted. Whatever writes a reactor's name asks here.
func (r *Report) Reactor(account corpus.Name) string {
	if r.Names {
		return account.String()
	}
	return Pseudonyms(r.Findings)(account)
}

// Pseudonyms numbers those who reacted, in order of appearance. Nothing of the login
// goes into the number, so hashing known logins cannot undo it.
func Pseudonyms(f *classify.Findings) func(corpus.Name) string {
	given := pseudonyms.Of(f)
	return func(account corpus.Name) string { return given[account] }
}

var pseudonyms = classify.Derive(func(f *classify.Findings) map[corpus.Name]string {
	given := map[corpus.Name]string{corpus.Ghost: corpus.Ghost.String()}
	for _, room := range f.Rooms {
		for p := range room.Places {
			for _, r := range p.Message.Reactions {
				if given[r.User] == "" {
					given[r.User] = "reactor " + strconv.Itoa(len(given))
				}
			}
		}
	}
	return given
})
