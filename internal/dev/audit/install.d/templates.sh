debian python3 python3-jinja2 python3-yaml
ln -sf /usr/bin/python3 "$tools/bin/python3-debian"
node_packages yaml@2.9.1 prettier@3.10.3
# Real roles, with their templates.
debian_source ansible '*/roles/*.yml' '*/roles/*.j2'
# The chart with which Helm starts a new one.
if [ ! -d "$tools/corpus/helm" ]; then
	conda helm helm kubernetes-helm=4.2.0
	helm create "$tools/corpus/helm" >/dev/null
fi
