package api

import (
	"errors"
	"fmt"
	"time"

	"github.com/reactions/reactions/internal/base/words"
)

// The ways in which one request, or one field of it, can fail while others may
// still succeed. Any other error, but for a [LimitError], ends the fetch.
var (
	ErrNotFound  = errors.New("not found")
	ErrForbidden = errors.New("GitHub refused access")
	ErrRejected  = errors.New("GitHub rejected the query")
	// ErrServer is a fault that may pass, or may come from asking too much.
	ErrServer = errors.New("GitHub failed")
	// ErrTooManyParts is an [ErrServer] for a query that GitHub gave up on before running it.
	ErrTooManyParts = fmt.Errorf("%w to check the query in time", ErrServer)
	// ErrScope is an [ErrForbidden] of a whole query, which does not say which field was at fault.
	ErrScope = fmt.Errorf("%w to this token", ErrForbidden)
)

// A LimitError is a rate limit that would take too long to wait out.
type LimitError struct {
	Limit string
	Wait  time.Duration
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("GitHub's %s lifts in %s, which is more than --max-wait allows", e.Limit, words.Duration(e.Wait.Seconds()))
}
