package role

import (
	"slices"
	"strings"
)

// A locale says which language a path promises. Of two readings of one path, the greater is the more cautious.
type locale int

const (
	noLocale     locale = iota // not a translation
	otherLocale                // a language that was translated into
	sourceLocale               // the language that developers write, a template, or a language that we cannot tell
)

// languages has the codes of ISO 639-1 and the longer ones that projects use.
// "ts" and "sh" are left out: in a path they are programming languages.
const languages = " aa ab af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cs cv cy da de dv dz ee el eo es et eu fa ff fi fj fo fr fy" +
	" ga gd gl gn gu gv ha he hi hr ht hu hy ia id ie ig in io is it iu iw ja jv ka ki kk kl km kn ko ks ku kv kw ky la lb lg li ln lo lt lv" +
	" mg mi mk ml mn mr ms mt my nb ne nl nn no nr ny oc om or os pa pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw" +
	" ta te tg th ti tk tl tn tr tt tw ug uk ur uz ve vi vo wa wo xh yi yo za zh zu" +
	" ast bar ber ceb chr ckb cnr dsb fil frp fur gsw haw hsb jbo kaa kab kmr lzh mai nah nds sah sat scn sco sdh szl tok tzm vec yue zgh "

// localeNamed reads a name such as "de", "pt_BR", "zh-Hant", "de_informal" or "sr@latin", in lower case.
func localeNamed(name string) locale {
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("-_+@", r) })
	if len(parts) == 0 || slices.ContainsFunc(parts[1:], func(part string) bool { return !isSubtag(part) }) {
		return noLocale
	}
	switch {
	case oneOf(parts[0], "en", "base", "default", "template", "templates", "source"):
		return sourceLocale
	case strings.Contains(languages, " "+parts[0]+" "):
		return otherLocale
	default:
		return noLocale
	}
}

func isSubtag(part string) bool {
	isAndroidRegion := len(part) == 3 && part[0] == 'r' // values-pt-rBR
	return len(part) == 2 || isAndroidRegion || oneOf(part, "419", "001", "hans", "hant", "latn", "cyrl", "arab", "latin", "formal", "informal", "valencia")
}

// localeEnding reads the end of a stem such as "de", "devise.de" or "app_pt_BR".
func localeEnding(stem string) locale {
	for rest := stem; ; {
		if found := localeNamed(rest); found != noLocale {
			return found
		}
		cut := strings.IndexAny(rest, "._")
		if cut < 0 {
			return noLocale
		}
		rest = rest[cut+1:]
	}
}

// locale tells a translation by its format, or by a directory of translations together with
// a language's name. The name alone proves nothing: "id.json", "is.ts", "it/pom.xml".
func (p filePath) locale() locale {
	switch p.ext {
	case "pot", "xcstrings":
		return sourceLocale
	case "po", "mo", "arb", "xlf", "xliff", "strings", "stringsdict", "resx", "resw":
		inDir := localeNamed(strings.TrimSuffix(p.parent(), ".lproj"))
		if p.parent() == "lc_messages" && len(p.dirs) > 1 {
			inDir = localeNamed(p.dirs[len(p.dirs)-2])
		}
		if found := max(inDir, localeEnding(p.stem), p.localeInTranslationDir()); found != noLocale {
			return found
		}
		return sourceLocale
	case "xml":
		if qualifiers, isAndroid := strings.CutPrefix(p.parent(), "values"); isAndroid {
			return p.androidLocale(qualifiers)
		}
	case "properties":
		bundle, _, _ := strings.Cut(p.stem, "_")
		if hasSuffix(bundle, "messages", "strings", "labels", "bundle", "resources", "translations") {
			if bundle == p.stem {
				return sourceLocale
			}
			return localeEnding(p.stem)
		}
	}
	if oneOf(p.ext, "json", "jsonc", "json5", "yml", "yaml", "toml", "ini", "properties", "xml", "ftl", "php", "js", "mjs", "cjs", "ts") {
		return p.localeInTranslationDir()
	}
	return noLocale
}

// androidLocale reads what follows "values" in a directory's name: "-de", "-b+sr+Latn", "-night".
func (p filePath) androidLocale(qualifiers string) locale {
	if !strings.Contains(p.stem, "strings") && p.stem != "plurals" {
		return noLocale
	}
	if localeNamed(strings.TrimPrefix(qualifiers, "-b+")) == otherLocale {
		return otherLocale
	}
	return sourceLocale
}

func (p filePath) localeInTranslationDir() locale {
	if oneOf(p.stem, "package", "composer", "tsconfig", "config", "manifest") {
		return noLocale
	}
	root := slices.IndexFunc(p.dirs, func(dir string) bool {
		return oneOf(dir, "i18n", "l10n", "intl", "locale", "locales", "_locales", "lang", "langs", "language", "languages", "messages",
			"translation", "translations", "localization", "localizations", "localisation", "moko-resources")
	})
	if root < 0 {
		return noLocale
	}
	found := localeEnding(p.stem)
	if p.isScript() || p.ext == "php" {
		found = localeNamed(p.stem) // "user_id.ts" is no Indonesian.
	}
	for _, dir := range p.dirs[root+1:] {
		found = max(found, localeNamed(dir))
	}
	return found
}
