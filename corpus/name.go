package corpus

import (
	"hash/maphash"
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

var (
	nameSeed = maphash.MakeSeed()
	names    struct {
		sync.Mutex // held to add a name
		count      int
		table      atomic.Pointer[nameTable]
	}
)

// A nameTable is read without a lock, since every core looks up a name for each reaction
// that it decodes. A slot is written once, after its text, and a full table is replaced.
type nameTable struct {
	slots []atomic.Uint64 // a text's hash above its code, or 0; at most half are used
	texts []string
}

// NameOf returns the Name for s.
func NameOf(s string) Name {
	if s == "" {
		return Name{}
	}
	hash := uint32(maphash.String(nameSeed, s))
	if name, known := names.table.Load().find(s, hash); known {
		return name
	}
	return addName(s, hash)
}

func addName(s string, hash uint32) Name {
	names.Lock()
	defer names.Unlock()
	table := names.table.Load()
	name, known := table.find(s, hash)
	if known {
		return name
	}
	if names.count++; table == nil || names.count == len(table.texts) {
		table = table.doubled()
		names.table.Store(table)
	}
	table.texts[names.count] = strings.Clone(s)
	if name.code = 2 * uint32(names.count); strings.HasSuffix(s, "[bot]") {
		name.code++
	}
	table.put(uint64(hash)<<32 | uint64(name.code))
	return name
}

func (t *nameTable) find(s string, hash uint32) (Name, bool) {
	for i := hash; t != nil; i++ {
		slot := t.slots[i&uint32(len(t.slots)-1)].Load()
		if slot == 0 {
			break
		}
		if code := uint32(slot); uint32(slot>>32) == hash && t.texts[code/2] == s {
			return Name{code}, true
		}
	}
	return Name{}, false
}

func (t *nameTable) put(slot uint64) {
	i := slot >> 32
	for !t.slots[i&uint64(len(t.slots)-1)].CompareAndSwap(0, slot) {
		i++
	}
}

func (t *nameTable) doubled() *nameTable {
	if t == nil {
		return &nameTable{make([]atomic.Uint64, 2048), make([]string, 1024)}
	}
	larger := &nameTable{make([]atomic.Uint64, 2*len(t.slots)), make([]string, 2*len(t.texts))}
	copy(larger.texts, t.texts)
	for i := range t.slots {
		if slot := t.slots[i].Load(); slot != 0 {
			larger.put(slot)
		}
	}
	return larger
}

// String returns the text of the name.
func (n Name) String() string {
	if n.code == 0 {
		return ""
	}
	return names.table.Load().texts[n.code/2]
}

// Key returns a number that no other name has, for use in tables. It differs from run to run.
func (n Name) Key() uint32 { return n.code }

func (n Name) hasBotSuffix() bool { return n.code%2 == 1 }
