package corpus

import (
	"strings"
	"sync"
	"sync/atomic"
)

// A Name is an interned string: an account or an emoji. Equal names compare
// equal with ==. The zero Name is the empty string.
//
// A Name is a number and not a pointer, so that the garbage collector never has
// to look inside a list of reactions. Its text lasts as long as the process.
type Name struct{ code uint32 } // twice the text's place in the list, plus 1 for a bot

var names struct {
	sync.Mutex
	byText map[string]Name
	texts  atomic.Pointer[[]string] // only ever appended to, so it is read without the lock
}

// NameOf returns the Name for s.
func NameOf(s string) Name {
	if s == "" {
		return Name{}
	}
	names.Lock()
	defer names.Unlock()
	name, ok := names.byText[s]
	if ok {
		return name
	}
	if names.byText == nil {
		names.byText = map[string]Name{}
		names.texts.Store(&[]string{""})
	}
	texts := append(*names.texts.Load(), strings.Clone(s))
	if name.code = 2 * uint32(len(texts)-1); strings.HasSuffix(s, "[bot]") {
		name.code++
	}
	names.byText[texts[len(texts)-1]] = name
	names.texts.Store(&texts)
	return name
}

// String returns the text of the name.
func (n Name) String() string {
	if n.code == 0 {
		return ""
	}
	return (*names.texts.Load())[n.code/2]
}

func (n Name) hasBotSuffix() bool { return n.code%2 == 1 }
