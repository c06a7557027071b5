package main

import (
	"context"
	"errors"

	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/bundle"
	"github.com/reactions/reactions/render"
)

const bundleFormat = "bundle"

func (a *app) exportBundle(ctx context.Context, f *exportOptions) error {
	if f.out == "" || f.out == "-" {
		return usageErrorf("a bundle is a folder of files; name one with --out")
	}
	in, err := a.loadInput(ctx, f.analysisFlags)
	if err != nil {
		return err
	}
	var contents bundle.Contents
	if f.lens {
		if contents.Lens, err = in.config.EmojiLens(); err != nil {
			return err
		}
	}
	if contents.Report, err = a.prepare(ctx, in, *f.privacy); err != nil {
		return err
	}
	if len(contents.Rooms) == 0 && len(contents.LeftOut()) > 0 {
		return errors.New("every room is left out, so the bundle would be empty; add some with --include-room or --include-private")
	}
	if contents.Provenance, err = in.provenance(ctx, f.analysisFlags, contents.Findings, f.bundleCommand()...); err != nil {
		return err
	}
	in.config.Conceal(contents.Provenance.Settings)
	contents.Figures, contents.Cuts = render.Figures(contents.Report, contents.Lens)
	if in.corpus.Simulated {
		a.notef("%s", words.SimulatedNotice)
	}
	files, err := bundle.Write(ctx, f.out, contents)
	if err == nil {
		a.notef("Wrote %s to %s. Start with its README.md.", words.Count(files, "file"), f.out)
	}
	return err
}

// bundleCommand always names the same folder, so that a bundle does not depend on where it was written.
func (f *exportOptions) bundleCommand() []string {
	command := []string{"export", "--format", bundleFormat, "--out", "bundle"}
	for _, room := range f.privacy.IncludeRooms {
		command = append(command, "--include-room", room)
	}
	add := func(given bool, flag string) {
		if given {
			command = append(command, flag)
		}
	}
	add(f.privacy.IncludePrivate, "--include-private")
	add(f.privacy.Names, "--names")
	add(f.lens, "--lens")
	return command
}
