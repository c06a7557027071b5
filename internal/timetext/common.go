package timetext

import (
	"time"

	"github.com/reactions/reactions/corpus"
)

// ParseCommon reads the form that nearly every time has, RFC 3339 from 1970 on,
// several times faster than [Parse] and without copying bytes. It declines all else.
func ParseCommon[Text string | []byte](text Text) (t corpus.Time, ok bool) {
	if len(text) < 20 || text[4] != '-' || text[7] != '-' || text[10] != 'T' || text[13] != ':' || text[16] != ':' {
		return 0, false
	}
	ok = true
	pair := func(at, most int) int {
		tens, ones := text[at]-'0', text[at+1]-'0'
		n := 10*int(tens) + int(ones)
		ok = ok && tens <= 9 && ones <= 9 && n <= most
		return n
	}
	year, month, day := 100*pair(0, 89)+pair(2, 99), pair(5, 12), pair(8, 31)
	seconds := 3600*pair(11, 23) + 60*pair(14, 59) + pair(17, 59)
	end, micros := 19, 0
	if text[end] == '.' {
		for place := 100000; end+1 < len(text) && text[end+1]-'0' <= 9; place /= 10 {
			end++
			micros += place * int(text[end]-'0')
		}
		ok = ok && end > 19
		end++
	}
	switch rest := len(text) - end; {
	case rest == 1 && text[end] == 'Z':
	case rest == 6 && text[end] == '+' && text[end+3] == ':':
		seconds -= 3600*pair(end+1, 23) + 60*pair(end+4, 59)
	case rest == 6 && text[end] == '-' && text[end+3] == ':':
		seconds += 3600*pair(end+1, 23) + 60*pair(end+4, 59)
	default:
		return 0, false
	}
	midnight := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	ok = ok && year >= 1970 && month > 0 && day > 0 && (day <= 28 || midnight.Day() == day)
	return corpus.UnixMicro((midnight.Unix()+int64(seconds))*1e6 + int64(micros)), ok
}
