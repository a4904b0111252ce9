// Package ruby holds the rules for Ruby.
//
// Ruby's lexer reads white space: "f -1" is a call and "f - 1" a subtraction,
// and a line break may or may not end a statement. The grammar is more lenient,
// so layout is compared wherever it is not the usual one for the tree. The
// grammar can also misplace the end of a heredoc or a block comment, and nothing
// after such a place is trusted.
package ruby
