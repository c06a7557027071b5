package teams

import (
	"testing"

	"github.com/reactions/reactions/internal/source/loosejson"
	"github.com/reactions/reactions/internal/source/scrub"
)

func TestEmoji(t *testing.T) {
	for key, want := range map[string]string{
		"Like": "+1", "yes-tone3": "+1", "no": "-1", "laugh": "laughing", "😆": "laughing", "launch": "rocket",
		"2705_whiteheavycheckmark": "white_check_mark",
		"1f468_200d_1f9b2_manbald": "bald_man", "face_massage": "face_massage", "party-parrot;0-abc": "party-parrot",
		"99999_nothing": "99999_nothing",
	} {
		names := scrub.Emoji{}
		if got, _ := Emoji(key, names); got != names.Fold(want) {
			t.Errorf("%q is %q, want %q", key, got, want)
		}
	}
}

func TestHTMLText(t *testing.T) {
	got := HTMLText(`<blockquote itemtype="http://schema.skype.com/Reply"><p>When?</p></blockquote><script>x()</script>` +
		`<p>At  1 &lt; 2<br>sharp <img itemtype="http://schema.skype.com/Emoji" alt="🙂"><img alt="image"></p>`)
	if want := "At 1 < 2\nsharp 🙂"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPostKeepsWhatIsSoundAndCountsTheRest(t *testing.T) {
	const when = `"createdDateTime":"2026-03-02T09:00:00Z"`
	record, err := loosejson.Parse(`{"id":"1",` + when + `,"subject":"Plans","channelIdentity":{"channelId":"c"},
		"reactions":[{"reactionType":"like",` + when + `,"user":{"user":{"id":"a"}}},{"reactionType":"like"},7],
		"replies@odata.nextLink":"next","replies":[
			{"id":"2",` + when + `,"reactions":[{"reactionType":"wobble",` + when + `,"user":{"user":{"id":"b"}}}]},
			{"id":"3",` + when + `,"deletedDateTime":"2026-03-03T09:00:00Z","body":{"content":"Oops"}},
			{"id":"4",` + when + `,"messageType":"systemEventMessage"},{"id":"5"}]}`)
	post := ReadPost(record, scrub.Emoji{})
	if err != nil || len(post.Messages) != 3 || post.Channel != "c" || post.MoreReplies != "next" ||
		post.MalformedReactions != 2 || post.Notices != 1 || post.Unusable != 1 || len(post.UnknownKeys) != 1 {
		t.Fatalf("got %+v, %v", post, err)
	}
	if m := post.Messages[0]; m.Subject != "Plans" || m.Whole || len(m.Reactions) != 1 || m.Reactions[0].Emoji.String() != "+1" {
		t.Errorf("the post is %+v", m)
	}
	if m := post.Messages[1]; m.ParentID != "1" || !m.Whole {
		t.Errorf("the reply is %+v", m)
	}
	if m := post.Messages[2]; m.DeletedAt == 0 || m.Text != "" {
		t.Errorf("the deleted reply is %+v", m)
	}
}
