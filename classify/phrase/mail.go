package phrase

import (
	"slices"
	"strings"
	"sync"
)

// A lineKind says whose words a line of a reply holds.
type lineKind int

const (
	ownLine    lineKind = iota
	quotedLine          // its writer chose to quote it
	mailedLine          // a mail program quoted it
)

// replyLines yields the lines of a reply that are not blank, without an e-mail's header and signature, and quotes without their marks.
func replyLines(text string) func(yield func(string, lineKind) bool) {
	return func(yield func(string, lineKind) bool) {
		quotes := quotedLine
		for rest := text; rest != ""; {
			from := rest
			var line string
			line, rest, _ = strings.Cut(rest, "\n")
			trimmed := strings.TrimSpace(line)
			switch {
			case trimmed == "":
			case trimmed[0] == '>':
				if _, isHeader := afterAttribution(strings.TrimLeft(trimmed, "> ")); isHeader {
					quotes = mailedLine
				} else if !yield(strings.TrimLeft(trimmed, "> "), quotes) {
					return
				}
			case endsMail(trimmed, rest):
				return
			case isMailersLine(trimmed):
			default:
				if after, isHeader := afterAttribution(from); isHeader {
					rest, quotes = after, mailedLine
				} else if !yield(line, ownLine) {
					return
				}
			}
		}
	}
}

// afterAttribution skips "On Monday, Ada wrote:", which mail programs wrap over as many as three lines.
func afterAttribution(text string) (rest string, found bool) {
	const longest = 200
	rest = text
	for lines := 0; lines < 3 && rest != ""; lines++ {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		header := strings.TrimSpace(text[:len(text)-len(rest)])
		dated := lines > 0 || strings.Contains(line, "20") // a year
		switch {
		case len(header) > longest:
			return "", false
		case lines == 0 && strings.HasSuffix(header, " wrote:"):
			return rest, true
		case !dated:
			return "", false
		case strings.HasSuffix(header, ":"), strings.HasSuffix(header, "："):
			return rest, hasAddress(header) || containsAny(header, "wrote", "écrit", "schrieb", "escribió", "escreveu", "scritto", "schreef",
				"napisał", "skrev", "写道", "寫道", "작성", "написал", "пишет")
		}
	}
	return "", false
}

// hasAddress knows an e-mail address from a mention by what comes before its "@".
func hasAddress(text string) bool {
	at := strings.LastIndexByte(text, '@')
	return at > 0 && (text[at-1] == '*' || isInWord(rune(text[at-1])))
}

var (
	forwardingTitles = bookOf(`original message, original mail, reply message, forwarded message, replied message, ursprüngliche nachricht,
		message d'origine, mensaje original, mensagem original, исходное сообщение, 原始邮件, 原始郵件, 回复的原邮件`)
	signOffs = bookOf("regards, best regards, kind regards, best, cheers, sincerely, thanks, thank you, many thanks")
	mailers  = bookOf(`sent from my|mail|outlook|yahoo|proton|gmail, sent with proton|protonmail, get outlook for, envoyé de|depuis mon,
		von meinem, enviado desde mi, enviado do meu, отправлено с|из, 发自我的, 从我的`)
)

// endsMail reports whether a line starts a signature, or a copy of the mail that was answered.
func endsMail(line, rest string) bool {
	switch {
	case line == "--":
		return true
	case strings.HasPrefix(line, "--"):
		return forwardingTitles().FoundIn(AppendWords(nil, strings.ReplaceAll(line, "&nbsp;", " ")))
	case strings.HasPrefix(line, "____"):
		next, _, _ := strings.Cut(strings.TrimSpace(rest), "\n")
		return isSenderLine(next)
	case strings.HasSuffix(line, ",") && len(line) < 16:
		words, name := AppendWords(nil, line), strings.TrimSpace(rest)
		return len(words) > 0 && signOffs().match(words) == len(words) && len(name) < 25 && strings.Count(name, " ") < 2
	}
	return isSenderLine(line) && hasAddress(line)
}

func isSenderLine(line string) bool {
	name, _, _ := strings.Cut(line[:min(len(line), 16)], ":")
	switch strings.TrimSpace(name) {
	case "From", "Von", "De", "Da", "Van", "От", "发件人", "差出人":
		return true
	}
	return false
}

