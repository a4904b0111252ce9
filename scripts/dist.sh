#!/usr/bin/env bash
# Usage: scripts/dist.sh DIR VERSION
# Writes a release archive for this machine into DIR, and prints its path.
set -euo pipefail
mkdir -p "$1"
out=$(cd "$1" && pwd)
version=$2
cd "$(dirname "$0")/.."

name=siftdiff-${version:-devel}-$(go env GOOS)-$(go env GOARCH)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
root=$stage/$name
mkdir -p "$root/completions"

# copy_licences NAME DIR
copy_licences() {
	find "$2/" -maxdepth 1 -type f \( -iname 'licen[sc]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'patents*' \) ! -name '*.go' |
		while read -r file; do
			mkdir -p "$root/licenses/$1"
			install -m 644 "$file" "$root/licenses/$1"
		done
}

# linked TEMPLATE describes each linked package of another module.
linked() {
	go list -deps -f "{{if and .Module (not .Module.Main)}}$1{{end}}" ./cmd/siftdiff | sort -u
}

go build -trimpath -ldflags "-s -w -X main.release=$version" -o "$root/" ./cmd/siftdiff
"$root/siftdiff" completion bash >"$root/completions/siftdiff.bash"
"$root/siftdiff" completion zsh >"$root/completions/_siftdiff"
"$root/siftdiff" completion fish >"$root/completions/siftdiff.fish"
"$root/siftdiff" completion powershell >"$root/completions/siftdiff.ps1"
cp -R LICENSE README.md docs "$root"

# Homebrew keeps Go's licence one level up.
goroot=$(go env GOROOT)
[[ -f $goroot/LICENSE ]] || goroot=$goroot/..
copy_licences go "$goroot"
linked '{{.Module.Path}} {{.Module.Dir}}' | while read -r module dir; do
	copy_licences "$module" "$dir"
	[[ -d $root/licenses/$module ]] || { echo "dist: $module has no licence file" >&2; exit 1; }
done
linked '{{.ImportPath}} {{.Dir}}' | while read -r package dir; do copy_licences "$package" "$dir"; done

# The binding bundles C from other projects without their licence files. Pass on all that it does say of them.
binding=github.com/smacker/go-tree-sitter
bundled=$(go list -m -f '{{.Dir}}' $binding)
{
	echo "$binding bundles the following C code, but not its licence files."
	echo "Each project's licence is in its repository."
	echo
	sed -n 's|^const sitterVersion = "\(.*\)"|https://github.com/tree-sitter/tree-sitter v\1|p' "$bundled"/_automation/treesitter_updater/*.go
	for grammar in $(linked '{{.ImportPath}}' | sed -n "s|^$binding/\([^/]*\).*|\1|p" | sort -u); do
		awk -F'"' -v grammar="$grammar" '$2 == "language" { wanted = $4 == grammar } $2 == "url" { url = $4 }
			wanted && $2 == "revision" { print url, $4; found = 1 } END { exit !found }' "$bundled/_automation/grammars.json"
	done
	echo
	echo "tree-sitter includes headers from ICU, which carry these notices:"
	echo
	grep -hE -A1 '©|Copyright' "$bundled"/{umachine,utf8,utf16}.h | sed '/^--$/d; s|^[/* ]*||' | awk '!seen[$0]++'
} >"$root/licenses/$binding/BUNDLED"

tar -C "$stage" -czf "$out/$name.tar.gz" "$name"
echo "$out/$name.tar.gz"
