debian libgoogle-gson-java unzip
have javac || debian default-jdk-headless
if [ ! -d "$tools/kotlin-source" ]; then
	conda kotlin "" --no-deps kotlin=2.3.20
	unzip -q "$tools/conda/kotlin/libexec/kotlin/lib/kotlin-stdlib-sources.jar" -x '*/generated/*' -d "$tools/kotlin-source"
fi
