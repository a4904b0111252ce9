// Package markdown holds the rules for Markdown.
package markdown
