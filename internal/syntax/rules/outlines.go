package rules

import "github.com/siftdiff/siftdiff/internal/outline"

// outlineOf names the scanner, if any, that lets unchanged parts of a language's files go unparsed.
func outlineOf(language string) outline.Dialect {
	switch language {
	case "go":
		return outline.Go
	case "java":
		return outline.Java
	case "rust":
		return outline.Rust
	case "python":
		return outline.Python
	case "json":
		return outline.JSON
	case "toml":
		return outline.TOML
	case "typescript":
		return outline.TypeScript
	case "javascript", "tsx":
		return outline.JSX
	default:
		return outline.None
	}
}
