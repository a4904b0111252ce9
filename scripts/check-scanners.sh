#!/usr/bin/env bash
# Runs the verdict cases under valgrind, whole and with their parses cut short, and
# fails if tree-sitter, a grammar's scanner or our guard misuses C's heap or leaks.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

go test -c -o "$scratch/tests" .
GOMAXPROCS=1 GODEBUG=asyncpreemptoff=1 valgrind --quiet --log-file="$scratch/log" --error-limit=no --undef-value-errors=no \
	--leak-check=full --show-leak-kinds=definite \
	"$scratch/tests" -test.run '^(TestVerdicts|TestParseCanBeCutShortAnywhere)$'

# valgrind takes Go's moving stacks for errors. Those lie in memory that Go mapped for itself.
sed -E 's/^==[0-9]+== ?//' "$scratch/log" | awk -v RS= '
	/definitely lost|Address 0x/ && !/Address 0x[0-9a-f]+ is (in a rw- anonymous segment|on thread)/ { print $0 "\n"; found = 1 }
	END { exit found }'
