// Package ecma holds the rules for JavaScript, TypeScript and TSX.
//
// The three share most rules; TypeScript adds types, and JavaScript and TSX add
// JSX. Their grammars accept more than the languages do and misplace some
// operators, so parentheses are judged by a table of precedence. Semicolons are
// optional, which makes some line breaks code. The types in JSDoc comments are
// code in JavaScript and prose in TypeScript.
package ecma
