package main

import (
	"bytes"
	"encoding/json"
	"io"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// An mcpClient is the SDK's client, joined to `reactions mcp`.
type mcpClient struct {
	*testing.T
	*mcp.ClientSession
}

func connectMCP(t *testing.T, transport mcp.Transport) mcpClient {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return mcpClient{t, session}
}

// startMCP runs the command in this process, until the test ends.
func startMCP(t *testing.T, now func() time.Time, flags ...string) mcpClient {
	stdin, requests := io.Pipe()
	replies, stdout := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		var stderr bytes.Buffer
		a := &app{stdin: stdin, stdout: stdout, stderr: &stderr, now: now, getenv: func(string) string { return "" }}
		if code := a.run(t.Context(), append([]string{"mcp"}, flags...)); code != 0 {
			t.Errorf("mcp exits %d:\n%s", code, &stderr)
		}
		_, _ = stdin.Close(), stdout.Close()
	}()
	t.Cleanup(func() { <-done })
	return connectMCP(t, &mcp.IOTransport{Reader: replies, Writer: requests})
}

// try returns a tool's answer as text.
func (c mcpClient) try(tool string, args map[string]any) (text string, failed bool) {
	c.Helper()
	result, err := c.CallTool(c.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		c.Fatal(err)
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

// rows returns those of every page of read_table or search.
func (c mcpClient) rows(tool string, args map[string]any) (rows []map[string]any) {
	c.Helper()
	for args["limit"] = 200; ; {
		var page struct {
			Rows []map[string]any
			Next int `json:"next_offset"`
		}
		if text, failed := c.try(tool, args); failed || json.Unmarshal([]byte(text), &page) != nil {
			c.Fatalf("%s %v: %s", tool, args, text)
		}
		if rows, args["offset"] = append(rows, page.Rows...), page.Next; page.Next == 0 {
			return rows
		}
	}
}
