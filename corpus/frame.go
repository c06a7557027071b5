package corpus

// The ways in which a room's threads are chosen.
const (
	FrameRecent  = "recent"  // open, their duplicates, opened or closed within Days, and popular
	FrameTop     = "top"     // the most-reacted threads
	FrameAll     = "all"     // every thread
	FrameCapture = "capture" // what a live recorder saw
	FrameImport  = "import"  // what an export held
)

// A Frame records how a room's threads were chosen. Rooms with different
// frames are different samples, so comparing them needs care. The zero Frame
// means that the choice is unknown.
type Frame struct {
	Mode         string   // one of the Frame constants
	Days         int      // with FrameRecent, how far back it takes every thread; 0 if it took only the popular and the active
	Top          int      // with FrameTop, how many threads
	MinReactions int      // with FrameTop, the fewest reactions on the opening message
	Limit        int      // the cap on threads; 0 if none
	Limited      bool     // the cap left threads out
	Since        Time     // only threads active since then
	Labels       []string // only threads with these labels
	Owner        string   // the room was found among this owner's repositories
	Host         string   // the server, if it is not the source's public one
	Note         string   // free text for readers
}
