// Package dart holds the rules for Dart.
package dart
