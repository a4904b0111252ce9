// Package groovy holds the rules for Groovy and Gradle.
package groovy
