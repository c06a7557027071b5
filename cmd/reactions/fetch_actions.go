package main

import (
	"encoding/json"
	"os"
)

// inPublicWorkflow reports whether GitHub Actions is running the command for a
// public repository, whose logs, caches and branches anyone can read.
func inPublicWorkflow(getenv func(string) string) bool {
	if getenv("GITHUB_ACTIONS") != "true" {
		return false
	}
	var event struct{ Repository struct{ Private *bool } }
	payload, err := os.ReadFile(getenv("GITHUB_EVENT_PATH"))
	if err != nil || json.Unmarshal(payload, &event) != nil {
		return false
	}
	return event.Repository.Private != nil && !*event.Repository.Private
}
