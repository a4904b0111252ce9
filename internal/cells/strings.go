package cells

import (
	"encoding/json"
	"iter"
	"strings"
)

// A Piece is a run of plain text in a JSON string, or what one escape stands for.
type Piece struct {
	Text       string
	Start, End int
}

// StringEnd is the offset after the JSON string that starts at an offset, or -1.
func StringEnd(text string, start int) int {
	for at := start + 1; ; at++ {
		length := strings.IndexByte(text[at:], '"')
		if length < 0 {
			return -1
		}
		at += length
		if backslashes := at - len(strings.TrimRight(text[:at], `\`)); backslashes%2 == 0 {
			return at + 1
		}
	}
}

// Pieces decodes the JSON string that spans start to end, quotes included. A broken escape stands for itself.
func Pieces(text string, start, end int) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for at, inside := start+1, text[:end-1]; at < len(inside); {
			piece := pieceAt(inside, at)
			if !yield(piece) {
				return
			}
			at = piece.End
		}
	}
}

func pieceAt(text string, start int) Piece {
	rest := text[start:]
	if plain, _, _ := strings.Cut(rest, `\`); plain != "" {
		return Piece{plain, start, start + len(plain)}
	}
	length := len(`\n`)
	switch {
	case strings.HasPrefix(rest, `\n`): // It ends nearly every line, and need not wait for the decoder.
		return Piece{"\n", start, start + length}
	case startsSurrogatePair(rest):
		length = len(`\ud83d\ude00`)
	case strings.HasPrefix(rest, `\u`):
		length = len(`\u00e9`)
	}
	escape := rest[:min(length, len(rest))]
	var decoded string
	if json.Unmarshal([]byte(`"`+escape+`"`), &decoded) != nil {
		decoded = escape
	}
	return Piece{decoded, start, start + len(escape)}
}

func startsSurrogatePair(text string) bool {
	const half = len(`\ud83d`)
	isFirstHalf := len(text) >= 2*half && strings.EqualFold(text[:3], `\ud`) && strings.ContainsAny(text[3:4], "89abAB")
	return isFirstHalf && strings.HasPrefix(text[half:], `\u`)
}
