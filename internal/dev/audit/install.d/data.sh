debian python3 python3-yaml
ln -sf /usr/bin/python3 "$tools/bin/python3-debian"
node_packages yaml@2.9.1 prettier@3.10.3
# Real TOML to mutate.
debian librust-clap-dev librust-regex-dev librust-serde-dev
