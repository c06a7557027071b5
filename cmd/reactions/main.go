// Command reactions collects when emoji reactions arrived, works out what that
// shows, and writes a static site in which every figure leads to its evidence.
//
// Run "reactions --help", or see docs/commands.md.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() { os.Exit(runProcess()) }

func runProcess() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second Ctrl-C ends the program at once.
	context.AfterFunc(ctx, stop)
	// A closed pipe then arrives as an error, so deferred clean-up still runs.
	signal.Ignore(syscall.SIGPIPE)
	setHeapGrowth(usualHeapGrowth)
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, getenv: os.Getenv, now: time.Now}
	return a.run(ctx, os.Args[1:])
}
