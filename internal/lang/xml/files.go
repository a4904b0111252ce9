// Package xml holds the rules for XML.
package xml
