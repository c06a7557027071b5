package importer

import "github.com/reactions/reactions/internal/source/loosejson"

// FormatList names what can be imported, one platform a line.
const FormatList = `  Microsoft Teams  Graph chatMessage JSON, or the chat service's messages
  Matrix           /messages replies, one event a line, or Element's JSON export
  Mattermost       a bulk export (JSON Lines, or its zip)
  Telegram         Telegram Desktop's JSON export
  Slack            a workspace export (zip or folder), slackdump's JSON, or a Reaction Dynamics listener's log
  Discord          DiscordChatExporter's JSON or CSV
  any other app    CSV, TSV or JSON Lines with the columns msg_id, message_ts, user, emoji and ts,
                   or others that you name with --column`

// A value is a record of JSON, or a part of one.
type value = loosejson.Value

// A reader turns the records of one file into readings.
type reader interface {
	// record reads one message, event or row.
	record(v value, at place) error
	// end follows the records of each list. The envelope is the object around
	// the list, and is empty where there is none.
	end(envelope value, at place) error
}

// noEnvelope is for readers whose records say everything.
type noEnvelope struct{}

func (noEnvelope) end(value, place) error { return nil }

type format struct {
	name       string
	recognises func(record value) bool // nil for the table, whose columns the options can name
	newReader  func(*job) reader
	ownMembers []string // what its reader looks into, or should not, so that no message is sought there
}

const tableFormat = "table"

var slackFormat = format{name: "Slack export", recognises: isSlackMessage, newReader: newLooseSlackReader}

// The table comes last, since its column names are the least distinctive.
var formats = []format{
	{"Teams Graph", isGraphMessage, newGraphReader, []string{"replies", "reactions"}},
	{"Teams chat service", isChatServiceMessage, newChatServiceReader, nil},
	{"Matrix", isMatrixEvent, newMatrixReader, []string{"state", "unsigned", "content"}},
	{"Mattermost", isMattermostLine, newMattermostReader, []string{"post", "direct_post"}},
	{"Telegram", isTelegramMessage, newTelegramReader, nil},
	{"DiscordChatExporter", isDiscordMessage, newDiscordReader, nil},
	{"listener log", isListenerEvent, newListenerReader, nil},
	slackFormat,
	{tableFormat, nil, newJSONTableReader, nil},
}

func (j *job) recognises(f format, record value) bool {
	if f.name == tableFormat {
		return j.isTableRow(record)
	}
	return f.recognises != nil && f.recognises(record)
}

// maxStrayRecords is how many records may precede the first that is recognised.
const maxStrayRecords = 1000

// A recogniser passes records to the reader of the first format that knows one.
type recogniser struct {
	job *job
	format
	reader  reader
	records int // passed to the reader
	strays  []place
	empty   bool // an envelope showed an export with no messages
}

func (r *recogniser) record(v value, at place) error {
	if r.reader == nil {
		r.choose(v, formats)
	}
	if r.name != tableFormat && !r.isMessage(v) {
		before := r.records
		if err := r.search(v, at); err != nil || r.records > before {
			return err
		}
	}
	if r.reader == nil {
		if r.strays = append(r.strays, at); len(r.strays) > maxStrayRecords {
			return unrecognised(at.file, "its records are in no known format")
		}
		return nil
	}
	r.records++
	if err := r.reader.record(v, at); err != nil {
		return err
	}
	return r.searchReplies(v, at)
}

func (r *recogniser) choose(v value, among []format) bool {
	for _, f := range among {
		if r.job.recognises(f, v) {
			r.format = f
			r.reader = f.newReader(r.job)
			for _, at := range r.strays {
				r.job.skip(malformedRecords, at)
			}
			return true
		}
	}
	return false
}

func (r *recogniser) end(envelope value, at place) error {
	switch {
	case r.isMessage(envelope): // with its replies in a list that has an envelope's name
	case r.reader == nil:
		r.empty = len(r.strays) == 0 && (r.empty || envelope.Has("messages") || envelope.Has("chunk") || envelope.Has("value"))
		r.job.reviewEmptyExport(envelope, at)
	default:
		if err := r.reader.end(envelope, at); err != nil {
			return err
		}
	}
	return r.search(envelope, at)
}
