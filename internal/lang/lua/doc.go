// Package lua holds the rules for Lua, and a reader of its own.
//
// The bundled grammar's scanner keeps its state in global variables, so two
// parses at once would corrupt each other. The reader follows Lua 5.4, and the
// style rules allow only what Lua 5.1 accepts too. An expression is a flat row
// of operands and operators: precedence matters only for judging parentheses.
package lua
