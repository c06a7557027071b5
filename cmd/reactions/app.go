package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/reactions/reactions/internal/base/atomicfile"
	"github.com/reactions/reactions/internal/base/words"
)

// An app holds what commands take from the outside world.
type app struct {
	stdin      io.ReadCloser
	stdout     io.Writer // results
	stderr     io.Writer // progress and warnings
	getenv     func(string) string
	now        func() time.Time
	configPath string
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "reactions",
		Short: "Dashboards of when emoji reactions arrived, and what that shows",
		Example: `  reactions fetch owner/repo   # collect reactions into corpus.json
  reactions build              # write the site into public/`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(explainFlagError)
	root.PersistentPreRunE = refuseEmptyPaths
	root.PersistentFlags().StringVar(&a.configPath, "config", "", "settings `file` (default reactions.toml, if it exists)")
	for _, group := range a.commandGroups() {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	refuseUnknownTopics(root)
	endHelpWithExamples(root)
	return root
}

// refuseUnknownTopics makes "help typo" and "completion typo" fail. Cobra's own
// commands would print their help and succeed.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		case "completion":
			command.RunE = func(*cobra.Command, []string) error {
				return usageErrorf("name a shell: bash, fish, powershell or zsh")
			}
		}
	}
}

// explainFlagError spares users the wording of package strconv.
func explainFlagError(_ *cobra.Command, err error) error {
	invalid, isValue := errors.AsType[*pflag.InvalidValueError](err)
	number, isNumber := errors.AsType[*strconv.NumError](err)
	switch {
	case !isValue || !isNumber || number.Func == "ParseBool":
		return err
	case errors.Is(number, strconv.ErrRange):
		return fmt.Errorf("--%s: %s is too large", invalid.GetFlag().Name, number.Num)
	}
	return fmt.Errorf("--%s: %q is not a whole number that it takes; write digits alone", invalid.GetFlag().Name, number.Num)
}

// refuseEmptyPaths catches a shell variable that was not set.
func refuseEmptyPaths(command *cobra.Command, _ []string) error {
	for _, name := range []string{"out", "corpus", "config", "db", "cache"} {
		if f := command.Flag(name); f != nil && f.Changed && strings.Trim(f.Value.String(), `[]"`) == "" {
			return fmt.Errorf("--%s is empty; give it a path", name)
		}
	}
	return nil
}

// run executes one command line and returns its exit code.
func (a *app) run(ctx context.Context, args []string) int {
	root := a.rootCommand()
	root.SetArgs(args)
	// Cobra reports bad commands, flags and arguments as plain errors. They are
	// the ones that come before a command starts.
	started := false
	onStart(root, func() { started = true })
	command, err := root.ExecuteContextC(ctx)
	if err != nil && !started {
		err = usageError{err}
	}
	return a.report(command, err)
}

func onStart(command *cobra.Command, hook func()) {
	if run := command.RunE; run != nil {
		command.RunE = func(c *cobra.Command, args []string) error {
			hook()
			return run(c, args)
		}
	}
	for _, child := range command.Commands() {
		onStart(child, hook)
	}
}

// A usageError is a command line that makes no sense.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// An incompleteError is a fetch that saved something but not everything.
type incompleteError struct{ error }

// report prints err, and chooses the exit code.
func (a *app) report(command *cobra.Command, err error) int {
	_, misuse := errors.AsType[usageError](err)
	_, incomplete := errors.AsType[incompleteError](err)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, syscall.EPIPE) && isStdout(err): // the reader, such as head, has what it wanted
		return 0
	case misuse:
		a.notef("reactions: %v\nRun '%s --help' for usage.", strings.TrimSpace(err.Error()), command.CommandPath())
		return 2
	case incomplete:
		a.notef("reactions: %v", err)
		return 3
	case errors.Is(err, context.Canceled):
		a.notef("reactions: interrupted; earlier output is unchanged")
	case isStdout(err):
		a.notef("reactions: %v", atomicfile.Explain("the output", err))
	default:
		a.notef("reactions: %v", err)
	}
	return 1
}

func isStdout(err error) bool {
	pathErr, ok := errors.AsType[*fs.PathError](err)
	return ok && pathErr.Path == "/dev/stdout"
}

// notef prints to standard error. Messages quote other people's text, so
// control characters are left out.
func (a *app) notef(format string, args ...any) {
	fmt.Fprintln(a.stderr, words.Printable(fmt.Sprintf(format, args...)))
}

func (a *app) warnf(format string, args ...any) { a.notef("warning: "+format, args...) }
