package chat_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reactions/reactions/fetch/chat"
)

const exports = "../../internal/source/importer/testdata/"

func ExampleImport() {
	c, report, err := chat.Import(context.Background(), nil, []string{exports + "table.csv"}, chat.Options{RoomName: "Planning"})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(c.Rooms[0].Name, c.Rooms[0].Private, report.Messages, report.Timed)
	// Output: Planning true 2 3
}

func TestErrorsNameTheOptionByItsFlag(t *testing.T) {
	for want, options := range map[string]chat.Options{
		"--room":        {},
		"--date-order":  {DateOrder: "ymd"},
		"--encoding":    {Encoding: "morse"},
		"--exported-at": {Room: "C1", ExportedAt: 1},
	} {
		_, _, err := chat.Import(t.Context(), nil, []string{exports + "slack/general"}, options)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %s", err, want)
		}
	}
}

func TestReadCaptureOfSomethingElse(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing.db")
	for _, path := range []string{missing, exports + "table.csv"} {
		if _, err := chat.ReadCapture(t.Context(), path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("the error is %v", err)
		}
	}
	if _, err := os.Stat(missing); err == nil {
		t.Error("reading made a database")
	}
}

func TestReadCapture(t *testing.T) {
	folder := t.TempDir() // opening a database leaves files beside it
	if err := os.CopyFS(folder, os.DirFS("../../internal/source/capture/store/testdata")); err != nil {
		t.Fatal(err)
	}
	c, err := chat.ReadCapture(t.Context(), filepath.Join(folder, "v1.db"))
	if err != nil || c.Rooms[0].Name != "#example" || !c.Rooms[0].Private || len(c.Rooms[0].Threads) != 7 {
		t.Errorf("got %+v, %v", c, err)
	}
}
