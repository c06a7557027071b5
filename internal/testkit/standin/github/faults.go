package github

import (
	"io"
	"net/http"
	"strconv"
)

// A Fault is a way to fail one request.
type Fault string

// Faults that answer in GitHub's place, for either API.
const (
	None            Fault = ""
	BadToken        Fault = "401"
	Forbidden       Fault = "403 that is no rate limit"
	Unavailable     Fault = "503"
	Timeout         Fault = "502 with JSON"
	GatewayTimeout  Fault = "504 with HTML"
	CutBody         Fault = "200 shorter than its length"
	CutJSON         Fault = "200 with half of its JSON"
	HangUp          Fault = "no reply"
	Secondary       Fault = "403 secondary limit with Retry-After"
	SecondaryNoHint Fault = "403 secondary limit without Retry-After"
	TooManyRequests Fault = "429"
	PrimarySpent    Fault = "403 primary limit"
)

// Faults for GraphQL alone.
const (
	RateLimited     Fault = "200 RATE_LIMITED"
	RateLimit       Fault = "200 RATE_LIMIT with points left"
	Secondary200    Fault = "200 secondary limit"
	NullData        Fault = "200 with null data and no errors"
	WentWrong       Fault = "200 something went wrong"
	ResourceLimits  Fault = "partial data and RESOURCE_LIMITS_EXCEEDED"
	Unheard         Fault = "200 with an error that no client knows"
	NullField       Fault = "first field null with no error"
	ForbiddenField  Fault = "first field FORBIDDEN"
	NullRow         Fault = "a null among messages and reactions"
	NullHit         Fault = "a null among the hits of a search"
	ForbiddenRow    Fault = "the first message of a list FORBIDDEN"
	ForbiddenAuthor Fault = "the first author FORBIDDEN"
	ShrunkMessages  Fault = "pages of messages lose a row, and their counts shrink to match"
	ShrunkProbes    Fault = "nested reactions vanish, and their counts shrink to match"
)

// RetryAfter is the seconds that the secondary limit asks for.
const RetryAfter = 30

// refuse answers with the fault, if it is one that takes the place of a reply.
func (s *Server) refuse(w http.ResponseWriter, fault Fault) bool {
	const secondary = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again."
	const wentWrong = "Something went wrong while executing your query. This may be the result of a timeout, or it could be a GitHub bug."
	s.writeQuota(w, "core", 4000)
	switch fault {
	case BadToken:
		writeJSON(w, http.StatusUnauthorized, fields{"message": "Bad credentials: " + Token})
	case Forbidden:
		writeJSON(w, http.StatusForbidden, fields{"message": "Resource protected by organization SAML enforcement."})
	case Unavailable:
		writeJSON(w, http.StatusServiceUnavailable, fields{"message": "No server is currently available to service your request."})
	case Timeout:
		s.charge(5)
		writeJSON(w, http.StatusBadGateway, fields{"data": nil, "errors": []fields{{"message": wentWrong}}})
	case GatewayTimeout:
		s.charge(5)
		w.WriteHeader(http.StatusGatewayTimeout)
		_, _ = io.WriteString(w, "<html><head><title>504 Gateway Time-out</title></head></html>")
	case CutBody:
		w.Header().Set("Content-Length", "9000")
		fallthrough
	case CutJSON:
		_, _ = io.WriteString(w, `{"data":{"f0":{"comments":{"nodes":[`)
	case HangUp:
		panic(http.ErrAbortHandler)
	case Secondary:
		w.Header().Set("Retry-After", strconv.Itoa(RetryAfter))
		fallthrough
	case SecondaryNoHint:
		writeJSON(w, http.StatusForbidden, fields{"message": secondary})
	case TooManyRequests:
		writeJSON(w, http.StatusTooManyRequests, fields{"message": "Too Many Requests"})
	case PrimarySpent:
		s.writeQuota(w, "core", 0)
		writeJSON(w, http.StatusForbidden, fields{"message": "API rate limit exceeded for user ID 1."})
	case RateLimited:
		s.writeQuota(w, "graphql", 0)
		writeErrors(w, fields{"type": "RATE_LIMITED", "message": "API rate limit exceeded for user ID 1."})
	case RateLimit:
		s.writeQuota(w, "graphql", 4)
		writeErrors(w, fields{
			"type": "RATE_LIMIT", "code": "graphql_rate_limit", "message": "API rate limit already exceeded for user ID 1.",
		})
	case Secondary200:
		writeErrors(w, fields{"message": secondary})
	case NullData:
		writeJSON(w, http.StatusOK, fields{"data": nil})
	case Unheard:
		writeErrors(w, fields{"message": "The query is too elaborate.", "extensions": fields{"code": "tooElaborate"}})
	case WentWrong:
		writeErrors(w, fields{"message": wentWrong})
	default:
		return false
	}
	return true
}

func writeErrors(w http.ResponseWriter, errors ...fields) {
	writeJSON(w, http.StatusOK, fields{"errors": errors})
}

func (s *Server) charge(points int) {
	s.usage.Points += points
	s.quota.used += points
}
