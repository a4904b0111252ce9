debian lua5.4
# Real code to mutate.
debian lua-penlight lua-check
