package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/internal/base/atomicfile"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/deliver/mirror"
	"github.com/reactions/reactions/internal/source/capture/store"
)

type mirrorOptions struct {
	mirror.Options
	serviceOptions
	rooms []string
}

func (a *app) mirrorCommand() *cobra.Command {
	var o mirrorOptions
	command := &cobra.Command{
		Use:   "mirror --homeserver URL --room ROOM=!ID...",
		Short: "Carry captured messages and reactions into Matrix",
		Long: `Carry the messages and reactions of captured or imported rooms into Matrix, until stopped.

It reads MATRIX_TOKEN from the environment or a .env file. With an application service's
token each person is a ghost, so counts and times are true. With a plain account's, each
emoji is sent once, and its count reads as one. docs/mirror.md has the set-up.`,
		Example: `  reactions mirror --db teams.db --homeserver https://matrix.example.org --room 'Design/General=!abc:example.org'
  reactions mirror --db sent.db --corpus chat.json --homeserver https://matrix.example.org --room 'Planning=!abc:example.org' --once`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := o.parse(); err != nil {
				return err
			}
			return a.runMirror(command.Context(), &o)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.Path, "db", "capture.db", "capture database `file`, which also holds what has been sent")
	flags.StringVar(&o.Homeserver, "homeserver", "", "base `URL` of the homeserver's client API")
	flags.StringArrayVar(&o.rooms, "room", nil, "a room's name or id, and its Matrix room, as `ROOM=!ID`; repeat it for more")
	flags.StringArrayVar(&o.Corpora, "corpus", nil, "also take rooms from this `file`, which import made")
	flags.BoolVar(&o.Once, "once", false, "send what is due, and exit")
	flags.BoolVar(&o.AllowPublic, "allow-public", false, "copy a members-only room even into a Matrix room that needs no invitation")
	o.addFlags(command)
	command.AddCommand(a.registrationCommand())
	return command
}

func (o *mirrorOptions) parse() error {
	if o.Homeserver == "" || len(o.rooms) == 0 {
		return usageErrorf("say where to, as in --homeserver https://matrix.example.org --room 'general=!abc:example.org'")
	}
	for _, pair := range o.rooms {
		parts := regexp.MustCompile(`^\s*(\S.*?)\s*=\s*(![^\s=]\S*)\s*$`).FindStringSubmatch(pair)
		if parts == nil {
			return usageErrorf("--room: %q will not do; write it like 'general=!abc:example.org', in single quotes, "+
				"with the id from the Matrix room's advanced settings", pair)
		}
		o.Routes = append(o.Routes, mirror.Route{Room: parts[1], Target: parts[2]})
	}
	for _, path := range o.Corpora {
		if store.IsDatabase(path) {
			return usageErrorf("--corpus: %s is a capture database; give it with --db", path)
		}
	}
	return checkChatURL("--homeserver", o.Homeserver)
}

func (a *app) runMirror(ctx context.Context, o *mirrorOptions) error {
	tokens := &chatTokens{getenv: a.getenv, path: o.envFile, doc: "docs/mirror.md"}
	if o.Token = tokens.need("MATRIX_TOKEN"); tokens.err != nil {
		return tokens.err
	}
	o.Log = a.serviceLog(o.serviceOptions, tokens)
	summaries, err := mirror.Run(ctx, o.Options)
	sent := 0
	refused := 0
	var report strings.Builder
	for _, s := range summaries {
		events := s.Messages + s.Edits + s.Reactions + s.Redactions
		if events > 0 || err == nil && s.Refused == 0 {
			report.WriteString(describeMirrored(s, events))
		}
		sent += events
		refused += s.Refused
	}
	_, printErr := fmt.Fprint(a.stdout, report.String())
	const carryOn = "what was sent is recorded, and the same command carries on from there"
	switch {
	case !o.Once || err != nil && sent == 0:
	case errors.Is(err, context.Canceled):
		err = incompleteError{errors.New("interrupted; " + carryOn)}
	case err != nil:
		err = incompleteError{fmt.Errorf("%w; %s", err, carryOn)}
	case refused > 0:
		events := words.Count(refused, "event")
		err = incompleteError{fmt.Errorf("the homeserver refused %s; the log says why, and the next run tries again", events)}
	}
	return tokens.hide(cmp.Or(err, printErr))
}

func describeMirrored(s mirror.Summary, events int) string {
	did := "up to date, so nothing was sent"
	if events > 0 {
		did = "sent " + words.List([]string{
			words.Count(s.Messages, "message"), words.Count(s.Edits, "edit"),
			words.Count(s.Reactions, "reaction"), words.Count(s.Redactions, "redaction"),
		})
	}
	if s.Unknown > 0 {
		did += "; left out " + words.Count(s.Unknown, "reaction") + " whose emoji has no glyph"
	}
	return fmt.Sprintf("%s to %s: %s\n", words.Line(s.Room, 80), words.Line(s.Target, 80), did)
}

type registrationOptions struct{ name, serverName, out string }

func (a *app) registrationCommand() *cobra.Command {
	var o registrationOptions
	command := &cobra.Command{
		Use:     "registration --server-name NAME",
		Short:   "Write the file that makes the mirror an application service",
		Example: `  reactions mirror registration --server-name example.org`,
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return a.runRegistration(command.Context(), o) },
	}
	flags := command.Flags()
	flags.StringVar(&o.serverName, "server-name", "", "the homeserver's `name`, as in @ada:NAME")
	flags.StringVar(&o.name, "name", "_reactions", "the `name` of the mirror's account, which starts its ghosts' ids")
	flags.StringVar(&o.out, "out", "reactions-registration.yaml", "the `file` to make")
	return command
}

func (a *app) runRegistration(ctx context.Context, o registrationOptions) error {
	if o.serverName == "" {
		return usageErrorf("give the homeserver's name, as in --server-name example.org")
	}
	registration, err := mirror.Registration(o.name, o.serverName)
	if err != nil {
		return usageError{err}
	}
	if info, err := os.Stat(o.out); err == nil && info.Mode().IsRegular() {
		return fmt.Errorf("%s exists, and new tokens would lock the mirror out; delete it first, or name another file", o.out)
	}
	if err := atomicfile.WriteBytes(ctx, o.out, 0o600, []byte(registration)); err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, `Wrote %s. Keep it secret. Next:
1. Add it to the homeserver's application services, and restart that.
2. Invite @%s:%s to each Matrix room.
3. Put its as_token in the environment or .env as MATRIX_TOKEN.
`, o.out, o.name, o.serverName)
	return err
}
