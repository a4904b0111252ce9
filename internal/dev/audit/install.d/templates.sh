debian python3 python3-jinja2 python3-yaml
ln -sf /usr/bin/python3 "$tools/bin/python3-debian"
node_packages yaml@2.9.1 prettier@3.10.3
mkdir -p "$tools/corpus"
# The roles of Ansible's collections, with their templates. They are a small part of the package, so it is not installed.
if [ ! -d "$tools/corpus/ansible" ]; then
	download=$(mktemp -d "$tools/download.XXXXXX")
	(cd "$download" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" ansible)
	mkdir "$download/files"
	dpkg-deb --fsys-tarfile "$download"/*.deb | tar -x -C "$download/files" --no-same-owner --strip-components=6 --wildcards '*/roles/*.yml' '*/roles/*.j2'
	mv "$download/files" "$tools/corpus/ansible"
	rm -r "$download"
fi
# The chart with which Helm starts a new one.
if [ ! -d "$tools/corpus/helm" ]; then
	conda helm helm kubernetes-helm=4.2.0
	helm create "$tools/corpus/helm" >/dev/null
fi
