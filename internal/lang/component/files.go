// Package component holds the rules for Vue and Svelte.
package component
