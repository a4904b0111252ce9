// Package python holds the rules for Python.
//
// The grammar is wrong about some precedences and lenient about layout, so no
// rule here leans on the tree's shape. What is left after dropping is the same
// program token by token, parentheses are judged by the tokens beside them, and
// [nameGap] holds the blocks to the indentation. A comment can declare the
// file's encoding, and docstrings are told apart from other strings.
package python
