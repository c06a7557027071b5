// Package config reads reactions.toml. The keys are described in docs/config.md.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"regexp"
	"time"

	"github.com/reactions/reactions/internal/base/timetext"
)

// DefaultPath is read, if it exists, when no other file is named.
const DefaultPath = "reactions.toml"

const version = 1

// A Config holds every setting, with defaults for those that the file lacks.
type Config struct {
	Version int      `toml:"version"`
	Repos   []string `toml:"repos"`

	Method      string   `toml:"method"`
	Window      Duration `toml:"window"`
	Period      Duration `toml:"period"`
	Maintainers []string `toml:"maintainers"`
	Bots        []string `toml:"bots"`
	People      []string `toml:"people"`

	Title      string   `toml:"title"`
	BaseURL    string   `toml:"base_url"`
	Accent     string   `toml:"accent"`
	Pages      string   `toml:"pages"` // relative to the working folder once loaded
	StaleAfter Duration `toml:"stale_after"`

	IncludeRooms []string `toml:"include_rooms"` // private rooms to publish

	Thresholds thresholds `toml:"thresholds"`
	Asks       asks       `toml:"asks"`
	Votes      votes      `toml:"votes"`
	Ignore     ignore     `toml:"ignore"`
	Areas      areas      `toml:"areas"`

	Same  []threadList `toml:"same"`
	Apart []threadList `toml:"apart"`

	Teams []team `toml:"team"`

	Fetch Fetch        `toml:"fetch"`
	Lens  lensSettings `toml:"lens"`

	Feedback *Feedback `toml:"feedback"` // nil unless the file has the table

	source source
}

// A Duration is written "48h", "30m" or "7d", or as a bare number of hours.
type Duration struct{ time.Duration }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Duration) UnmarshalText(text []byte) (err error) {
	d.Duration, err = timetext.ParseDuration(string(text))
	return err
}

// MarshalText implements [encoding.TextMarshaler].
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

func defaults() *Config {
	c := &Config{Version: version, StaleAfter: Duration{8 * 24 * time.Hour}, Lens: defaultLens()}
	c.setAnalysisDefaults()
	return c
}

// Load reads the named file. With no name it reads DefaultPath, or returns the
// defaults if there is no such file.
func Load(path string) (*Config, error) {
	optional := path == ""
	if optional {
		path = DefaultPath
	}
	text, err := readText(path)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return defaults(), nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w; check --config, or write the file with `reactions init`", path, pathErr.Err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c, err := parse(text, path)
	if err == nil && c.Pages != "" && !filepath.IsAbs(c.Pages) {
		c.Pages = filepath.Join(filepath.Dir(path), c.Pages)
	}
	return c, err
}

var hexColour = regexp.MustCompile(`^#([0-9a-fA-F]{3}){1,2}$`)

func (c *Config) validate() error {
	if c.Accent != "" && !hexColour.MatchString(c.Accent) {
		return fmt.Errorf(`accent is %q; write a colour like "#0b6e99"`, c.Accent)
	}
	if err := CheckBaseURL(c.BaseURL); err != nil {
		return fmt.Errorf("base_url: %w", err)
	}
	if err := c.Feedback.validate(); err != nil {
		return err
	}
	if err := c.validateTeams(); err != nil {
		return err
	}
	return c.validateAnalysis()
}

// CheckBaseURL accepts "" and the web address of a folder.
func CheckBaseURL(address string) error {
	if address == "" {
		return nil
	}
	u, err := url.Parse(address)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Host == "" || u.RawQuery != "" || u.Fragment != "" {
		return fmt.Errorf("%q is not a web address; write one like https://example.org/reactions/", address)
	}
	return nil
}
