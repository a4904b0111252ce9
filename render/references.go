package render

import (
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// This file holds what the views for people say of references. All of it is safe to print.

// fewPlaces is the most uses of one symbol, or definitions, that a view lists without [Options.Unfold].
const fewPlaces = 10

// A placeList is a changed symbol with its uses, or all the definitions.
type placeList struct {
	// symbol and path are empty for the definitions.
	symbol, path string
	// summary is as "signature changed, 3 unchanged uses".
	summary string
	places  []place
	// more counts the places that are not listed.
	more int
}

// A place is a line of the new tree.
type place struct {
	// at is as "shop.py:12".
	at, code string
}

func newPlace(path string, line int, text, symbol string) place {
	return place{fmt.Sprintf("%s:%d", escape.Path(path), line), escape.Text(describe.AroundName(strings.TrimSpace(text), symbol))}
}

func (l *placeList) title() string {
	if l.symbol == "" {
		return l.summary
	}
	return fmt.Sprintf("%s (%s): %s", l.symbol, l.path, l.summary)
}

func (l *placeList) moreText() string { return fmt.Sprintf("and %d more", l.more) }

// useLists has a list for each changed symbol that is still used.
func useLists(totals *model.Diff, unfold bool) (lists []placeList) {
	for i := range totals.References {
		reference := &totals.References[i]
		count := describe.Uses(reference)
		if count == 0 {
			continue
		}
		list := placeList{
			symbol: escape.Text(reference.Symbol), path: escape.Path(reference.Path),
			summary: describe.Cause(reference) + ", " + describe.Plural(count, "unchanged use"),
		}
		for _, use := range reference.Uses[:listedPlaces(len(reference.Uses), unfold)] {
			listed := newPlace(use.Path, use.Line, use.Text, reference.Symbol)
			if use.Unchecked {
				listed.at += " (not parsed)"
			}
			list.places = append(list.places, listed)
		}
		list.more = count - len(list.places)
		lists = append(lists, list)
	}
	return lists
}

// placeLists has the lists of uses, and then one of the definitions if there are any.
func placeLists(totals *model.Diff, unfold bool) []placeList {
	lists, count := useLists(totals, unfold), len(totals.Definitions)
	if count == 0 {
		return lists
	}
	list := placeList{summary: "added lines newly call " + describe.Plural(count, "function")}
	for _, definition := range totals.Definitions[:listedPlaces(count, unfold)] {
		listed := newPlace(definition.Path, definition.Line, definition.Text, definition.Symbol)
		if owner := describe.Owner(definition.Symbol); owner != "" {
			listed.at += " in " + escape.Text(owner)
		}
		list.places = append(list.places, listed)
	}
	list.more = count - len(list.places)
	return append(lists, list)
}

func listedPlaces(count int, unfold bool) int {
	if unfold {
		return count
	}
	return min(count, fewPlaces)
}

// searchOutcome says that the search fell short, or that it was whole and found no use. Otherwise it is empty.
func searchOutcome(totals *model.Diff) (text string, isWarning bool) {
	switch {
	case totals.Stats.FilesChanged == 0:
		return "", false
	case totals.ReferencesIncomplete != "":
		return describe.ReferencesIncomplete + ": " + escape.Text(totals.ReferencesIncomplete), true
	case totals.References != nil && len(useLists(totals, false)) == 0:
		return "no unchanged use found of a symbol that was removed, renamed or given another signature", false
	default:
		return "", false
	}
}

func outcomeInk(isWarning bool) ink {
	if isWarning {
		return inkYellow
	}
	return inkFaint
}
