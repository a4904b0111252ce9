package render

// An ink is the parameter list of a terminal's colour sequence.
type ink string

const (
	inkBold   ink = "1"
	inkFaint  ink = "2"
	inkRed    ink = "31"
	inkGreen  ink = "32"
	inkYellow ink = "33"
	inkCyan   ink = "36"
)

// paint colours text that is already escaped, if colours are on.
func (o Options) paint(color ink, text string) string {
	if !o.Color || text == "" {
		return text
	}
	return "\x1b[" + string(color) + "m" + text + "\x1b[0m"
}
