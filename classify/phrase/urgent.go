package phrase

import "slices"

// UrgentWords returns what marks a thread as urgent by default.
func UrgentWords() []string {
	return expand(`security, vulnerability, vulnerabilities, vulnerable, CVE, exploit, exploitable, data loss,
		漏洞, 数据丢失, 脆弱性, 취약점, уязвимость, уязвимости, Sicherheitslücke, Datenverlust, vulnerabilidad, vulnerabilidade, vulnérabilité, ثغرة`)
}

var (
	// everyday words have harmless senses, so in running text they count only within one of alarms.
	everyday = []string{"security", "exploit", "vulnerable"}
	alarms   = bookOf(`security issue|issues|hole|bug|flaw|incident|breach|advisory|problem|risk|fix|patch|alert,
		an|known|remote|working|active|day exploit, vulnerable to|version|dependency`)
	// With another word after it, "exploit" is taken for a verb.
	exploitNouns = bookOf("exploit in|for|via|found|of|on|using|allows|with|that|lets|code|report|poc")
)

// IsUrgentTitle reports whether a title or label has one of the urgent words.
func IsUrgentTitle(title string, urgent Book) bool {
	words := AppendWords(nil, title)
	for i, word := range words {
		isVerb := word == "exploit" && i+1 < len(words) && exploitNouns().match(words[i:]) == 0 &&
			!containsAny(fold(title), "exploit:", "exploit]", "exploit)", "exploit -") && (i == 0 || alarms().match(words[i-1:]) == 0)
		if !isVerb && urgent.match(words[i:]) > 0 {
			return true
		}
	}
	return false
}

// IsUrgentText is for a chat message, which has no title. It reads the writer's own sentences.
func IsUrgentText(text string, urgent Book) bool {
	for _, s := range readChatPost(text) {
		words := AppendWords(nil, string(s.words))
		for i, word := range words {
			length := urgent.match(words[i:])
			if length == 1 && slices.Contains(everyday, word) {
				length = max(alarms().match(words[i:]), alarms().match(words[max(i-1, 0):]))
			}
			if length > 0 {
				return true
			}
		}
	}
	return false
}
