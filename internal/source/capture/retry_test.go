package capture

import (
	"errors"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"
)

func TestWaitsRunFromASecondToAMinute(t *testing.T) {
	waits := newWaits(time.Second)
	distinct := map[time.Duration]bool{}
	for attempt := range 100 {
		wait := waits.after(errors.New("down"))
		if wait < time.Second || wait > time.Minute+time.Microsecond ||
			attempt == 0 && wait > 2*time.Second || attempt > 6 && wait < 39*time.Second {
			t.Errorf("wait %d is %v", attempt, wait)
		}
		distinct[wait] = true
	}
	if len(distinct) < 50 {
		t.Errorf("only %d distinct waits", len(distinct))
	}
	if wait := waits.after(WaitError(time.Hour)); wait != time.Hour {
		t.Errorf("asked to wait an hour, it waits %v", wait)
	}
}

func TestARateLimitThatNeverLiftsEndsAReading(t *testing.T) {
	for asked, want := range map[time.Duration]time.Duration{time.Minute: 3 * time.Minute, 24 * time.Hour: 0} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			err := Options{Log: slog.New(slog.DiscardHandler)}.Retry(t.Context(), func() error { return WaitError(asked) })
			if !errors.Is(err, WaitError(asked)) || time.Since(began) != want {
				t.Errorf("asked to wait %v: %v after %v", asked, err, time.Since(began))
			}
		})
	}
}
