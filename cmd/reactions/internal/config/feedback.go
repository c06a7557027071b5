package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/mail"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/internal/web/feedback/widget"
)

const defaultRetention = 90 * 24 * time.Hour

// Feedback holds the [feedback] table. A site without one asks its readers nothing.
type Feedback struct {
	URL       string             `toml:"url"`
	Retention *Duration          `toml:"retention"`
	From      string             `toml:"from"`
	Domains   []string           `toml:"domains"`
	Variants  map[string]variant `toml:"variants"`
}

type variant struct {
	Channel string    `toml:"channel"`
	Weight  *float64  `toml:"weight"`
	Prompt  *string   `toml:"prompt"`
	Delay   *Duration `toml:"delay"`
	Stay    *Duration `toml:"stay"`
	Every   *int      `toml:"every"`
	Hint    *bool     `toml:"hint"`
}

// variantKeys lists the tables of the variants, and their keys. The table of those is the one that key is in, if it is in one.
func variantKeys(key string) (keys []string) {
	const table = "feedback.variants."
	for _, v := range widget.Defaults() {
		keys = append(keys, table+v.Name)
	}
	name := "NAME"
	if rest, ok := strings.CutPrefix(key, table); ok {
		name, _, _ = strings.Cut(rest, ".")
	}
	return append(keys, keysOf(reflect.TypeFor[variant](), table+name+".")...)
}

// Widget returns what the pages need, or nil if there is no table. Its Collector is "" if the table has no url.
func (f *Feedback) Widget() *widget.Settings {
	if f == nil {
		return nil
	}
	variants, _ := f.variants() // they were checked on loading
	s := &widget.Settings{Collector: strings.TrimRight(f.URL, "/"), Variants: variants, Retention: defaultRetention, Email: f.From != ""}
	if f.Retention != nil {
		s.Retention = f.Retention.Duration
	}
	return s
}

var hostName = regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9])?$`)

func (f *Feedback) validate() error {
	if f == nil {
		return nil
	}
	if err := checkCollector(f.URL); err != nil {
		return fmt.Errorf("[feedback] url: %w", err)
	}
	if f.Retention != nil && f.Retention.Duration < 24*time.Hour {
		return errors.New(`[feedback] retention is under a day; write one like "90d"`)
	}
	if _, err := mail.ParseAddress(f.From); f.From != "" && err != nil {
		return fmt.Errorf(`[feedback] from is %q; write a sender like "Reactions <digest@example.org>"`, f.From)
	}
	for _, domain := range f.Domains {
		if !hostName.MatchString(domain) {
			return fmt.Errorf(`[feedback] domains has %q; write only what follows the @, like "example.org"`, domain)
		}
	}
	_, err := f.variants()
	return err
}

// checkCollector is strict, since the address goes into each page's security policy, and its links carry secrets.
func checkCollector(address string) error {
	if err := CheckBaseURL(address); err != nil || address == "" {
		return err
	}
	u, _ := url.Parse(address)
	switch host := u.Hostname(); {
	case u.User != nil:
		return errors.New("it holds a user name, which every page would publish; leave that out")
	case !hostName.MatchString(host):
		return fmt.Errorf("%q is not a host name in ASCII; write one like https://feedback.example.org", host)
	case u.Scheme != "https" && host != "localhost" && !net.ParseIP(host).IsLoopback():
		return errors.New("readers' answers would travel unencrypted; use https")
	}
	return nil
}

// variants returns the three that every site has, and then the owner's own, by name.
func (f *Feedback) variants() ([]widget.Variant, error) {
	all := widget.Defaults()
	for _, name := range slices.Sorted(maps.Keys(f.Variants)) {
		v, err := f.Variants[name].resolve(name)
		if err != nil {
			return nil, fmt.Errorf("[feedback.variants.%.40s]: %w", name, err)
		}
		if i := slices.IndexFunc(all, func(known widget.Variant) bool { return known.Name == name }); i >= 0 {
			all[i] = v
		} else {
			all = append(all, v)
		}
	}
	weights := map[string]float64{}
	for _, v := range all {
		if weights[v.Channel] += v.Weight; weights[v.Channel] > 100+1e-9 {
			return nil, fmt.Errorf("the weights of the %[1]s variants come to over 100; lower one, such as that of [feedback.variants.%[1]s]",
				v.Channel)
		}
	}
	return all, nil
}

// resolve lays a table over the defaults of its channel.
func (t variant) resolve(name string) (v widget.Variant, err error) {
	defaults := map[string]widget.Variant{}
	for _, d := range widget.Defaults() {
		defaults[d.Channel] = d
	}
	v, known := defaults[cmp.Or(t.Channel, name)]
	_, builtIn := defaults[name]
	switch {
	case !widget.Name.MatchString(name):
		return v, errors.New("a name has up to 40 letters, digits, hyphens and underscores")
	case !known:
		return v, errors.New(`it needs a channel: "word", "picker" or "micro"`)
	case builtIn && v.Channel != name:
		return v, fmt.Errorf("that name belongs to the %s channel; choose another", name)
	case !builtIn && t.Weight == nil:
		return v, errors.New("it needs a weight, the percentage of readers who get it")
	}
	if key := t.strayKey(v); key != "" {
		return v, fmt.Errorf("the %s channel has no %q; docs/feedback.md lists its options", v.Channel, key)
	}
	v.Name = name
	t.layOver(&v)
	return v, t.checkRanges(v)
}

// strayKey returns an option that the channel, given by its defaults, does not have.
func (t variant) strayKey(defaults widget.Variant) string {
	switch {
	case t.Prompt != nil && defaults.Prompt == "":
		return "prompt"
	case t.Stay != nil && defaults.Stay == 0:
		return "stay"
	case t.Every != nil && defaults.Every == 0:
		return "every"
	case t.Hint != nil && defaults.Channel != widget.Picker:
		return "hint"
	}
	return ""
}

func (t variant) layOver(v *widget.Variant) {
	v.Weight = *cmp.Or(t.Weight, &v.Weight)
	v.Prompt = *cmp.Or(t.Prompt, &v.Prompt)
	v.Every = *cmp.Or(t.Every, &v.Every)
	v.Hint = *cmp.Or(t.Hint, &v.Hint)
	if t.Delay != nil {
		v.Delay = t.Delay.Milliseconds()
	}
	if t.Stay != nil {
		v.Stay = t.Stay.Milliseconds()
	}
}

func (t variant) checkRanges(v widget.Variant) error {
	// A bare number is hours, which is never what is meant here.
	outOfRange := func(d *Duration) bool {
		return d != nil && (d.Duration < 100*time.Millisecond || d.Duration >= time.Hour)
	}
	switch {
	case !(v.Weight >= 0 && v.Weight <= 100):
		return errors.New("weight is a percentage, from 0 to 100")
	case outOfRange(t.Delay) || outOfRange(t.Stay):
		return errors.New(`delay and stay are from "100ms" to under an hour; write the unit, as in "3s" or "10m"`)
	case t.Every != nil && v.Every < 1:
		return errors.New("every is a number of findings, 1 or more")
	case t.Prompt != nil && (strings.TrimSpace(v.Prompt) == "" || len([]rune(v.Prompt)) > 120):
		return errors.New("prompt is one short line, of up to 120 characters")
	}
	return nil
}
