package mirror

import (
	"crypto/rand"
	"fmt"
	"regexp"
)

// Registration returns the file that makes a homeserver accept the mirror as an
// application service, with new tokens. Its account is @name:serverName.
func Registration(name, serverName string) (string, error) {
	if !regexp.MustCompile(`^[a-z_][a-z0-9._-]{0,63}$`).MatchString(name) {
		return "", fmt.Errorf("%q cannot name an account; use small letters, digits, dots, hyphens and underscores", name)
	}
	if !regexp.MustCompile(`^([A-Za-z0-9.-]+|\[[0-9A-Fa-f:.]+\])(:\d{1,5})?$`).MatchString(serverName) {
		return "", fmt.Errorf("%q is not a server's name; give what follows the first colon in its users' ids, such as example.org", serverName)
	}
	return fmt.Sprintf(`# An application service for the reactions mirror. Keep this file secret.
id: "%[1]s-mirror"
url: null # the mirror only sends, so the homeserver has nothing to call
as_token: "%[2]s"
hs_token: "%[3]s"
sender_localpart: "%[1]s"
rate_limited: false
namespaces:
  users:
    - exclusive: true
      regex: '^@%[4]s(_[0-9a-f]+)?:%[5]s$'
  aliases: []
  rooms: []
`, name, newToken(), newToken(), regexp.QuoteMeta(name), regexp.QuoteMeta(serverName)), nil
}

func newToken() string { return rand.Text() + rand.Text() }
