package config

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"
)

const maxNesting = 100

func parse(text []byte, path string) (*Config, error) {
	if tooDeep(text) {
		return nil, fmt.Errorf("%s: lists or tables are nested more than %d deep; check that this is a settings file", path, maxNesting)
	}
	// A newer file may have keys that are unknown here; its version is the real cause.
	var header struct{ Version int }
	if toml.Unmarshal(text, &header) == nil && header.Version > version {
		return nil, fmt.Errorf("%s: the settings have version %d, and this program reads up to version %d; upgrade reactions",
			path, header.Version, version)
	}
	c := defaults()
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(c)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := &unknown.Errors[0]
		line, column := first.Position()
		key := strings.Join(first.Key(), ".")
		return nil, fmt.Errorf("%s:%d:%d: unknown key %.60q; %s", path, line, column, key, suggest(key))
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		return nil, fmt.Errorf("%s:%d:%d: %s", path, line, column, explain(syntax))
	}
	if err == nil {
		err = c.validate()
	}
	c.source = source{path, text}
	if err != nil {
		return nil, fmt.Errorf("%s: %s", c.source.place(err, (*Config).validate), strings.TrimPrefix(err.Error(), "toml: "))
	}
	return c, nil
}

func tooDeep(text []byte) bool {
	depth := 0
	for _, c := range text {
		switch c {
		case '[', '{':
			if depth++; depth > maxNesting {
				return true
			}
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return false
}

var wrongType = regexp.MustCompile(`cannot (?:decode|store) (?:TOML |a |an )?(\w+) .*of type (\S+)`)

var examples = map[string]string{
	"[]string": `a list, like ["a", "b"]`, "string": "text in quotes", "int": "a whole number", "float64": "a number",
}

// explain words the library's error without the names of Go types.
func explain(err *toml.DecodeError) string {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	if match := wrongType.FindStringSubmatch(message); match != nil && examples[match[2]] != "" {
		return "the value has the wrong type (" + match[1] + "); write " + examples[match[2]]
	}
	if strings.HasPrefix(message, "cannot decode") || strings.HasPrefix(message, "cannot store") {
		return "the value has the wrong type; docs/config.md shows each key and [table]"
	}
	// The library reports the first byte of a curly quote or a no-break space.
	if strings.Contains(message, "U+00E2") || strings.Contains(message, "U+00C2") {
		return `a word processor's quote or space is here; use straight quotes (") and plain spaces`
	}
	if strings.Contains(message, "; ") {
		return message
	}
	return message + `; settings look like: method = "paced"`
}

// suggest names the known key that is nearest, in spelling or in another table.
func suggest(key string) string {
	key = strings.ToLower(key[:min(len(key), 100)])
	best := nearest(key)
	table := strings.TrimSuffix(best, lastPart(best))
	switch {
	case best == "":
		return "docs/config.md lists the keys"
	case table != "":
		return fmt.Sprintf("did you mean %q under [%s]?", lastPart(best), strings.TrimSuffix(table, "."))
	case strings.Contains(key, "."):
		return fmt.Sprintf("did you mean %q, above the first [table]?", best)
	}
	return fmt.Sprintf("did you mean %q?", best)
}

// nearest returns "" if no key is near. Of two with names as near, it takes the one whose table is nearer.
func nearest(key string) (best string) {
	bestName, bestWhole := max(3, len(lastPart(key))/2), 0
	for _, known := range append(keysOf(reflect.TypeFor[Config](), ""), variantKeys(key)...) {
		whole := levenshtein.ComputeDistance(key, known)
		name := min(whole, levenshtein.ComputeDistance(lastPart(key), lastPart(known)))
		if name < bestName || (name == bestName && whole < bestWhole) {
			best, bestName, bestWhole = known, name, whole
		}
	}
	return best
}

func lastPart(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }

func keysOf(t reflect.Type, prefix string) (keys []string) {
	for field := range t.Fields() {
		if name := field.Tag.Get("toml"); name != "" {
			keys = append(keys, prefix+name)
			if field.Type.Kind() == reflect.Struct {
				keys = append(keys, keysOf(field.Type, prefix+name+".")...)
			} else if field.Type.Kind() == reflect.Pointer && field.Type.Elem().Kind() == reflect.Struct {
				keys = append(keys, keysOf(field.Type.Elem(), prefix+name+".")...)
			}
		}
	}
	return keys
}
