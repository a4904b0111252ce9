package css

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() {
	for _, files := range []*lang.Files{&cssFiles, &scssFiles, &lessFiles} {
		lang.DeclareUses(files.Language, func() *usage.Rules { return &usage.Rules{Family: "css", Describe: describe} })
	}
}

// describe keeps the names that style sheets use: those of custom properties and animations, wherever they stand.
func describe(d *usage.Declaration) {
	d.Owner = ""
	if d.Kind == "section" && !strings.HasPrefix(d.Node.Text(), "@keyframes") {
		d.Name = ""
	}
}
