// Package template holds the rules for Helm and Jinja templates.
package template
