// Package kit holds the scanners and rules that two or more languages share.
package kit
