defmodule Judge do
  @moduledoc "Elixir's parser as a judge, and its formatter. Nothing that they read is run."

  @spec answer(map()) :: map()
  def answer(request) do
    %{text: reply(request)}
  rescue
    _ -> %{invalid: true}
  end

  @spec reply(map()) :: String.t()
  defp reply(%{"text" => text, "width" => width}) do
    IO.iodata_to_binary([Code.format_string!(text, line_length: width, warnings: false), "\n"])
  end

  defp reply(%{"text" => text}) do
    text
    |> Code.string_to_quoted!(warnings: false)
    |> Macro.prewalk(&Macro.update_meta(&1, fn meta -> Keyword.take(meta, [:no_parens, :ambiguous_op]) end))
    |> :erlang.term_to_binary()
    |> :erlang.md5()
    |> Base.encode16()
  end
end

# Some warnings cannot be switched off.
{:ok, sink} = StringIO.open("")
Process.unregister(:standard_error)
Process.register(sink, :standard_error)

for line <- IO.stream(:stdio, :line) do
  line |> :jiffy.decode([:return_maps]) |> Judge.answer() |> :jiffy.encode() |> IO.puts()
end
