// Package openai is a stand-in for an OpenAI-compatible service, for tests.
package openai

import (
	"encoding/json"
	"hash/fnv"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"
)

// Key is the only key that the server accepts.
const Key = "sk-standin-key"

// A Server answers chat completions with a set reply, and embeds text as a bag
// of hashed words. Set its fields while no request is in flight.
type Server struct {
	*httptest.Server
	Reply    string
	Size     int               // of a vector
	Synonyms map[string]string // words that embed as another, standing for what a model knows
	// Refuse, if set, gives the status for the nth request, from 1; 0 lets it through.
	Refuse func(n int) int

	mu       sync.Mutex
	requests []string
}

// Start serves on loopback until the test ends.
func Start(t testing.TB) *Server {
	s := &Server{Size: 256}
	s.Server = httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(s.Close)
	return s
}

// BaseURL returns the address to give a client.
func (s *Server) BaseURL() string { return s.URL + "/v1" }

// Requests returns the body of every request so far.
func (s *Server) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

type object = map[string]any

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, string(body))
	status, reply := s.answer(r, body)
	w.Header().Set("Content-Type", "application/json")
	if status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "0.001")
	}
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(reply)
}

func (s *Server) answer(r *http.Request, body []byte) (status int, reply object) {
	failure := func(message string) object { return object{"error": object{"message": message}} }
	var request struct {
		Model    string
		Input    []string
		Messages []struct{ Role, Content string }
	}
	if s.Refuse != nil {
		status = s.Refuse(len(s.requests))
	}
	switch key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "); {
	case status != 0:
		return status, failure("The server is having trouble.")
	case key != Key:
		return http.StatusUnauthorized, failure("Incorrect API key provided: " + key)
	case r.Method != http.MethodPost || json.Unmarshal(body, &request) != nil || request.Model == "":
		return http.StatusBadRequest, failure("You must provide a model parameter.")
	case r.URL.Path == "/v1/chat/completions" && len(request.Messages) > 0:
		return http.StatusOK, object{"choices": []object{
			{"index": 0, "finish_reason": "stop", "message": object{"role": "assistant", "content": s.Reply}},
		}}
	case r.URL.Path == "/v1/embeddings" && len(request.Input) > 0:
		var data []object
		for i, text := range slices.Backward(request.Input) { // only the index gives the order
			data = append(data, object{"object": "embedding", "index": i, "embedding": s.embed(text)})
		}
		return http.StatusOK, object{"object": "list", "model": request.Model, "data": data}
	}
	return http.StatusNotFound, failure("Unknown request URL.")
}

func (s *Server) embed(text string) []float32 {
	vector := make([]float32, s.Size)
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if same, ok := s.Synonyms[word]; ok {
			word = same
		}
		hash := fnv.New32a()
		_, _ = io.WriteString(hash, word)
		vector[hash.Sum32()%uint32(s.Size)]++
	}
	return vector
}
