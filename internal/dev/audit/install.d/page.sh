node_packages css-tree@3.2.1 parse5@8.1.1 prettier@3.10.3 codemirror@5.2.0
