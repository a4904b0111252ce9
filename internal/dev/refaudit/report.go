package refaudit

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
)

// The targets, in percent.
const (
	minRecall            = 98
	minFunctionPrecision = 85
	minMethodPrecision   = 60
)

// With fewer true places than this, a row says nothing.
const minPlaces = 20

// A Report has the score of each mutation.
type Report []outcome

type row struct {
	language string
	method   bool
	tally
}

// rows has one for the functions and one for the methods of each language, even if none was mutated.
func (r Report) rows() []row {
	var rows []row
	for _, language := range Languages() {
		if !slices.ContainsFunc(r, func(o outcome) bool { return o.language == language }) {
			continue
		}
		for _, method := range []bool{false, true} {
			sum := row{language: language, method: method}
			for _, o := range r {
				if o.language == language && o.method == method {
					sum.add(o.tally)
				}
			}
			rows = append(rows, sum)
		}
	}
	return rows
}

func (r row) name() string { return r.language + " " + sortName(r.method) + "s" }

// String returns the figures as a table.
func (r Report) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\tmutations\ttrue places\trecall\tlisted\tprecision\tharmless\tcapped\tnameless\tuncompiled\t")
	for _, row := range r.rows() {
		fmt.Fprintf(table, "%s\t%d\t%d\t%s\t%d\t%s\t%d\t%d\t%d\t%d\t\n", row.name(), row.mutations, row.places, percent(row.found, row.places),
			row.listed, percent(row.right, row.listed), row.harmless, row.capped, row.nameless, row.uncompiled)
	}
	table.Flush()
	return text.String()
}

// Details returns a line for each miss, each extra and each thing that was counted apart.
func (r Report) Details() []string {
	var details []string
	for _, o := range r {
		details = append(details, o.details...)
	}
	return details
}

// Failures says which targets were missed.
func (r Report) Failures() []string {
	if len(r) == 0 {
		return []string{"nothing was mutated"}
	}
	var failures []string
	for _, row := range r.rows() {
		minPrecision := minFunctionPrecision
		if row.method {
			minPrecision = minMethodPrecision
		}
		if row.places < minPlaces {
			failures = append(failures, fmt.Sprintf("%s: %d true places are fewer than %d", row.name(), row.places, minPlaces))
		}
		if 100*row.found < minRecall*row.places {
			failures = append(failures, fmt.Sprintf("%s: recall of %s is under %d%%", row.name(), percent(row.found, row.places), minRecall))
		}
		if 100*row.right < minPrecision*row.listed {
			failures = append(failures, fmt.Sprintf("%s: precision of %s is under %d%%", row.name(), percent(row.right, row.listed), minPrecision))
		}
	}
	return failures
}

// percent rounds down, so that a missed target never looks met.
func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", float64(1000*part/whole)/10)
}
