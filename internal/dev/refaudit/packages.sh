# project LANGUAGE/NAME COMMAND... runs the command in a new directory, which becomes the project.
project() {
	target=$tools/projects/$1
	shift
	[ ! -d "$target" ] || return 0
	rm -rf "$tools/unfinished"
	mkdir -p "$tools/unfinished" "${target%/*}"
	(cd "$tools/unfinished" && "$@")
	mv "$tools/unfinished" "$target"
}

go_module() {
	(cd / && go mod download "$1")
	cp -R "$(go env GOMODCACHE)/$1/." . && chmod -R u+w .
}

npm_sources() {
	node_packages "$1"
	cp -R "$tools/node_modules/${1%@*}/src" .
}

python_packages() {
	(cd /usr/lib/python3/dist-packages && find "$@" -name '*.py' -o -name '*.pyi' | tar -cf - -T -) | tar -xf -
}

# jdk_module NAME takes the sources of the JDK that javac belongs to. Debian ships them apart.
jdk_module() {
	archive=$(dirname "$(readlink -f "$(command -v javac)")")/../lib/src.zip
	[ -f "$archive" ] || debian "openjdk-$(javac -version | sed 's/javac \([0-9]*\).*/\1/')-source"
	jar -xf "$archive" "$1/"
	mv "$1" src
}

# crates NAME... makes a workspace of Debian's crates, which also supply their dependencies.
crates() {
	mkdir .cargo
	printf '[source.crates-io]\nreplace-with = "debian"\n[source.debian]\ndirectory = "/usr/share/cargo/registry"\n' >.cargo/config.toml
	printf '[workspace]\nmembers = [%s]\n[patch.crates-io]\n' "$(printf '"%s",' "$@")" >Cargo.toml
	for crate; do
		cp -RL /usr/share/cargo/registry/"$crate"-[0-9]* "$crate" || return
		echo "$crate = { path = \"$crate\" }" >>Cargo.toml
	done
}

project go/goldmark go_module github.com/yuin/goldmark@v1.8.8
project go/sh go_module mvdan.cc/sh/v3@v3.15.0

# From 5.7 on, the computed method of RxJS's Observable lets it have any property, so a removed one gives no error.
node_packages typescript@5.6.3 pyright@1.1.414
project typescript/rxjs npm_sources rxjs@7.8.2
project typescript/query-core npm_sources @tanstack/query-core@5.90.2

have python3 || debian python3
debian python3-click python3-jinja2 python3-markupsafe
project python/click python_packages click
project python/jinja python_packages jinja2 markupsafe

have javac || debian default-jdk-headless
project java/http jdk_module java.net.http
project java/jdeps jdk_module jdk.jdeps

have cargo || debian cargo
debian librust-grep-matcher-dev librust-grep-regex-dev librust-grep-searcher-dev librust-regex-dev librust-semver-dev
project rust/grep crates grep-matcher grep-regex grep-searcher
project rust/semver crates semver
