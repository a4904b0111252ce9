node_packages css-tree@3.2.1 parse5@8.1.1 @babel/parser@7.29.21 prettier@3.10.3 codemirror@5.2.0
