#!/usr/bin/env bash
# Checks the build tags that choose languages. Only package rules has tagged files, so only it is vetted for each.
set -euo pipefail
cd "$(dirname "$0")/.."
rules=./internal/syntax/rules

# languages TAGS lists the languages that a build registers.
languages() {
	go list -tags "$1" -f '{{range .GoFiles}}{{println .}}{{end}}' $rules | (cd $rules && xargs sed -n 's/.*register("\([a-z]*\)".*/\1/p') | sort
}

# check TAGS LANGUAGES
check() {
	[[ $(languages "$1") == "$2" ]] || { echo "FAIL $1 builds:" $(languages "$1") >&2; exit 1; }
	go vet -tags "$1" $rules || { echo "FAIL $1" >&2; exit 1; }
}

all=$(languages '')
[[ -n $all ]]
check siftdiff_only ''
go vet -tags siftdiff_only ./...
for language in $all; do
	check "siftdiff_only,siftdiff_$language" "$language"
	check "siftdiff_no_$language" "$(grep -vx "$language" <<<"$all")"
	echo "ok   $language alone, and left out"
done
