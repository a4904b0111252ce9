debian bash shfmt
# Real code to mutate.
debian bats
