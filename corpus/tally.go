package corpus

// A Tally counts reactions by what is known of them.
type Tally struct {
	Timed   int // standing, with a time
	Untimed int // standing, without one, or known only as a count
	Removed int
}

// Tally counts the message's reactions.
func (m *Message) Tally() Tally {
	var t Tally
	for i := range m.Reactions {
		switch r := &m.Reactions[i]; {
		case !r.Standing():
			t.Removed++
		case r.Timed():
			t.Timed++
		default:
			t.Untimed++
		}
	}
	for _, c := range m.Unattributed {
		t.Untimed += c.N
	}
	return t
}
