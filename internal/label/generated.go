package label

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

func isGenerated(file string, content []byte) bool {
	return hasGeneratedName(strings.ToLower(file)) || isNotice(headerComments(file, content))
}

// hasGeneratedName knows the names that a tool dictates.
func hasGeneratedName(file string) bool {
	dir, name := path.Split("/" + file)
	switch {
	case strings.HasSuffix(dir, "/db/"): // Rails
		return name == "schema.rb" || name == "structure.sql" || strings.HasSuffix(name, "_schema.rb")
	case strings.HasSuffix(dir, "/.sqlx/"):
		return strings.HasPrefix(name, "query-") && strings.HasSuffix(name, ".json")
	case strings.HasSuffix(dir, "/meta/") && strings.HasSuffix(name, "_snapshot.json"): // Drizzle: 0007_snapshot.json
		return '0' <= name[0] && name[0] <= '9'
	case strings.Contains(dir, "/migrations/") && strings.HasSuffix(name, "modelsnapshot.cs"): // Entity Framework
		return true
	}
	return strings.Contains(dir, "/__generated__/") || hasSuffixFold(name,
		".js.map", ".mjs.map", ".css.map", ".pbxproj", ".xcworkspacedata", ".designer.cs", ".designer.vb", ".g.dart", ".freezed.dart")
}

// changesBuildScript reports whether an Xcode project runs other commands than
// before. People write those, although Xcode writes the file.
func changesBuildScript(file string, before, after []byte) bool {
	return hasSuffixFold(file, ".pbxproj") && !slices.Equal(buildScripts(before), buildScripts(after))
}

func buildScripts(project []byte) (lines []string) {
	inList := false // Xcode 16 may write a script as a list of lines.
	for line := range bytes.Lines(project) {
		line = bytes.TrimSpace(line)
		key, _, _ := bytes.Cut(line, []byte("="))
		isScript := string(bytes.Trim(key, "\" \t")) == "script" || bytes.Contains(line, []byte("shellScript")) || bytes.Contains(line, []byte("shellPath"))
		if isScript || inList {
			lines = append(lines, string(line))
			inList = !bytes.HasSuffix(line, []byte(";"))
		}
	}
	return lines
}
