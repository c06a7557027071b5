package config

import (
	"reflect"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/timetext"
)

// Path returns the file that the settings came from, or "" if they are the defaults.
func (c *Config) Path() string { return c.source.path }

// Describe returns every setting that shaped an analysis, by its key. The options are the settings
// after the flags. What is ignored is only counted, since its owner did not want it published.
func (c *Config) Describe(o classify.Options) map[string]any {
	var asOf any
	if o.AsOf != 0 {
		asOf = timetext.Format(o.AsOf)
	}
	return map[string]any{
		"method": o.Method, "window": o.Window.String(), "period": o.Period.String(), "as_of": asOf, "omit_own": o.OmitOwnReactions,
		"maintainers": o.Maintainers, "bots": o.Bots, "thresholds": byKey(c.Thresholds), "asks": byKey(c.Asks), "votes": byKey(c.Votes),
		"people": o.People, "same_groups": len(o.Same), "apart_groups": len(o.Apart), "areas": byKey(c.Areas),
		"ignored": map[string]int{"threads": len(c.Ignore.Threads), "labels": len(c.Ignore.Labels), "accounts": len(c.Ignore.Accounts)},
	}
}

// Conceal puts counts in place of a description's lists of accounts and labels, which may be those of private rooms.
func (c *Config) Conceal(described map[string]any) {
	described["maintainers"], described["bots"], described["people"] = len(c.Maintainers), len(c.Bots), len(c.People)
	described["areas"] = map[string]int{"labels": len(c.Areas.Labels), "except": len(c.Areas.Except), "join": len(c.Areas.Join)}
}

func byKey(table any) map[string]any {
	values := map[string]any{}
	for field, value := range reflect.ValueOf(table).Fields() {
		values[field.Tag.Get("toml")] = value.Interface()
	}
	return values
}
