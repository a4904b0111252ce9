package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/siftdiff/siftdiff/render"
)

// wideTerminal is the least width at which two columns are the default.
const wideTerminal = 120

// displayFlags fit the output to where it is read.
type displayFlags struct {
	color, theme    string
	width, tabWidth int
	noPager         bool

	// external says that git runs us as its external diff.
	external      bool
	defaultFormat render.Format
}

func (d *displayFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&d.color, "color", "auto", "`WHEN` to colour: auto, always or never")
	flags.StringVar(&d.theme, "theme", cmp.Or(os.Getenv("SIFTDIFF_THEME"), "auto"), "colours for a `BACKGROUND`: auto, dark, light or any; also SIFTDIFF_THEME")
	flags.IntVar(&d.width, "width", 0, "fill `N` columns (default COLUMNS, or the terminal's width)")
	flags.IntVar(&d.tabWidth, "tab-width", 4, "put a tab stop every `N` columns")
	flags.BoolVar(&d.noPager, "no-pager", false, "do not start a pager")
	complete(cmd, "color", "auto", "always", "never")
	complete(cmd, "theme", "auto", "dark", "light", "any")
}

func (d *displayFlags) resolve(stdout io.Writer, opts *render.Options) error {
	columns, isTerminal := terminalWidth(stdout)
	// Behind git's pager, a person reads the pipe.
	if !isTerminal && d.external && os.Getenv("GIT_PAGER_IN_USE") == "true" && !isRegularFile(stdout) {
		isTerminal = true
	}
	opts.Terminal, opts.NoTotals = isTerminal, d.external || runByGit()
	switch d.color {
	case "auto":
		opts.Color = isTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	case "always", "never":
		opts.Color = d.color == "always"
	default:
		return fmt.Errorf("unknown --color %q: choose from auto, always, never", d.color)
	}
	switch d.theme {
	case "auto":
		opts.Theme = themeOf(os.Getenv("COLORFGBG"))
	case "any":
		opts.Theme = render.ThemeAny
	case "dark", "light":
		opts.Theme = render.Theme(d.theme)
	default:
		return fmt.Errorf("unknown --theme %q: choose from auto, dark, light, any", d.theme)
	}
	if n, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && n > 0 && (render.Options{Width: n}).Validate() == nil {
		columns = n
	}
	opts.Width, opts.TabWidth = cmp.Or(d.width, columns), d.tabWidth
	if d.defaultFormat = render.Inline; isTerminal && opts.Width >= wideTerminal {
		d.defaultFormat = render.Side
	}
	return opts.Validate()
}

// runByGit reports whether we are git's external diff or difftool, or are called by one.
func runByGit() bool { return os.Getenv("GIT_DIFF_PATH_TOTAL") != "" }

// terminalWidth is 0 where a terminal does not know its size.
func terminalWidth(w io.Writer) (width int, isTerminal bool) {
	file, isFile := w.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) {
		return 0, false
	}
	width, _, _ = term.GetSize(int(file.Fd()))
	return max(width, 0), true
}

func isRegularFile(w io.Writer) bool {
	file, isFile := w.(*os.File)
	if !isFile {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// themeOf reads COLORFGBG, which some terminals set to the numbers of their two colours.
func themeOf(colors string) render.Theme {
	switch colors[strings.LastIndexByte(colors, ';')+1:] {
	case "0", "8":
		return render.ThemeDark
	case "7", "15":
		return render.ThemeLight
	default:
		return render.ThemeAny
	}
}
