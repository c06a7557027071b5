package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// areas has the fields of [classify.AreaRules], in their order.
type areas struct {
	Labels []string            `toml:"labels"`
	Except []string            `toml:"except"`
	Join   map[string][]string `toml:"join"`
}

func (a areas) validate() error {
	isBlank := func(text string) bool { return strings.TrimSpace(text) == "" }
	if slices.ContainsFunc(slices.Concat(a.Labels, a.Except), isBlank) {
		return errors.New(`[areas] has an empty pattern; write one like "area/*"`)
	}
	for _, name := range slices.Sorted(maps.Keys(a.Join)) {
		if labels := a.Join[name]; isBlank(name) || len(labels) == 0 || slices.ContainsFunc(labels, isBlank) {
			return fmt.Errorf(`[areas.join] %.60q needs a name and labels; write one like Storage = ["disk", "s3*"]`, name)
		}
	}
	return nil
}
