debian clang-format librust-regex-dev librust-clap-dev librust-tokio-dev librust-rayon-dev
have rustc && have rustfmt || debian rustc rustfmt
if [ ! -d "$tools/jdk-source" ]; then
	have javac || debian default-jdk-headless
	# The JDK's own sources are the corpus. Debian ships them apart.
	set -- /usr/lib/jvm/*/lib/src.zip
	until [ $# = 0 ] || [ -f "$1" ]; do shift; done
	[ $# != 0 ] || { debian openjdk-17-source && set -- /usr/lib/jvm/openjdk-17/lib/src.zip; }
	debian unzip
	unzip -q "$1" 'java.base/*' 'java.net.http/*' 'jdk.compiler/*' -d "$tools/jdk-source"
fi
