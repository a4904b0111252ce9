// Package php holds the rules for PHP.
//
// A PHP file is output with code between tags, so white space outside the tags
// is data, down to the final line feed. Keywords ignore case. Docblocks are
// partly code, since checkers read their types and frameworks their annotations.
package php
