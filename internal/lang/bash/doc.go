// Package bash holds the rules for Bash and the POSIX shell.
//
// mvdan.cc/sh parses the script. Its tree leaves out white space and some tokens, and it
// accepts a little more than the shells do, so the reader follows that tree through the source
// and accounts for each byte. Where the two disagree, the file is compared by line.
//
// A word is compared as written, apart from the commands and the arithmetic that it holds.
package bash
