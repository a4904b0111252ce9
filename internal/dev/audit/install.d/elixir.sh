debian elixir erlang-jiffy
mkdir -p "$tools/samples" && cp "$here"/samples/*.ex "$tools/samples"
