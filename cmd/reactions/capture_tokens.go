package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/joho/godotenv"
	"github.com/spf13/cobra"

	"github.com/reactions/reactions/internal/base/textfile"
)

// serviceOptions are those of every command that stays connected to a chat service.
type serviceOptions struct{ envFile, logFormat string }

func (o *serviceOptions) addFlags(command *cobra.Command) {
	command.Flags().StringVar(&o.envFile, "env-file", "", "read tokens from this `file` (default .env, if it exists)")
	choiceFlag(command, &o.logFormat, "log-format", "text", "log format", "text", "json")
}

func (a *app) serviceLog(o serviceOptions, tokens *chatTokens) *slog.Logger {
	logging := &slog.HandlerOptions{ReplaceAttr: tokens.hideInLog}
	if o.logFormat == "json" {
		return slog.New(slog.NewJSONHandler(a.stderr, logging))
	}
	return slog.New(slog.NewTextHandler(a.stderr, logging))
}

// chatTokens finds a chat service's tokens, and keeps them out of all output.
type chatTokens struct {
	getenv func(string) string
	path   string // of the .env file, if one was named
	doc    string // the page that says where to get them, if not capture's
	found  []string
	err    error // the first
}

// find returns a variable from the environment, or else from the .env file, or "".
func (t *chatTokens) find(variable string) string {
	value := strings.TrimSpace(t.getenv(variable))
	if value == "" && t.err == nil {
		var file map[string]string
		file, t.err = t.readFile()
		value = strings.TrimSpace(file[variable])
	}
	if t.err == nil && strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' }) {
		t.err = fmt.Errorf("%s has a line break or another character that no token has; copy it again", variable)
	}
	return value
}

// need finds a secret that must be set.
func (t *chatTokens) need(variable string) string {
	token := t.secret(t.find(variable))
	if token == "" {
		t.missing(variable)
	}
	return token
}

func (t *chatTokens) missing(variable string) {
	t.err = cmp.Or(t.err, fmt.Errorf("%s is not set; put it in the environment or in %s (%s says where to get it)",
		variable, cmp.Or(t.path, "a .env file"), cmp.Or(t.doc, "docs/capture.md")))
}

// secret keeps a token out of the output from now on.
func (t *chatTokens) secret(token string) string {
	t.found = append(t.found, strings.TrimPrefix(strings.TrimPrefix(token, "Bot "), "Bearer "))
	return token
}

func (t *chatTokens) readFile() (map[string]string, error) {
	path := cmp.Or(t.path, ".env")
	f, err := os.Open(path)
	if t.path == "" && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading tokens: %w", err)
	}
	defer f.Close()
	text, err := textfile.ReadAll(f, 1<<20)
	if err != nil {
		return nil, fmt.Errorf("reading tokens from %s: %w", path, err)
	}
	variables, err := godotenv.UnmarshalBytes(text)
	if err != nil {
		// The parser's own error quotes the file.
		return nil, fmt.Errorf("%s cannot be read; each line must be NAME=value, with any quotes closed", path)
	}
	return variables, nil
}

// scrub is for text from a server, which might echo what it was sent.
func (t *chatTokens) scrub(text string) string {
	for _, token := range t.found {
		// A stand-in for a token may be short enough to be part of a word.
		if len(token) >= 8 {
			text = strings.ReplaceAll(text, token, "[token]")
		}
	}
	return text
}

func (t *chatTokens) hide(err error) error {
	if err == nil || t.scrub(err.Error()) == err.Error() {
		return err
	}
	hidden := errors.New(t.scrub(err.Error()))
	if errors.As(err, new(incompleteError)) {
		return incompleteError{hidden}
	}
	return hidden
}

func (t *chatTokens) hideInLog(_ []string, attr slog.Attr) slog.Attr {
	switch value := attr.Value.Any().(type) {
	case error:
		return slog.String(attr.Key, t.scrub(value.Error()))
	case time.Duration:
		return slog.String(attr.Key, value.String())
	}
	return attr
}

// checkChatURL refuses an API to which tokens would travel in the clear.
func checkChatURL(flag, text string) error {
	if text == "" {
		return nil
	}
	if u, err := url.Parse(text); err == nil && u.Host != "" {
		address, _ := netip.ParseAddr(u.Hostname())
		if u.Scheme == "https" || u.Scheme == "http" && (address.IsLoopback() || u.Hostname() == "localhost") {
			return nil
		}
	}
	return usageErrorf("%s must start with https://, or with http:// for this machine, since tokens are sent to it", flag)
}
