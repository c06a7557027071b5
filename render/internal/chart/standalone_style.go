package chart

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A standalone figure has no style sheet, so each class of a drawing becomes attributes. These follow the site's light theme.

const (
	inkColour     = "#1f1d1a"
	softColour    = "#5d5850"
	accentColour  = "#0b6b74"
	againstColour = "#cc3311"
)

// classColours are what "$own" stands for in a style.
var classColours = map[string]string{
	"cascade": "#d55e00", "stall-burst": "#cc79a7", "trickle": "#56b4e9", "split": "#e6b000", "mixed": "#009e73", "surges": "#ee3377",
}

// A later class of an element overrides an earlier one.
var classStyles = map[string]string{
	"tick": "fill=$soft", "note": "font-weight=bold", "event": "fill=$soft font-size=13",
	"start": "text-anchor=start", "end": "text-anchor=end",

	"axis": "stroke=$soft stroke-opacity=0.6", "guide": "stroke=$soft stroke-opacity=0.6 stroke-dasharray=4,3", "grid": "stroke=#ddd7cc",
	"rug": "stroke=$ink", "whisker": "stroke=$ink stroke-width=1.5", "reach": "stroke=$own stroke-opacity=0.35 stroke-width=4",
	"curve": "fill=none stroke=$own stroke-width=2 stroke-linejoin=round", "expected": "stroke=$soft stroke-width=1.5 stroke-dasharray=4,3",

	"usual": "fill=#ded8cb", "unseen-time": "fill=#e6e1d6", "solid": "fill=$own", "dot": "fill=$own", "hollow": "fill=#fff stroke=$own",
	"bar": "fill=#99c1c5", "listening": "fill=#99c1c5", "now": "fill=$own", "gap": "fill=$ink",
	"band": "fill=$own fill-opacity=0.3", "burst": "", "dark": "fill=#fff fill-opacity=0.75 stroke=$soft stroke-dasharray=2,3",
	"for": "fill=$own fill-opacity=0.36 stroke=$own", "opposed": "fill=$against fill-opacity=0.5 stroke=$against",
	"in-part": "fill=none stroke=$soft stroke-dasharray=2,3", "arrow": "fill=$own",
	"late": "fill=none stroke=$ink stroke-dasharray=2,2",
}

// styleAttributes fails on a class that it does not know, which would be drawn in plain black.
func styleAttributes(classes string) (string, error) {
	own, values := accentColour, map[string]string{}
	for class := range strings.FieldsSeq(classes) {
		style, known := classStyles[class]
		if colour, coloured := classColours[class]; coloured {
			own = colour
		} else if !known {
			return "", fmt.Errorf("the class %q has no style for print", class)
		}
		for setting := range strings.FieldsSeq(style) {
			name, value, _ := strings.Cut(setting, "=")
			values[name] = value
		}
	}
	colours := map[string]string{"$own": own, "$ink": inkColour, "$soft": softColour, "$against": againstColour}
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(values)) {
		fmt.Fprintf(&text, ` %s="%s"`, name, cmp.Or(colours[values[name]], values[name]))
	}
	return text.String(), nil
}
