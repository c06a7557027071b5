package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/reactions/reactions/fetch"
	"github.com/reactions/reactions/internal/base/words"
)

// How often a log gets a line, while reading and while waiting.
const (
	readingLineEvery = 15 * time.Second
	waitingLineEvery = 5 * time.Minute
)

// A fetchDisplay shows progress: as one changing line on a terminal, and as
// occasional plain lines anywhere else.
type fetchDisplay struct {
	app      *app
	terminal bool
	begun    bool
	bar      *progressbar.ProgressBar
	last     fetch.Progress
	lastLine time.Time
}

func newFetchDisplay(a *app) *fetchDisplay {
	stderr, isFile := a.stderr.(*os.File)
	terminal := isFile && term.IsTerminal(int(stderr.Fd())) && a.getenv("CI") == "" && a.getenv("TERM") != "dumb"
	return &fetchDisplay{app: a, terminal: terminal}
}

func (d *fetchDisplay) note(text string) {
	d.clear()
	d.app.notef("%s", text)
}

func (d *fetchDisplay) show(p fetch.Progress) {
	d.begun = true
	switch {
	case p.Limit != "" && p.Wait == 0:
		d.clear()
	case d.terminal:
		d.draw(p)
	default:
		d.log(p)
	}
	d.last = p
}

func (d *fetchDisplay) draw(p fetch.Progress) {
	if p.Total == 0 {
		d.clear()
		fmt.Fprint(d.app.stderr, describeProgress(p))
		d.lastLine = d.app.now()
		return
	}
	if d.bar == nil || p.Repo != d.last.Repo || p.Total != d.last.Total {
		d.clear()
		d.bar = progressbar.NewOptions(p.Total, progressbar.OptionSetWriter(d.app.stderr), progressbar.OptionSetWidth(20),
			progressbar.OptionSetDescription(words.Line(p.Repo, 28)), progressbar.OptionShowCount(),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetRenderBlankState(true))
	}
	_ = d.bar.Set(p.Done) // the fetch matters more than its display
	d.lastLine = d.app.now()
}

// clear wipes the terminal's line, if anything is on it.
func (d *fetchDisplay) clear() {
	if d.terminal && !d.lastLine.IsZero() {
		fmt.Fprintf(d.app.stderr, "\r%79s\r", "")
		d.bar = nil
		d.lastLine = time.Time{}
	}
}

func (d *fetchDisplay) log(p fetch.Progress) {
	every := readingLineEvery
	newStage := p.Repo != d.last.Repo || p.Total != d.last.Total
	if p.Wait > 0 {
		every = waitingLineEvery
		newStage = d.last.Wait == 0
	}
	if now := d.app.now(); newStage || now.Sub(d.lastLine) >= every {
		d.app.notef("%s", describeProgress(p))
		d.lastLine = now
	}
}

func describeProgress(p fetch.Progress) string {
	switch {
	case p.Wait > 0:
		return fmt.Sprintf("Waiting %s for GitHub's %s; it is safe to stop.", p.Wait.Round(time.Second), p.Limit)
	case p.Total == 0:
		return words.Line(p.Repo, 60) + ": choosing threads"
	}
	return fmt.Sprintf("%s: read %s of %s", p.Repo, words.Number(p.Done), words.Count(p.Total, "thread"))
}
