package role

import "strings"

// isInertSnapshot reports whether a snapshot's new text is only a test's recorded output.
// A new file's name is the author's choice, so it must also start as its tool starts it.
func isInertSnapshot(p filePath, before, after string, isNew bool) bool {
	after = strings.TrimPrefix(after, "\ufeff")
	isEvaluated := split(p.stem).isScript() || p.ext == "storyshot" || strings.Contains(before, "exports[") || strings.Contains(after, "exports[")
	switch {
	case isEvaluated:
		return isJestSnapshot(after)
	case !isNew:
		return true
	case p.ext == "ambr": // syrupy
		return hasPrefix(after, "# serializer version:", "# name:")
	default: // insta
		return hasSuffix(p.name, ".snap", ".snap.new") && hasPrefix(after, "---\nsource: ", "---\r\nsource: ")
	}
}

// isJestSnapshot reports whether a text holds only comments and entries such as
// "exports[`name`] = `output`;". Jest and Vitest run the file as a script.
func isJestSnapshot(text string) bool {
	for ok := true; ok; {
		text = strings.TrimSpace(text)
		if text == "" {
			return true
		}
		if strings.HasPrefix(text, "//") {
			end := strings.IndexAny(text, "\n\r\u2028\u2029")
			if end < 0 {
				return true
			}
			text = text[end:]
			continue
		}
		if text, ok = cutTemplate(text, "exports[`"); !ok {
			break
		}
		if text, ok = cutTemplate(text, "] = `"); ok {
			text, ok = strings.CutPrefix(text, ";")
		}
	}
	return false
}

// cutTemplate cuts an opener, and the template literal that it opens, which must interpolate nothing.
func cutTemplate(text, opener string) (rest string, ok bool) {
	if !strings.HasPrefix(text, opener) {
		return "", false
	}
	for i := len(opener); i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '`':
			return text[i+1:], true
		case text[i] == '$' && strings.HasPrefix(text[i:], "${"):
			return "", false
		}
	}
	return "", false
}
