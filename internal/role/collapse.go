package role

import (
	"github.com/siftdiff/siftdiff/internal/role/catalog"
	"github.com/siftdiff/siftdiff/model"
)

// Collapses reports whether a file with its Role set is a snapshot, or a translation in which
// nothing but strings changed. It takes the whole text of both sides.
func Collapses(file *model.File, before, after string) bool {
	if file.Label != "" || !isPlainFile(file.OldMode) || !isPlainFile(file.NewMode) || file.OldEncoding != "" {
		return false
	}
	// A copy is a new file, whatever it was made from.
	isNew := file.OldPath == "" || file.Status == model.StatusCopied
	p := split(file.Path())
	switch file.Role {
	case model.RoleSnapshot:
		// A replay is the author's own work, so it vouches for nothing.
		return file.NewPath == "" || isInertSnapshot(p, before, after, isNew || file.OldIsReplay)
	case model.RoleTranslation:
		old := split(file.OldPath)
		switch {
		case p.locale() != otherLocale:
			return false
		case isNew:
			return catalog.OnlyStrings(p.ext, after)
		case file.NewPath == "":
			return catalog.OnlyStrings(p.ext, before)
		default:
			return old.locale() == otherLocale && old.ext == p.ext && catalog.OnlyStringsDiffer(p.ext, before, after)
		}
	default:
		return false
	}
}

func isPlainFile(mode model.Mode) bool { return mode == "" || mode == model.ModeFile }
