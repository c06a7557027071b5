// Package llm calls the two endpoints of an OpenAI-compatible service that the
// project can use: chat completions and embeddings.
package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/internal/base/httpretry"
	"github.com/reactions/reactions/internal/base/words"
)

const maxReplyBytes = 64 << 20

// A Client calls one model.
type Client struct {
	BaseURL string // such as https://api.example.org/v1
	Key     string // "" for a service that needs none
	Model   string
	Timeout time.Duration // of each attempt
	Retries int           // after a rate limit or a server's error
}

// Complete returns the model's reply to one prompt, without its reasoning.
func (c *Client) Complete(ctx context.Context, instructions, prompt string) (string, error) {
	type message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	}
	var reply struct {
		Choices []struct {
			Message      struct{ Content content }
			FinishReason string `json:"finish_reason"`
		}
	}
	// No temperature or token limit: services disagree on their names and ranges.
	request := map[string]any{"model": c.Model, "messages": []message{{"system", instructions}, {"user", prompt}}}
	switch err := c.post(ctx, "chat/completions", request, &reply); {
	case err != nil:
		return "", err
	case len(reply.Choices) == 0 || reply.Choices[0].FinishReason == "length":
		return "", errors.New("the reply is empty or cut short")
	}
	return c.redact(withoutReasoning(string(reply.Choices[0].Message.Content))), nil
}

// reasoningTags are what models put round their reasoning, where a service leaves that in the reply.
var reasoningTags = [][2]string{
	{"<think>", "</think>"}, {"<thinking>", "</thinking>"}, {"<thought>", "</thought>"}, {"<reasoning>", "</reasoning>"},
	{"[THINK]", "[/THINK]"},
}

// withoutReasoning drops the reasoning that opens a reply. A tag that the answer only quotes stays.
func withoutReasoning(reply string) string {
	reply = strings.TrimSpace(reply)
	for _, tag := range reasoningTags {
		before, answer, closed := strings.Cut(reply, tag[1])
		// Some templates put the opening tag in the prompt, and then the closing one ends a line.
		openedInPrompt := closed && !strings.Contains(before, tag[0]) && (strings.HasSuffix(before, "\n") || strings.HasPrefix(answer, "\n"))
		if strings.HasPrefix(reply, tag[0]) || openedInPrompt {
			return withoutReasoning(answer)
		}
	}
	return reply
}

// A content is a reply's text, which some services send as a list of parts.
// Parts of other types, such as a model's reasoning, are left out.
type content string

func (c *content) UnmarshalJSON(value []byte) error {
	if !bytes.HasPrefix(value, []byte("[")) {
		return json.Unmarshal(value, (*string)(c))
	}
	var parts []json.RawMessage
	err := json.Unmarshal(value, &parts)
	for _, raw := range parts {
		var part struct{ Type, Text string }
		if json.Unmarshal(raw, &part.Text) == nil || json.Unmarshal(raw, &part) == nil && slices.Contains(textParts, part.Type) {
			*c += content(part.Text)
		}
	}
	return err
}

var textParts = []string{"text", "output_text", ""}

// Embed returns one vector for each text, all of one size.
func (c *Client) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	var reply struct {
		Data []struct {
			Index     *int
			Embedding []float32
		}
	}
	if err := c.post(ctx, "embeddings", map[string]any{"model": c.Model, "input": texts}, &reply); err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(texts))
	for i, item := range reply.Data {
		if item.Index != nil {
			i = *item.Index
		}
		if i >= 0 && i < len(vectors) {
			vectors[i] = item.Embedding
		}
	}
	for _, vector := range vectors {
		if len(vector) == 0 || len(vector) != len(vectors[0]) {
			return nil, fmt.Errorf("the reply does not hold %s of one size", words.Count(len(texts), "vector"))
		}
	}
	return vectors, nil
}

func (c *Client) post(ctx context.Context, path string, request, reply any) error {
	base, err := url.Parse(c.BaseURL)
	if err != nil || (base.Scheme != "http" && base.Scheme != "https") || base.Host == "" {
		return errors.New("the base URL is not a web address; write one like https://api.example.org/v1")
	}
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	text, err := c.send(ctx, base.JoinPath(path), body)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return fmt.Errorf("%s: %s", base.Host, c.redact(err.Error()))
	}
	err = json.Unmarshal(text, reply)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return fmt.Errorf("%s: the reply's %s is a JSON %s, which OpenAI's format does not allow; try another model or service",
			base.Host, strings.ToLower(mismatch.Field), mismatch.Value)
	} else if err != nil {
		return fmt.Errorf("%s: the reply is not the JSON of an OpenAI-compatible service; check the base URL, which often ends in /v1", base.Host)
	}
	return nil
}

func (c *Client) send(ctx context.Context, address *url.URL, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.Key)
	}
	var text []byte
	response, err := httpretry.Policy{
		Scope: httpretry.ServerErrors, Retries: c.Retries, FirstWait: 500 * time.Millisecond, MaxWait: 3 * time.Minute, Timeout: c.Timeout,
	}.Client().Do(request)
	if err == nil {
		defer response.Body.Close()
		text, err = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // the address may carry a secret
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("no reply within %s", words.Duration(c.Timeout.Seconds()))
	case err != nil:
		return nil, err
	case response.StatusCode != http.StatusOK:
		return nil, c.refusal(response, text)
	}
	return text, nil
}

// refusal words an error reply.
func (c *Client) refusal(response *http.Response, text []byte) error {
	var reply struct{ Error struct{ Message string } }
	_ = json.Unmarshal(text, &reply) // the status alone will do
	code := response.StatusCode
	cause := words.Line(c.redact(reply.Error.Message), 200)
	return errors.New(strings.TrimSuffix(fmt.Sprintf("%d %s: %s", code, http.StatusText(code), cause), ": "))
}

// redact takes out the key, which some services quote back. A placeholder as
// short as "x" is no secret, and would be found in ordinary words.
func (c *Client) redact(text string) string {
	if len(c.Key) < 6 {
		return text
	}
	return strings.ReplaceAll(text, c.Key, "[key]")
}