// isMailersLine knows "Sent from my phone".
func isMailersLine(line string) bool {
	if len(line) > 90 || !containsAny(line, "Sent ", "Get Outlook", "Env", "gesendet", "Отправлено", "我的") {
		return false
	}
	words := AppendWords(nil, line)
	return mailers().match(words) > 0 && (words[0] != "从" || strings.HasSuffix(line, "发送"))
}

var (
	// automatic mail says that it is, in words that a person who discusses such mail would not begin with.
	automaticOpenings = bookOf(`this is an automatic|automated|auto reply|response|email|mail|message, this is an autoreply,
		this is an automatically generated, automatische antwort, dies ist eine automatische, abwesenheitsnotiz, réponse automatique,
		ceci est une réponse automatique, respuesta automática, resposta automática, автоматический ответ, это автоматический ответ,
		delivery has failed to, your message could not be delivered, your message wasnt delivered, this is the mail system,
		这是来自qq邮箱的假期自动回复, 这是自动回复, 这是一封自动回复, このメールは自動`)
	absences = bookOf(`out of office, out of the office, away from the|my office|desk, on vacation|holiday|leave,
		on annual|parental|maternity|paternity|sick leave, nicht im büro, außer haus, im urlaub, abwesend, absent|absente du bureau,
		suis absent|absente, actuellement absent|absente, en congé|congés, fuera de la oficina, de vacaciones, fora do escritório,
		в отпуске, 休假, 不在`)
	mailTalk = bookOf(`your email|mail|message, your e mail, access to email|mail|emails, access to my email|mail|emails, access to e mail,
		urgent matters|requests|inquiries|enquiries, immediate assistance, upon my return, ihre e mail, ihre nachricht|mail, dringenden fällen,
		votre message|mail|courriel, cas durgence, su correo|mensaje, sua mensagem, ваше письмо, 您的邮件, 你的邮件, メール`)
	receipts = bookOf("邮件已收到, 邮件我已收到, 邮件我已经收到, 邮件已经收到, 来信已收到, 已收到您的邮件, 已收到你的邮件, 已收到您的来信")
)

// IsAutomaticMail reports whether a reply is an out-of-office note, a receipt or a bounce.
// "I am on holiday, and will look on Monday" is none: it does not speak of mail.
func IsAutomaticMail(text string) bool {
	const opening = 400 // bytes
	text = text[:min(len(text), opening)]
	if !mayBeAutomatic(text) {
		return false
	}
	var words []string
	for line, kind := range replyLines(text) {
		if kind != ownLine {
			continue
		}
		if strings.Contains(line, "`") {
			return false
		}
		if len(words) == 0 && containsAny(fold(line[:min(len(line), 20)]), "automatic reply:", "auto-reply:", "autoreply:", "自动回复:") {
			return true
		}
		words = AppendWords(words, line)
	}
	return automaticOpenings().match(words) > 0 || receipts().FoundIn(words) || (absences().FoundIn(words) && mailTalk().FoundIn(words))
}

// mailStems are parts of the words without which no mail is automatic. Each has at least 4 bytes.
var mailStems = []string{
	"utomat", "uto-", "utorep", "uto re", "mail", "Mail", "r message", "re message", "rgent", "ssistance",
	"my return", "achricht", "wesenheit",
	"ensaje", "ensagem", "utomát", "Delivery", "correo", "courriel", "urgence",
	"ringend", "ответ", "письмо", "邮件", "回复", "来信", "メール",
}

func stemHash(fourBytes uint32) uint32 { return fourBytes * 2654435761 >> 20 }

var stemStarts = sync.OnceValue(func() *[1 << 12]bool {
	var starts [1 << 12]bool
	for _, s := range mailStems {
		starts[stemHash(uint32(s[0])<<24|uint32(s[1])<<16|uint32(s[2])<<8|uint32(s[3]))] = true
	}
	return &starts
})

// mayBeAutomatic looks for all the stems in one pass, since it reads every reply of a corpus.
func mayBeAutomatic(text string) bool {
	starts, last := stemStarts(), uint32(0)
	for i := range len(text) {
		if last = last<<8 | uint32(text[i]); starts[stemHash(last)] && i >= 3 &&
			slices.ContainsFunc(mailStems, func(stem string) bool { return strings.HasPrefix(text[i-3:], stem) }) {
			return true
		}
	}
	return false
}
