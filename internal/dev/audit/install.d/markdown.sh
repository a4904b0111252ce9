node_packages markdown-it@15.2.2 commonmark@0.31.2 parse5@8.1.1 yaml@2.9.1 prettier@3.10.3
# Real documents to mutate.
node_packages undici@6.21.3
