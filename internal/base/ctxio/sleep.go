package ctxio

import (
	"context"
	"time"
)

// Sleep waits for d, or fails as soon as ctx ends.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}

// Slept is [Sleep] for a loop's condition.
func Slept(ctx context.Context, d time.Duration) bool { return Sleep(ctx, d) == nil }
