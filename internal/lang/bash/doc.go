// Package bash holds the rules for Bash and the shells close to it.
//
// In a shell, white space separates words and commands, and nearly any text can
// be a word. The grammar is unreliable inside words, so each is compared whole,
// and [nameGap] holds the commands to the white space that the shell reads. A
// script that reads its own text is not trusted, since its comments are data.
package bash
