#!/usr/bin/env bash
# Has actionlint check action.yml, and the workflow in docs/bot.md that uses it.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
command -v shellcheck >/dev/null || { echo 'shellcheck is missing, and actionlint would skip the scripts' >&2; exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git init -q
mkdir -p .github/workflows
cp "$checkout/action.yml" .

# Of a local action, actionlint reads the metadata and holds each use to it.
sed -n '/^# \.github\/workflows\//,/^```$/p' "$checkout/docs/bot.md" | sed '$d; s|uses: .*/siftdiff@.*|uses: ./|' >.github/workflows/recipe.yml
grep -q 'uses: \./$' .github/workflows/recipe.yml

# It reads steps only in a workflow, so they become those of one with the same inputs.
{
	printf 'on:\n  workflow_call:\n    inputs:\n'
	sed -n '/^inputs:/,/^outputs:/s/^  \([a-z-]*\):$/      \1: {type: string}/p' action.yml
	printf 'jobs:\n action:\n  runs-on: ubuntu-latest\n'
	sed -n '/^  steps:/,$p' action.yml
} >.github/workflows/steps.yml

actionlint
