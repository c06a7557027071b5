package store

// A Retraction forgets that someone ever gave a message one emoji. A [Remove] would instead record that they took it back.
type Retraction struct {
	Message     Ref
	User, Emoji string
}

func (r Retraction) apply(t *tx) {
	t.exec(`DELETE FROM acts WHERE room = ? AND message = ? AND user = ? AND emoji = ?`, r.Message.Room, r.Message.ID, r.User, r.Emoji)
}
