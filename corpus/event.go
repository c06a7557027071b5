package corpus

// An Event is something that was done to a thread.
type Event struct {
	Kind string
	User Name
	At   Time
	// Value is the label, the milestone, or the ID of the thread that refers to this one.
	Value string
}

// The kinds of event.
const (
	EventClosed       = "closed"
	EventReopened     = "reopened"
	EventMerged       = "merged"
	EventLabeled      = "labeled"
	EventUnlabeled    = "unlabeled"
	EventMilestoned   = "milestoned"
	EventDemilestoned = "demilestoned"
	EventAssigned     = "assigned"
	EventReady        = "ready" // a draft was made ready for review
	EventDrafted      = "drafted"
	EventReferenced   = "referenced"
)
