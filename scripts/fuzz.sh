#!/bin/sh
# Runs every fuzz target for the given time, such as 2m.
# Minimising is cut short, or it would take most of that time.
set -eu
git grep -E '^func Fuzz' -- '*_test.go' | sed -E 's|/[^/]*_test.go:func (Fuzz[A-Za-z0-9]*).*| \1|' |
  while read -r package target; do
    echo "== $package $target"
    go test "./$package" -run '^$' -fuzz "^$target\$" -fuzztime "$1" -fuzzminimizetime 100x </dev/null
  done
