// Package elixir holds the rules for Elixir.
//
// Nearly everything in Elixir is a call, definitions included, and a call needs
// no parentheses. White space therefore decides much: "f -1" is a call and
// "f - 1" a subtraction. The grammar does not always read it as the compiler
// does, so all layout that is not known to be harmless is compared.
package elixir
