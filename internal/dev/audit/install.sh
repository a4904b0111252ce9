#!/bin/sh
# Installs the audit's judges and formatters: install.sh DIR [NAME...] runs
# install.d/NAME.sh, or all of them. What is already there is left alone.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1/bin"
tools=$(cd "$1" && pwd)
shift
PATH=$tools/bin:$PATH

have() { command -v "$1" >/dev/null; }

# debian PACKAGE...
debian() {
	dpkg -s "$@" >/dev/null 2>&1 && return
	sudo=sudo
	[ "$(id -u)" != 0 ] || sudo=
	$sudo apt-get update -qq
	$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

# debian_files PACKAGE... unpacks each into corpus/PACKAGE, without installing it or what it depends on.
debian_files() {
	for package; do
		[ ! -d "$tools/corpus/$package" ] || continue
		mkdir -p "$tools/corpus"
		download=$(mktemp -d "$tools/download.XXXXXX")
		(cd "$download" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$package")
		dpkg-deb -x "$download"/*.deb "$download/files"
		mv "$download/files" "$tools/corpus/$package"
		rm -r "$download"
	done
}

# debian_source PACKAGE PATTERN... unpacks the matching files of a source package into corpus/PACKAGE.
debian_source() {
	package=$1
	shift
	[ ! -d "$tools/corpus/$package" ] || return 0
	if [ ! -f "$tools/apt/updated" ]; then
		# The machine's own archives, asked for their sources, without a change to its settings.
		mkdir -p "$tools/apt/lists/partial" "$tools/corpus"
		apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Identifier: Packages' |
			grep " $(. /etc/os-release && echo "$VERSION_CODENAME") " | sort -u >"$tools/apt/sources.list"
		apt_sources update
		touch "$tools/apt/updated"
	fi
	download=$(mktemp -d "$tools/apt/download.XXXXXX")
	(cd "$download" && apt_sources source --download-only --only-source "$package")
	mkdir "$download/files"
	tar -xf "$download"/*.orig.tar.*[!c] -C "$download/files" --no-same-owner --strip-components=1 --wildcards "$@"
	mv "$download/files" "$tools/corpus/$package"
	rm -r "$download"
}

apt_sources() {
	apt-get -qq -o Dir::Etc::SourceList="$tools/apt/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$tools/apt/lists" \
		-o Dir::Cache="$tools/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

# conda NAME "PROGRAM..." PACKAGE... makes an environment and puts its programs into bin.
conda() {
	environment=$tools/conda/$1 programs=$2
	shift 2
	[ -d "$environment/bin" ] || micromamba create -q -y -p "$environment" -c conda-forge "$@"
	for program in $programs; do ln -sf "$environment/bin/$program" "$tools/bin/"; done
}

# node_packages NAME@VERSION...
node_packages() {
	for package; do
		grep -qs "\"version\": \"${package##*@}\"" "$tools/node_modules/${package%@*}/package.json" ||
			npm install --silent --prefix "$tools" --save-exact --ignore-scripts --no-audit --no-fund "$package"
	done
}

[ $# -gt 0 ] || set -- $(basename -s .sh "$here"/install.d/*.sh)
for name; do . "$here/install.d/$name.sh"; done
