package corpus

import "time"

// A Time is an instant in microseconds. As with [time.Time], the zero value is
// the start of year 1 and means "unknown". Later instants are greater.
type Time int64

const unixEpoch Time = 62135596800 * 1e6

// TimeOf converts t, dropping anything finer than a microsecond.
func TimeOf(t time.Time) Time { return UnixMicro(t.UnixMicro()) }

// UnixMicro returns the Time that is micros microseconds after 1970 began.
func UnixMicro(micros int64) Time { return unixEpoch + Time(micros) }

// UTC converts t to a [time.Time].
func (t Time) UTC() time.Time { return time.UnixMicro(int64(t - unixEpoch)).UTC() }

// Add returns t moved by d.
func (t Time) Add(d time.Duration) Time { return t + Time(d.Microseconds()) }

// Since returns the seconds from earlier to t.
func (t Time) Since(earlier Time) float64 { return float64(t-earlier) / 1e6 }
