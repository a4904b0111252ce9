// Package all puts every language in the registry of package lang.
package all

import (
	_ "github.com/siftdiff/siftdiff/internal/lang/bash"
	_ "github.com/siftdiff/siftdiff/internal/lang/cfamily"
	_ "github.com/siftdiff/siftdiff/internal/lang/csharp"
	_ "github.com/siftdiff/siftdiff/internal/lang/css"
	_ "github.com/siftdiff/siftdiff/internal/lang/dockerfile"
	_ "github.com/siftdiff/siftdiff/internal/lang/ecma"
	_ "github.com/siftdiff/siftdiff/internal/lang/elixir"
	_ "github.com/siftdiff/siftdiff/internal/lang/golang"
	_ "github.com/siftdiff/siftdiff/internal/lang/hcl"
	_ "github.com/siftdiff/siftdiff/internal/lang/html"
	_ "github.com/siftdiff/siftdiff/internal/lang/java"
	_ "github.com/siftdiff/siftdiff/internal/lang/json"
	_ "github.com/siftdiff/siftdiff/internal/lang/kotlin"
	_ "github.com/siftdiff/siftdiff/internal/lang/lua"
	_ "github.com/siftdiff/siftdiff/internal/lang/php"
	_ "github.com/siftdiff/siftdiff/internal/lang/protobuf"
	_ "github.com/siftdiff/siftdiff/internal/lang/python"
	_ "github.com/siftdiff/siftdiff/internal/lang/ruby"
	_ "github.com/siftdiff/siftdiff/internal/lang/rust"
	_ "github.com/siftdiff/siftdiff/internal/lang/scala"
	_ "github.com/siftdiff/siftdiff/internal/lang/sql"
	_ "github.com/siftdiff/siftdiff/internal/lang/swift"
	_ "github.com/siftdiff/siftdiff/internal/lang/toml"
	_ "github.com/siftdiff/siftdiff/internal/lang/yaml"
)
