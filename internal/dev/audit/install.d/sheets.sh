node_packages sass@1.109.0 less@4.9.1 css-tree@3.2.1 prettier@3.10.3
# Real code to mutate. UIkit has both SCSS and Less.
node_packages bootstrap@5.3.9 uikit@3.25.29
