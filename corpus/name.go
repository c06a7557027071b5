package corpus

import "unique"

// A Name is an interned string: an account or an emoji. It takes one word, and
// equal names compare equal with ==. The zero Name is the empty string.
type Name struct{ handle unique.Handle[string] }

// NameOf returns the Name for s.
func NameOf(s string) Name {
	if s == "" {
		return Name{}
	}
	return Name{unique.Make(s)}
}

// String returns the text of the name.
func (n Name) String() string {
	if n == (Name{}) {
		return ""
	}
	return n.handle.Value()
}
