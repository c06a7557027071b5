package feedback

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/source/capture/store"
)

const (
	maxBody = 16 << 10 // holds a reply of maxReply characters, percent-encoded
	// Requests a minute.
	perReader  = 60
	perNetwork = 600
	inAll      = 120_000

	originWarnings = 10 // an hour

	heartbeat   = 30 * time.Second
	expireEvery = time.Hour
)

// Options describe a collector.
type Options struct {
	Origins   []string // of the site, as a browser writes them
	Retention time.Duration
	Now       func() time.Time
	Warn      func(error) // is told of failures, which readers see no details of

	// The rest are for the weekly e-mail.
	Address string   // where readers reach the collector, with no slash at the end
	Title   string   // of the site
	Domains []string // if any, only addresses there can subscribe
	// Confirm sends a reader the link that confirms their address. If it is nil, nobody can subscribe.
	Confirm func(ctx context.Context, address, link string) error
}

// A Collector stores what readers send.
type Collector struct {
	Options
	db        *DB
	lead      time.Duration // of the ledger over a clock that was set back
	writes    chan write
	stopped   chan struct{}
	perMinute limiter
	perHour   limiter
}

// A write is changes that someone is waiting for.
type write struct {
	changes []store.Change
	done    chan error
}

// Start takes the database at path, which it makes if need be. Call [Collector.Serve] next.
func Start(ctx context.Context, path string, opts Options) (*Collector, error) {
	db, err := create(ctx, path)
	if err != nil {
		return nil, err
	}
	c := &Collector{
		Options: opts, db: db, writes: make(chan write), stopped: make(chan struct{}),
		perMinute: limiter{period: time.Minute}, perHour: limiter{period: time.Hour},
	}
	if err := c.enterStart(ctx); err != nil {
		_ = db.Close()
		return nil, err
	}
	return c, nil
}

// enterStart makes the time for which no collector ran a gap in the room.
func (c *Collector) enterStart(ctx context.Context) error {
	clock := store.TimeOf(c.Now())
	now, err := c.db.store.Start(ctx, clock, 4*heartbeat)
	if err != nil {
		return err
	}
	c.lead = now.Sub(clock)
	if err := c.db.store.Apply(ctx, store.Record{{ID: room, Name: "Readers"}}, store.Resume{At: now}); err != nil {
		return err
	}
	return c.db.expire(ctx, now, c.Retention)
}

func (c *Collector) now() store.Time { return store.TimeOf(c.Now()).Add(c.lead) }

// Serve runs until ctx ends, and then finishes the requests that it has. It closes the listener and the database.
func (c *Collector) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: c.handler(), ReadTimeout: 10 * time.Second, WriteTimeout: time.Minute, IdleTimeout: time.Minute, MaxHeaderBytes: maxBody,
		ErrorLog: log.New(io.Discard, "", 0), // its lines name the client's address
	}
	writing, stopWriting := context.WithCancel(context.WithoutCancel(ctx))
	go c.keepWriting(writing)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	var err error
	select {
	case <-ctx.Done():
	case err = <-failed:
	}
	patience, cancel := context.WithTimeout(writing, 2*time.Second)
	defer cancel()
	if server.Shutdown(patience) != nil {
		_ = server.Close()
	}
	stopWriting()
	<-c.stopped
	return errors.Join(err, c.db.store.Apply(ctx, c.advance(), store.Lose{Reason: store.CleanShutdown}), c.db.Close())
}

func (c *Collector) advance() store.Change { return store.Advance{To: c.now(), ClockLead: c.lead} }

func (c *Collector) keepWriting(ctx context.Context) {
	defer close(c.stopped)
	beats := time.Tick(heartbeat)
	expiries := time.Tick(expireEvery)
	for {
		var err error
		select {
		case <-ctx.Done():
			return
		case first := <-c.writes:
			err = c.commit(ctx, first)
		case <-beats:
			err = c.db.store.Apply(ctx, c.advance())
		case <-expiries:
			err = c.db.expire(ctx, c.now(), c.Retention)
		}
		if err != nil {
			c.warn(err)
		}
	}
}

// commit stores a write with all that are waiting behind it, so that they share one flush of the disk.
func (c *Collector) commit(ctx context.Context, first write) error {
	batch := []write{first}
	changes := first.changes
	for waiting := true; waiting; {
		select {
		case next := <-c.writes:
			batch = append(batch, next)
			changes = append(changes, next.changes...)
		default:
			waiting = false
		}
	}
	err := c.db.store.Apply(ctx, append(changes, c.advance())...)
	for _, w := range batch {
		w.done <- err
	}
	return err
}

// save returns once the changes are on the disk.
func (c *Collector) save(changes ...store.Change) error {
	w := write{changes, make(chan error, 1)}
	select {
	case c.writes <- w:
		return <-w.done
	case <-c.stopped:
		return http.ErrServerClosed
	}
}

// warn reports each failure once a minute, however many requests meet it.
func (c *Collector) warn(err error) {
	if c.perMinute.allow(c.Now(), quota{"warning " + err.Error(), 1}) {
		c.Warn(err)
	}
}

// warnOfOrigin tells the owner of what is most likely a wrong setting. Anyone can claim an origin, so an hour has few warnings.
func (c *Collector) warnOfOrigin(origin string) {
	if origin != "" && c.perHour.allow(c.Now(), quota{"origin " + origin, 1}, quota{"origins", originWarnings}) {
		c.Warn(fmt.Errorf("refused feedback from a page at %.100q, since the site is at %s; "+
			"if that page is yours, correct base_url in the settings, or give --origin", origin, words.List(c.Origins)))
	}
}

func (c *Collector) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /signals", c.receive)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		c.show(w, http.StatusOK, page{Heading: "Reader feedback", Text: "This address collects the feedback of a site's readers."})
	})
	c.routeEmail(mux)
	return http.MaxBytesHandler(mux, maxBody)
}

// receive acknowledges a signal only once it is stored.
func (c *Collector) receive(w http.ResponseWriter, r *http.Request) {
	origin := r.Header.Get("Origin")
	w.Header().Set("Vary", "Origin")
	if !slices.Contains(c.Origins, origin) {
		c.warnOfOrigin(origin)
		http.Error(w, "only the site's own pages can send feedback", http.StatusForbidden)
		return
	}
	w.Header().Set("Access-Control-Allow-Origin", origin)
	if r.Header.Get("Sec-GPC") == "1" {
		http.Error(w, "nothing is stored under Global Privacy Control", http.StatusForbidden)
		return
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, "the body is too large, or was cut short", http.StatusRequestEntityTooLarge)
		return
	}
	s, err := parseSignal(body, origin)
	switch {
	case err != nil:
		http.Error(w, err.Error(), http.StatusBadRequest)
	case !c.perMinute.allow(c.Now(), quota{s.Reader, perReader}, quota{network(r), perNetwork}, quota{"all", inAll}):
		w.Header().Set("Retry-After", "60")
		http.Error(w, "too many requests", http.StatusTooManyRequests)
	case c.save(s.changes(c.now())...) != nil:
		http.Error(w, "it could not be stored", http.StatusServiceUnavailable)
	default:
		w.WriteHeader(http.StatusNoContent)
	}
}
