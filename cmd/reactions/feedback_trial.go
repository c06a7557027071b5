package main

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"slices"

	"github.com/reactions/reactions/cmd/reactions/internal/config"
	"github.com/reactions/reactions/internal/web/feedback"
	"github.com/reactions/reactions/internal/web/feedback/widget"
)

// A trialCollector takes the feedback of a preview, so that none of it reaches
// the real collector. It starts when a site first needs it, and keeps nothing.
type trialCollector struct {
	app     *app
	site    net.Addr
	address string
	email   bool
	undo    []func()
}

// attach points a site's settings at the collector, and offers each channel to every browser, so that the owner can try it.
// It does nothing for a site with no feedback.
func (t *trialCollector) attach(ctx context.Context, pages *widget.Settings) error {
	if pages == nil {
		return nil
	}
	if t.address == "" {
		if err := t.start(ctx); err != nil {
			return err
		}
	}
	pages.AskEveryone()
	pages.Collector = t.address
	pages.Email = pages.Email && t.email
	return nil
}

func (t *trialCollector) start(ctx context.Context) error {
	settings, err := config.Load(t.app.configPath)
	if err != nil {
		return err
	}
	opts := t.app.collectorOptions(settings)
	_, port, _ := net.SplitHostPort(t.site.String())
	opts.Origins = []string{widget.Origin("http://127.0.0.1:" + port), widget.Origin("http://localhost:" + port)}
	if opts.Confirm, err = t.app.confirmer(settings); err != nil {
		t.app.warnf("nobody can subscribe in this preview: %v", err)
	}
	dir, err := os.MkdirTemp("", "reactions-feedback-")
	if err != nil {
		return err
	}
	t.undo = append(t.undo, func() { _ = os.RemoveAll(dir) })
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	opts.Address = "http://" + listener.Addr().String()
	path := filepath.Join(dir, defaultFeedbackDB)
	collector, err := feedback.Start(ctx, path, opts)
	if err != nil {
		_ = listener.Close()
		return err
	}
	running, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stopped := make(chan error)
	go func() { stopped <- collector.Serve(running, listener) }()
	t.undo = append(t.undo, func() {
		cancel()
		<-stopped
	})
	t.address = opts.Address
	t.email = opts.Confirm != nil
	t.app.notef("In this preview every browser gets each kind of question that is on. For the picker, press and hold a finding.")
	t.app.notef("Feedback goes to a trial collector at %s, and is deleted when this stops. To see it:\n  reactions feedback report --db %s",
		t.address, path)
	return nil
}

func (t *trialCollector) stop() {
	for _, undo := range slices.Backward(t.undo) {
		undo()
	}
}
