node_packages @vue/compiler-sfc@3.5.48 svelte@5.63.1 prettier@3.10.3 prettier-plugin-svelte@4.2.0 @babel/parser@7.29.21 css-tree@3.2.1
# Real components to mutate, without the packages that they depend on.
for package in vitepress@1.6.4 primevue@4.3.3 carbon-components-svelte@0.112.1 svelte-ux@1.0.11; do
	unpacked=$tools/corpus/${package%@*}
	[ ! -d "$unpacked" ] || continue
	download=$(mktemp -d "$tools/download.XXXXXX")
	npm pack --silent --pack-destination "$download" "$package" >/dev/null
	tar -xf "$download"/*.tgz -C "$download" --no-same-owner --wildcards --exclude='*.[jt]s' --exclude='*.map' 'package/*'
	mkdir -p "$tools/corpus"
	mv "$download/package" "$unpacked"
	rm -r "$download"
done
