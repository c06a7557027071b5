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

type reviewCommentNode struct {
	post
	PublishedAt *time.Time
	ReplyTo     *struct{ URL string }
}

type discussionCommentNode struct {
	post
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
	UpdatedAt time.Time
	Closed    bool
	Reactions struct {
		TotalCount int
		Nodes      []*struct{ CreatedAt time.Time }
	} `graphql:"reactions(last:5,orderBy:{field:CREATED_AT,direction:ASC})"`
}

type labelledDiscussion struct {
	listed
	Labels labelPage `graphql:"labels(first:100)"`
}

type issueHit struct {
	Thread listed `graphql:"... on Issue"`
}

type pullHit struct {
	Thread listed `graphql:"... on PullRequest"`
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
