#!/usr/bin/env bash
# Installs the last commit in each way that docs/install.md describes, and compares files with each install.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export GOWORK=off

# expect WHAT PATTERN TEXT
expect() {
	grep -qE -- "$2" <<<"$3" || { printf 'FAIL %s: expected %s in:\n%s\n' "$1" "$2" "$3" >&2; exit 1; }
	echo "ok   $1"
}

# In each file, line 2 is only respaced and line 3 changes.
mkdir old new
printf 'package a\nvar a=1\nvar b = 2\n' >old/a.go
printf 'package a\nvar a = 1\nvar b = 3\n' >new/a.go
printf '<?php\nf(1,2);\ng(2);\n' >old/a.php
printf '<?php\nf(1, 2);\ng(3);\n' >new/a.php
sifted='"engine":"ast".*"ranges":\[\{"start":3,"end":3\}\]'

# compares WHAT COMMAND...
compares() {
	local json
	json=$("${@:2}" "$work/old" "$work/new")
	expect "$1 compares Go" "\"a.go\".*$sifted" "$json"
	expect "$1 compares PHP" "\"a.php\".*$sifted" "$json"
}

git -c advice.detachedHead=false clone -q --no-tags "file://$checkout" clone
commit=$(git -C clone rev-parse --short=7 HEAD)

make -s -C clone dist
mkdir unpacked
tar -xzf clone/dist/*.tar.gz -C unpacked --strip-components 1
compares 'the archive' unpacked/siftdiff --format json
expect 'the archive names its commit' "$commit" "$(unpacked/siftdiff --version)"
expect 'the archive completes in bash' siftdiff "$(bash -c '. unpacked/completions/siftdiff.bash; complete -p siftdiff')"
expect 'the archive has the schema' 2020-12 "$(<unpacked/docs/diff.schema.json)"
expect 'the archive names its grammars' 'tree-sitter-php [0-9a-f]{40}' "$(<unpacked/licenses/github.com/smacker/go-tree-sitter/BUNDLED)"
for module in go $(go version -m unpacked/siftdiff | awk '$1 == "dep" { print $2 }'); do
	expect "the archive has the licence of $module" 'Copyright|License' "$(find "unpacked/licenses/$module" -maxdepth 1 -type f -exec cat {} +)"
done

# Stamping is Go's default, but the environment may have turned it off.
GOBIN=$work/bin go install -C clone -buildvcs=auto ./cmd/siftdiff
compares 'go install' bin/siftdiff --format json
expect 'go install names its commit' "$commit" "$(bin/siftdiff --version)"

cp -R clone/scripts/testdata/consumer consumer
cd consumer
go mod init example.com/consumer
go mod edit -replace github.com/siftdiff/siftdiff=../clone
go mod tidy
compares 'the library' go run .

go mod vendor
rm -rf ../clone
export CGO_CFLAGS=-O0 # Vendored grammars are compiled anew.
tags=$(go list -f '{{join context.BuildTags ","}}' .)
json=$(go run -tags "siftdiff_no_php,$tags" . ../old ../new)
expect 'the vendored library compares Go' "\"a.go\".*$sifted" "$json"
expect 'the vendored library says that it lacks PHP' '"this build has no grammar for php".*"ranges":\[\{"start":2,"end":3\}\]' "$json"

binding=github.com/smacker/go-tree-sitter
mkdir -p vendor/$binding/php/tree_sitter
install -m 644 "$(go list -mod=readonly -m -f '{{.Dir}}' $binding)"/php/tree_sitter/*.h vendor/$binding/php/tree_sitter
compares 'the vendored library with the PHP headers' go run .
