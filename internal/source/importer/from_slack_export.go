package importer

import (
	"bufio"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// A slackWorkspace is the one format that spans files: lists of people and
// conversations, and beside them a folder of days for each conversation.
type slackWorkspace struct {
	names   map[string]string // of people and channels, by id
	bots    map[string]bool
	folders map[string]*room
	similar map[string]*room // by looseFolderName
}

func (w *slackWorkspace) isBot(id string) bool { return w.bots[id] || id == "USLACKBOT" }

func (w *slackWorkspace) nameOf(id string) string { return w.names[id] }

func isSlackList(name string) bool {
	return slices.Contains([]string{"channels.json", "groups.json", "dms.json", "mpims.json"}, strings.ToLower(name))
}

func isSlackDay(name string) bool {
	day, isJSON := strings.CutSuffix(strings.ToLower(name), ".json")
	_, err := time.Parse(time.DateOnly, day)
	return isJSON && err == nil
}

// readSlackExports reads every workspace among the entries, and returns the rest.
func (j *job) readSlackExports(entries []entry) (rest []entry, err error) {
	hasList, days := map[string]bool{}, map[string][]entry{}
	for _, e := range entries {
		hasList[path.Dir(e.path)] = hasList[path.Dir(e.path)] || isSlackList(path.Base(e.path))
	}
	for _, e := range entries {
		if top := path.Dir(path.Dir(e.path)); hasList[top] && top != path.Dir(e.path) && isSlackDay(path.Base(e.path)) {
			days[top] = append(days[top], e)
		} else {
			rest = append(rest, e)
		}
	}
	for _, top := range slices.Sorted(maps.Keys(days)) {
		if err := j.readSlackExport(top, rest, days[top]); err != nil {
			return nil, err
		}
	}
	// The other files at the top are logs and lists, full of addresses.
	return slices.DeleteFunc(rest, func(e entry) bool { return days[path.Dir(e.path)] != nil }), nil
}

// isBesideQuietRun reports whether e is one of the lists of a Slack export that has no day in it,
// as a scheduled run leaves when nobody has posted.
func isBesideQuietRun(e entry, entries []entry) bool {
	name := strings.ToLower(path.Base(e.path))
	others := []string{
		"users.json", "org_users.json", "integration_logs.json", "canvases.json", "lists.json", "huddle_transcripts.json",
		"file_conversations.json",
	}
	return (isSlackList(name) || slices.Contains(others, name)) && slices.ContainsFunc(entries, func(list entry) bool {
		return list.path != e.path && path.Dir(list.path) == path.Dir(e.path) &&
			(isSlackList(path.Base(list.path)) || isSlackList(name) && strings.EqualFold(path.Base(list.path), "users.json"))
	})
}

func (j *job) readSlackExport(top string, others, days []entry) error {
	w := &slackWorkspace{names: map[string]string{}, bots: map[string]bool{}, folders: map[string]*room{}, similar: map[string]*room{}}
	for _, e := range others {
		var list recordFunc
		switch name, here := strings.ToLower(path.Base(e.path)), path.Dir(e.path) == top; {
		case name == "org_users.json", here && name == "users.json":
			list = w.addPerson
		case here && isSlackList(name):
			list = func(v value) { w.addConversation(j, v, name) }
		default:
			continue
		}
		if err := j.readSlackFile(e, list); err != nil {
			return err
		}
	}
	for _, e := range days {
		folder := norm.NFC.String(path.Base(path.Dir(e.path)))
		if w.folders[folder] = cmp.Or(w.folders[folder], w.similar[looseFolderName(folder)]); w.folders[folder] == nil {
			w.folders[folder] = j.unlistedSlackRoom(folder, place{file: path.Dir(e.name)})
		}
		day := &slackReader{job: j, workspace: w, channel: w.folders[folder]}
		if err := j.readSlackFile(e, &recogniser{job: j, format: slackFormat, reader: day}); err != nil {
			return err
		}
	}
	j.closeExport(slackFormat.name, len(days))
	return nil
}

func (j *job) readSlackFile(e entry, to sink) error {
	f, err := e.open()
	if err != nil {
		return openFailure(e.name, err)
	}
	defer f.Close()
	return j.withText(f, e.name, func(text *bufio.Reader) error { return j.readJSON(text, e.name, to) })
}

// A recordFunc is a sink that cannot fail.
type recordFunc func(value)

func (f recordFunc) record(v value, _ place) error { f(v); return nil }
func (f recordFunc) search(v value, _ place) error { f(v); return nil }
func (f recordFunc) end(value, place) error        { return nil }

func (w *slackWorkspace) addPerson(v value) {
	if id := v.Word("id"); id != "" {
		w.names[id] = cmp.Or(slackDisplayName(v.Get("profile")), slackDisplayName(v))
		w.bots[id] = v.Flag("is_bot")
	}
}

// addConversation reads an entry of the named list.
func (w *slackWorkspace) addConversation(j *job, v value, list string) {
	id, name := v.Word("id"), norm.NFC.String(v.Word("name"))
	if id == "" {
		return
	}
	r := j.slackRoom(id, v)
	switch list {
	case "groups.json":
		r.MembersOnly = true
	case "dms.json", "mpims.json":
		r.Direct = true
		r.InlineReplies = true
	}
	w.folders[id] = r
	if name == "" {
		return
	}
	w.folders[name] = r
	w.names[id] = name
	// Slack's zip does not say that its names are UTF-8, so some programs unpack them in a DOS code page.
	for _, unpackedAs := range []encoding.Encoding{encoding.Nop, charmap.CodePage437, charmap.CodePage850, charmap.CodePage866} {
		folder, _ := unpackedAs.NewDecoder().String(name) // each has a character for every byte
		key := looseFolderName(folder)
		if other, taken := w.similar[key]; taken && other != r {
			w.similar[key] = nil // it could be either
		} else {
			w.similar[key] = r
		}
	}
}

// looseFolderName undoes what exporters and file systems do to a name's width and letter case.
func looseFolderName(name string) string { return strings.ToLower(norm.NFKC.String(name)) }
