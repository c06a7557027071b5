package fetch

import (
	"context"
	"time"
)

// SetSleep replaces the pauses of a fetch. With nil they go by the real clock.
func (o *Options) SetSleep(sleep func(context.Context, time.Duration) error) { o.sleep = sleep }
