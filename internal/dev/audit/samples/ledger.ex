defmodule Ledger.Account do
  @moduledoc """
  Code for the audit to mutate, dense in what Elixir reads from layout.
  """
  alias Ledger.{Entry, Rate}
  @limit 10_000
  defstruct owner: nil, entries: [], "opened at": 0xFF

  @spec balance(t(), keyword()) :: {:ok, integer()} | :error
  def balance(%__MODULE__{entries: entries} = account, opts \\ []) when is_list(opts) do
    # Fees come off last.
    fee = opts[:fee] || -1

    total =
      entries
      |> Enum.filter(&(&1.amount > 0 and not &1.void?))
      |> Enum.map(fn %Entry{amount: amount} -> amount * (1 + Rate.today()) end)
      |> Enum.reduce(0, &+/2)

    case total - fee do
      n when n in 0..@limit -> {:ok, n}
      _ ->
        warn account.owner, level: :high
        :error
    end
  rescue
    e in ArithmeticError -> raise "bad entry: #{inspect(e)}"
  end

  defp code(<<first::8, rest::binary>>), do: [?a, first | String.split(rest, ~r/ +/u)]

  def rename(account, pick) do
    with {:ok, name} <- pick.(account), false <- name not in ~w(a b) do
      %{account | owner: name <> "!"}
    else
      _ -> if !account.owner, do: 'none', else: 1.5e3
    end
  end
end
