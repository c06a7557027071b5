package capture

import (
	"time"

	"github.com/reactions/reactions/internal/base/httpretry"
)

const (
	requestTimeout = 30 * time.Second
	// longestWait is the most that a request is held back for rate limits, before it counts as failed.
	longestWait = 15 * time.Minute
)

// HTTPPolicy is for a service's API. It waits out rate limits, and leaves outages to
// the caller, which must enter them in the ledger.
func HTTPPolicy() httpretry.Policy {
	return httpretry.Policy{Scope: httpretry.RateLimits, Retries: 8, FirstWait: time.Second, MaxWait: longestWait, Timeout: requestTimeout}
}
