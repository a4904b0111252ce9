debian elixir erlang-jiffy
debian_source elixir-lang '*.ex' '*.exs'
