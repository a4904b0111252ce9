package model

import (
	"strconv"
	"unicode/utf8"
)

// MarshalJSON leaves "significant" out of context lines, and keeps spans true
// where bytes that are not UTF-8 are replaced. It is written out by hand because
// hunks are nearly all of a diff, and reflection would cost more than comparing.
func (h Hunk) MarshalJSON() ([]byte, error) {
	// A guess that falls short costs a copy of the whole hunk.
	const bytesPerLine, bytesPerSpan = 104, 32
	size := 128
	for i := range h.Lines {
		size += bytesPerLine + len(h.Lines[i].Text) + bytesPerSpan*len(h.Lines[i].Spans)
	}
	out := make(jsonText, 0, size).text(`{"header":`, h.Header).
		number(`,"old_start":`, h.OldStart).number(`,"old_lines":`, h.OldLines).
		number(`,"new_start":`, h.NewStart).number(`,"new_lines":`, h.NewLines)
	if h.Symbol != "" {
		out = out.text(`,"symbol":`, h.Symbol)
	}
	if out = out.unlessZero(`,"context":`, h.Context); h.FunctionContext {
		out = append(out, `,"function_context":true`...)
	}
	out = append(out, `,"lines":[`...)
	for i := range h.Lines {
		if i > 0 {
			out = append(out, ',')
		}
		out = out.line(&h.Lines[i])
	}
	return append(out, "]}"...), nil
}

type jsonText []byte

func (out jsonText) line(line *Line) jsonText {
	out = out.text(`{"type":`, string(line.Type)).unlessZero(`,"old_no":`, line.OldNo).unlessZero(`,"new_no":`, line.NewNo).text(`,"text":`, line.Text)
	if line.EOL != EOLLF {
		out = out.text(`,"eol":`, string(line.EOL))
	}
	if line.Type != LineContext {
		out = strconv.AppendBool(append(out, `,"significant":`...), line.Significant)
	}
	if line.Companion {
		out = append(out, `,"companion":true`...)
	}
	if line.Kind != "" {
		out = out.text(`,"kind":`, string(line.Kind))
	}
	if spans := line.Spans; len(spans) > 0 {
		if !utf8.ValidString(line.Text) {
			spans = emittedSpans(line.Text, spans)
		}
		opening := `,"spans":[{"start":`
		for _, span := range spans {
			out, opening = out.number(opening, span.Start).number(`,"end":`, span.End), `},{"start":`
		}
		out = append(out, "}]"...)
	}
	out = out.unlessZero(`,"counterpart":`, line.Counterpart)
	if line.Move != nil {
		out = append(out.text(`,"move":{"path":`, line.Move.Path).number(`,"line":`, line.Move.Line), '}')
	}
	if len(line.Repeats) > 0 {
		opening := `,"repeats":[`
		for _, id := range line.Repeats {
			out, opening = out.number(opening, id), ","
		}
		out = append(out, ']')
	}
	if line.Cell != "" {
		out = out.text(`,"cell":`, string(line.Cell))
	}
	return append(out, '}')
}

func (out jsonText) number(key string, value int) jsonText {
	return strconv.AppendInt(append(out, key...), int64(value), 10)
}

func (out jsonText) unlessZero(key string, value int) jsonText {
	if value == 0 {
		return out
	}
	return out.number(key, value)
}

func (out jsonText) text(key, value string) jsonText {
	const hex = "0123456789abcdef"
	out = append(append(out, key...), '"')
	written := 0
	for at := 0; at < len(value); {
		if c := value[at]; ' ' <= c && c < utf8.RuneSelf && c != '"' && c != '\\' {
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(value[at:])
		out = append(out, value[written:at]...)
		at, written = at+size, at+size
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\t':
			out = append(out, `\t`...)
		case r < ' ':
			out = append(out, '\\', 'u', '0', '0', hex[r>>4], hex[r&0xf])
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(append(out, value[written:]...), '"')
}

// emittedSpans shifts ascending spans for each invalid byte, which JSON widens to U+FFFD.
func emittedSpans(text string, spans []Span) []Span {
	read, written := 0, 0
	emitted := func(offset int) int {
		for read < min(offset, len(text)) {
			r, size := utf8.DecodeRuneInString(text[read:])
			read, written = read+size, written+utf8.RuneLen(r)
		}
		return written
	}
	shifted := make([]Span, len(spans))
	for i, span := range spans {
		shifted[i] = Span{emitted(span.Start), emitted(span.End)}
	}
	return shifted
}
