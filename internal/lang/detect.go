package lang

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// A Files says how the files of a language are recognised. All its texts are in lower case.
type Files struct {
	Language          string
	Extensions, Names []string
	// Interpreters are looked for in the shebang of a file without an extension.
	Interpreters []string
	// Claims may accept a file's name that no language lists.
	Claims func(name string) bool
	// Takes may take a file over from the language that it was detected as, as Helm does a template from YAML.
	Takes func(language, path, content string) bool
	// IsTemplate says that the language's rules read the tags of a template.
	IsTemplate bool
	// AlsoReads lists the languages whose files suit these rules after a rename, as from a.js to a.ts, if both parse the old text alike.
	AlsoReads []string
	// Twin is a language with the same rules and a wider or narrower grammar. After a rename to
	// it, as from a.tsx to a.ts, these rules still serve if both parse the new text alike.
	Twin string
}

// declared is sorted by language, so that the order of imports never decides between two that match.
var declared []*Files

// Declare makes a language's files known, from an init function, whether or not this build has its rules.
func Declare(files *Files) {
	at, _ := slices.BinarySearchFunc(declared, files, func(a, b *Files) int { return strings.Compare(a.Language, b.Language) })
	declared = slices.Insert(declared, at, files)
}

// FilesOf says how a language's files are recognised. Callers must not change its lists.
func FilesOf(language string) Files {
	return find(func(f *Files) bool { return f.Language == language })
}

func find(matches func(*Files) bool) Files {
	if i := slices.IndexFunc(declared, matches); i >= 0 {
		return *declared[i]
	}
	return Files{}
}

// Detect names the language of a file by its name, its extension or, if it has
// none, its shebang. The language may be one that this build lacks.
func Detect(filePath, firstLine string) string {
	name := strings.ToLower(filePath[strings.LastIndexAny(filePath, `/\`)+1:])
	extension, interpreter := path.Ext(name), ""
	if extension == "" {
		interpreter = InterpreterOf(firstLine)
	}
	found := find(func(f *Files) bool {
		return slices.Contains(f.Names, name) || slices.Contains(f.Extensions, extension) || slices.Contains(f.Interpreters, interpreter)
	})
	if found.Language == "" {
		found = find(func(f *Files) bool { return f.Claims != nil && f.Claims(name) })
	}
	return found.Language
}

// Refine names the language that takes any version of a file over from the detected one, or else that one.
func Refine(detected, filePath string, versions ...string) string {
	taker := find(func(f *Files) bool {
		return f.Takes != nil && slices.ContainsFunc(versions, func(content string) bool { return f.Takes(detected, filePath, content) })
	})
	return cmp.Or(taker.Language, detected)
}

// InterpreterOf reads "python" from "#!/usr/bin/env -S python3.12 -u".
func InterpreterOf(firstLine string) string {
	command, isShebang := strings.CutPrefix(strings.TrimPrefix(firstLine, "\ufeff"), "#!")
	if !isShebang {
		return ""
	}
	for word := range strings.FieldsSeq(command) {
		program := path.Base(word)
		belongsToEnv := program == "env" || word[0] == '-' || strings.Contains(word, "=") // env -S NAME=value
		if !belongsToEnv {
			return strings.TrimRight(program, "0123456789.")
		}
	}
	return ""
}

// Reads reports whether a language's rules may also suit a file that was in another before it was renamed.
func Reads(language, earlier string) bool {
	return slices.Contains(FilesOf(language).AlsoReads, earlier)
}
