package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/publish"
)

// checkPart stops a slip, or a lack of data, from reaching a team as a quiet week.
func (a *app) checkPart(published *publish.Report, opts *digestOptions) error {
	// A report that is kept in place must not go on showing a room that has turned private.
	keptInPlace := opts.to == "" || opts.to == "issue" || opts.to == "discussion"
	if keptInPlace && (published.NothingPublic() || slices.ContainsFunc(opts.rooms, published.Withdrew)) {
		return nil
	}
	if opts.to != "" && published.Totals.Messages == 0 {
		return errors.New("there is nothing to report on, so nothing was sent. " + published.WhyEmpty())
	}
	part := report.DigestOptions{Rooms: opts.rooms, Labels: opts.labels}
	if names := part.UnknownRooms(published.Findings); len(names) > 0 {
		return fmt.Errorf("--room: no room that may be published is named %q; 'reactions classify --table rooms' lists all rooms", names[0])
	}
	// A label may be new, or have no thread for now, so that is no error.
	for _, label := range part.UnusedLabels(published.Findings) {
		a.warnf("no thread has the label %q; check the spelling", label)
	}
	return nil
}
