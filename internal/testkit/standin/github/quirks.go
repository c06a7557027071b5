package github

// Quirks are ways in which GitHub is reported to differ from its documentation.
// Unlike a [Fault], each holds for every request.
type Quirks struct {
	// MaxAliases is the most fields that a query can have before its validation times out.
	MaxAliases int
	// MaxTimelines is the most timelines that a query can have before each silently loses its last row.
	MaxTimelines int
	// Overcount adds one to the count of every list of reactions or messages that has any.
	Overcount bool
	// NoScopes makes the token a classic one with no scope, which may not read discussions.
	NoScopes  bool
	Forbidden []string // fields that are refused wherever they are asked for
}

// SetQuirks replaces the server's quirks. It starts with none.
func (s *Server) SetQuirks(q Quirks) { s.locked(func() { s.quirks = q }) }

// refusal returns the error, with no path, that takes the place of a query's reply.
func (k Quirks) refusal(q *query) fields {
	switch {
	case k.MaxAliases > 0 && q.aliases > k.MaxAliases:
		return fields{"message": "Timeout on validation of query", "locations": []any{}, "extensions": fields{"code": "validationTimeout"}}
	case k.NoScopes && (q.uses["Repository.discussions"] || q.uses["Repository.discussion"]):
		return fields{"type": "INSUFFICIENT_SCOPES", "message": "Your token has not been granted the required scopes to execute this query."}
	}
	return nil
}

// counts returns the totalCount of a list of reactions or messages.
func (k Quirks) counts(rows int) fields {
	if k.Overcount && rows > 0 {
		rows++
	}
	return fields{"totalCount": rows}
}
