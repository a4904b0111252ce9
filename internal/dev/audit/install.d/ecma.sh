node_packages @babel/parser@7.29.21 prettier@3.10.3
# Real code to mutate.
node_packages postcss@8.5.35 css-tree@3.2.1 codemirror@5.2.0 rxjs@7.8.2 @tanstack/react-router@1.171.0
