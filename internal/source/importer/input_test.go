package importer

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/textfile"
	"github.com/reactions/reactions/internal/source/loosejson"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text)) // to memory
	_ = w.Close()
	return packed.String()
}

func TestEveryFormatHoweverItIsSaved(t *testing.T) {
	for _, name := range textFixtures {
		t.Run(name, func(t *testing.T) {
			text := fixtureText(t, name)
			wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			if err != nil {
				t.Fatal(err)
			}
			forms := map[string]string{
				"Notepad":    "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") + "\r\n",
				"PowerShell": wide,
				"gzip":       gzipped(text),
				"zip":        zipped(t, "export/photo.png", "\x89PNG\x00", "export/data.txt", text, "export/notes.json", `{"a":`),
			}
			var parsed any
			if json.Unmarshal([]byte(text), &parsed) == nil {
				sorted, _ := json.Marshal(parsed) // it has just been parsed
				forms["sorted keys"] = string(sorted)
			} else if strings.HasSuffix(name, ".jsonl") {
				forms["one array"] = "[" + strings.ReplaceAll(strings.TrimSpace(text), "\n", ",\n") + "]"
			}
			want := (&store{t: t}).add(fixture(name))
			want.unchangedBy(fixture(name))
			for form, saved := range forms {
				if got := (&store{t: t}).addText(saved); !bytes.Equal(got.bytes, want.bytes) {
					t.Errorf("%s gives:\n%s\nwant:\n%s", form, got.bytes, want.bytes)
				}
			}
		})
	}
}

func TestFolderOfEverythingStoresNoAddressOrToken(t *testing.T) {
	s := (&store{t: t}).add("testdata")
	s.unchangedBy("testdata")
	for _, secret := range []string{"mail.example", "xox", "token=abc"} {
		if bytes.Contains(s.bytes, []byte(secret)) {
			t.Errorf("the corpus holds %q", secret)
		}
	}
	for _, room := range s.corpus().Rooms {
		if !room.Private || room.Frame.Mode != corpus.FrameImport {
			t.Errorf("%s: private is %v and the frame %q", room.ID, room.Private, room.Frame.Mode)
		}
	}
}

func TestBadFiles(t *testing.T) {
	discord, log := fixtureText(t, "discord.json"), gzipped(fixtureText(t, "listener.jsonl"))
	slack := zipped(t, slackFiles(t, func(name string) string { return name })...)
	for name, test := range map[string]struct{ text, want string }{
		"empty":           {" \n", "the file is empty"},
		"prose":           {"Dear diary,\n", FormatList},
		"other JSON":      {`{"name":"x"}`, FormatList},
		"many strays":     {strings.Repeat("{}\n", 2000), FormatList},
		"HTML":            {"<!DOCTYPE html>", "choose JSON"},
		"comment":         {"// saved\n" + discord, "comment"},
		"corpus":          {`{"version":1,"threads":[]}`, readAsItIs},
		"no messages":     {`{"channel":{"id":"1"},"messages":[]}`, "no messages"},
		"cut off":         {discord[:len(discord)/2], "the file is cut off"},
		"syntax":          {strings.Replace(discord, `"102", "type"`, `"102" "type"`, 1), "bad:6:15: invalid character"},
		"cut gzip":        {log[:len(log)-20], "cut off"},
		"cut zip":         {slack[:len(slack)/2], "download it again"},
		"damaged in zip":  {zipped(t, "a.json", discord, "b.json", discord[:len(discord)/2]), "bad/b.json:"},
		"damaged day":     {zipped(t, "channels.json", "[]", "general/2026-03-02.json", "[{"), "general/2026-03-02.json:1:3"},
		"workbook":        {zipped(t, "xl/workbook.xml", ""), "save the sheet as CSV"},
		"archive in zip":  {zipped(t, "a.gz", log), "unpack the outer one"},
		"zip of nothing":  {zipped(t, "a.txt", "a", "b.txt", "b"), FormatList},
		"nesting":         {strings.Repeat("[", 100_000), "nested more than 200 deep"},
		"wide row":        {"msg_id,emoji\nm,+1" + strings.Repeat(",", 2*maxRowBytes), "bad:1: the row below this line holds over 2 MB"},
		"database":        {"SQLite format 3\x00", readAsItIs},
		"too many values": {`{"a":[` + strings.Repeat("0,", loosejson.MaxRecordValues) + `0]}`, "2 million values"},
	} {
		t.Run(name, func(t *testing.T) { wantError(t, (&store{t: t}).try(write(t, "bad", test.text)), test.want) })
	}
	wantError(t, (&store{t: t}).try(fixture("missing")), "cannot read", "missing")
}

func TestZipThatDeclaresTooMuchIsNotUnpacked(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range []string{"a.json", "b.json"} {
		if _, err := w.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: freeZipExpansion}); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if err := (&store{t: t}).try(write(t, "bomb.zip", archive.String())); !errors.Is(err, textfile.ErrExpansion) {
		t.Errorf("the error is %v", err)
	}
}

func TestLinesLongerThanTheBuffer(t *testing.T) {
	padding := `"props":{"x":"` + strings.Repeat("x", 3*headSize) + `"},"replies":[`
	text := fixtureText(t, "mattermost.jsonl")
	want := outline((&store{t: t}).addText(text).corpus())
	long := strings.Replace(text, `"replies":[`, padding, 1)
	(&store{t: t}).addText(long).want(want)
	(&store{t: t}).addText(strings.Replace(text, "\n", "\n{torn "+padding+"\n", 1)).want(want).wantNote("cut off", 1)
}

func TestInterruption(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, path := range []string{"testdata", fixture("table.csv")} {
		if _, _, err := Import(ctx, &corpus.Corpus{}, []string{path}, Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: the error is %v", path, err)
		}
	}
}
