package render

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/model"
)

// referencesRoom leaves most of a comment to the changes.
const referencesRoom = markdownLimit / 8

// markdownReferences has a folding section for each list, as far as there is room.
func markdownReferences(totals *model.Diff, unfold bool) string {
	var out strings.Builder
	if outcome, isWarning := searchOutcome(totals); isWarning {
		fmt.Fprintf(&out, "\n<p>⚠ %s</p>\n", markdownCode(outcome))
	} else if outcome != "" {
		fmt.Fprintf(&out, "\n<p>References: %s.</p>\n", outcome)
	}
	cut := 0
	for _, list := range placeLists(totals, unfold) {
		if text := markdownPlaces(&list); out.Len()+len(text) <= referencesRoom {
			out.WriteString(text)
		} else {
			cut++
		}
	}
	if cut > 0 {
		fmt.Fprintf(&out, "\n**Cut to fit a comment:** %s of references.\n", describe.Plural(cut, "list"))
	}
	return out.String()
}

func markdownPlaces(list *placeList) string {
	var code listing
	for _, place := range list.places {
		if code.upTo(len(code.rows)).bytes > referencesRoom/2 {
			list.more++
		} else {
			code.add(" "+place.at+"  "+place.code, 0)
		}
	}
	if list.more > 0 {
		code.add("# "+list.moreText(), 0)
	}
	code.shown = len(code.rows)

	var text strings.Builder
	out := bufio.NewWriter(&text)
	fmt.Fprintf(out, "\n<details><summary>%s</summary>\n", markdownCode(list.title()))
	code.print(out)
	out.WriteString("</details>\n")
	_ = out.Flush() // A strings.Builder never fails.
	return text.String()
}
