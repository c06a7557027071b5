package walk

import "time"

// These types are both the GraphQL selections and, as JSON, the pages in the
// journal. Renaming a field changes the cache's format.

// probeSize is the number in the reactions selections below. More than one row
// guards against ties within a second, and costs no more points.
const probeSize = 5

type account struct{ Login string }

type reactionNode struct {
	ID        string
	Content   string
	CreatedAt time.Time
	User      *account
}

type reactionPage struct {
	TotalCount int
	PageInfo   struct {
		HasPreviousPage bool
		StartCursor     string
	}
	Nodes []*reactionNode
}

type actor struct {
	Kind  string `graphql:"__typename"`
	Login string
}

// post is what every kind of message has.
type post struct {
	ID                string
	URL               string
	Body              string
	CreatedAt         time.Time
	Author            *actor
	AuthorAssociation string
	Reactions         *reactionPage `graphql:"reactions(last:5,orderBy:{field:CREATED_AT,direction:ASC})"`
}

type moderation struct {
	IsMinimized     bool
	MinimizedReason string
}

type comment struct {
	post
	moderation
}

type count struct{ TotalCount int }

type named struct{ Name string }

type labelPage struct{ Nodes []*named }

// threadHead is what every kind of numbered thread has.
type threadHead struct {
	post
	Title    string
	Closed   bool
	ClosedAt *time.Time
	Locked   bool
	Labels   *labelPage `graphql:"labels(first:100)"`
	Comments *count
}

type assignment struct {
	Milestone *struct{ Title string }
	Assignees struct{ Nodes []*account } `graphql:"assignees(first:10)"` // GitHub allows no more
}

type issueHead struct {
	threadHead
	assignment
	StateReason string
	IssueType   *named
	DuplicateOf *link
}

// A link leads to a thread, perhaps in another repository.
type link struct {
	URL        string
	Repository struct{ IsPrivate bool }
}

type pullHead struct {
	threadHead
	assignment
	IsDraft bool
	Merged  bool
	Reviews *count
}

type discussionHead struct {
	threadHead
	StateReason    string
	Category       named
	AnswerChosenAt *time.Time
	UpvoteCount    int
}

type releaseNode struct {
	ID          string
	URL         string
	Name        string
	TagName     string
	Description string
	IsDraft     bool
	CreatedAt   time.Time
	PublishedAt *time.Time
	Author      *actor
	Reactions   *reactionPage `graphql:"reactions(last:5,orderBy:{field:CREATED_AT,direction:ASC})"`
}

type typeFields struct{ Fields []typeField }

type typeField struct {
	Name string
	Args []named
}

type reviewNode struct {
	post
	State       string
	SubmittedAt *time.Time
	Comments    *count
}

// A hideableReview is what all but older Enterprise servers have.
type hideableReview struct {
	reviewNode
	moderation
}

type reviewCommentNode struct {
	comment
	PublishedAt *time.Time
	ReplyTo     *struct{ URL string }
}

type discussionCommentNode struct {
	comment
	Replies *count
}

type page[Node any] struct {
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
	Nodes []*Node
}

// stuck reports whether the page that followed cursor cannot be gone on from.
func (p *page[Node]) stuck(cursor string) bool {
	return p.Nodes == nil || (p.PageInfo.HasNextPage && (p.PageInfo.EndCursor == "" || p.PageInfo.EndCursor == cursor))
}

type countedPage[Node any] struct {
	page[Node]
	TotalCount int
}

// listed is as much of a thread as it takes to choose it.
type listed struct {
	Number    int
	CreatedAt time.Time
	UpdatedAt time.Time
	Closed    bool
	ClosedAt  *time.Time
	Reactions struct {
		TotalCount int
		Nodes      []*struct{ CreatedAt time.Time }
	} `graphql:"reactions(last:5,orderBy:{field:CREATED_AT,direction:ASC})"`
}

type listedDiscussion struct {
	listed
	UpvoteCount int
}

type labelledDiscussion struct {
	listedDiscussion
	Labels labelPage `graphql:"labels(first:100)"`
}

type merge struct {
	Number   int
	MergedBy *actor
}

type issueHit struct {
	Thread listed `graphql:"... on Issue"`
}

type pullHit struct {
	Thread listed `graphql:"... on PullRequest"`
}

type deed struct {
	Actor     *actor
	CreatedAt time.Time
}

type labelling struct {
	deed
	Label named
}

type milestoning struct {
	deed
	MilestoneTitle string
}

type threadLink struct {
	Kind  string `graphql:"__typename"`
	Issue link   `graphql:"... on Issue"`
	Pull  link   `graphql:"... on PullRequest" json:"-"`
}

// githubv4 puts a field in every fragment that has it, whatever the node's type.
// So the first fragment with a field is read, and the journal leaves out the rest.
type issueEvent struct {
	Kind         string      `graphql:"__typename"`
	Deed         deed        `graphql:"... on ClosedEvent"`
	Reopened     deed        `graphql:"... on ReopenedEvent" json:"-"`
	Assigned     deed        `graphql:"... on AssignedEvent" json:"-"`
	Labeled      labelling   `graphql:"... on LabeledEvent"`
	Unlabeled    labelling   `graphql:"... on UnlabeledEvent" json:"-"`
	Milestoned   milestoning `graphql:"... on MilestonedEvent"`
	Demilestoned milestoning `graphql:"... on DemilestonedEvent" json:"-"`
	Referenced   struct {
		deed
		Source *threadLink
	} `graphql:"... on CrossReferencedEvent"`
	Marked struct{ Duplicate *threadLink } `graphql:"... on MarkedAsDuplicateEvent"`
}

type pullEvent struct {
	issueEvent
	Merged  deed `graphql:"... on MergedEvent" json:"-"`
	Ready   deed `graphql:"... on ReadyForReviewEvent" json:"-"`
	Drafted deed `graphql:"... on ConvertToDraftEvent" json:"-"`
}

type lockEvents struct {
	Nodes []*struct {
		Event struct{ CreatedAt time.Time } `graphql:"... on LockedEvent"`
	}
}

type reactorGroups struct {
	ReactionGroups []*struct {
		Content  string
		Reactors struct {
			Edges []*struct {
				ReactedAt time.Time
				Node      struct {
					Bot account `graphql:"... on Bot"`
				}
			}
		} `graphql:"reactors(first:100)"`
	}
}
