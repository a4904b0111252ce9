package render

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// jsonPrinter writes one file a line. The totals come last, since they are not
// known until then.
type jsonPrinter struct {
	out     *bufio.Writer
	started bool
}

func newJSON(out *bufio.Writer, _ Options) printer {
	fmt.Fprintf(out, `{"version":%d,"files":[`, model.FormatVersion)
	return &jsonPrinter{out: out}
}

func (p *jsonPrinter) file(file *model.File) error {
	// Hunks go out one by one, so a large file is never in memory twice.
	data, err := marshal(struct {
		*model.File
		Hunks []model.Hunk `json:"hunks,omitempty"`
	}{File: file})
	if err != nil {
		return err
	}
	if p.started {
		p.out.WriteByte(',')
	}
	p.started = true
	p.out.WriteByte('\n')
	p.write(bytes.TrimSuffix(data, []byte("}")))
	p.out.WriteString(`,"hunks":[`)
	for i, hunk := range file.Hunks {
		if data, err = hunk.MarshalJSON(); err != nil {
			return err
		}
		if i > 0 {
			p.out.WriteByte(',')
		}
		p.write(data)
	}
	p.out.WriteString("]}")
	return nil
}

func (p *jsonPrinter) finish(totals *model.Diff) error {
	data, err := marshal(struct {
		Span      *model.CommitSpan `json:"span,omitempty"`
		Stats     model.Stats       `json:"stats"`
		Truncated bool              `json:"truncated"`
		Repeats   []model.Repeat    `json:"repeats,omitempty"`

		References           []model.Reference  `json:"references,omitzero"`
		Definitions          []model.Definition `json:"definitions,omitzero"`
		ReferencesIncomplete string             `json:"references_incomplete,omitempty"`
	}{totals.Span, totals.Stats, totals.Truncated, totals.Repeats, totals.References, totals.Definitions, totals.ReferencesIncomplete})
	p.out.WriteString("\n],")
	p.write(bytes.TrimPrefix(data, []byte("{")))
	p.out.WriteByte('\n')
	return err
}

func marshal[T any](value T) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(data.Bytes(), []byte("\n")), err
}

// write escapes the unsafe characters that JSON allows raw. They occur only in strings.
func (p *jsonPrinter) write(data []byte) {
	written := 0
	for at := printableEnd(data, 0); at < len(data); {
		r, size := utf8.DecodeRune(data[at:])
		if escape.Unsafe(r) {
			p.out.Write(data[written:at])
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(p.out, `\u%04x`, unit)
			}
			written = at + size
		}
		at = printableEnd(data, at+size)
	}
	p.out.Write(data[written:])
}

// printableEnd skips printable ASCII in JSON, which has no raw byte below a space.
func printableEnd(data []byte, at int) int {
	// Adding one to each byte sets the top bit of DEL, as every byte beyond ASCII has it.
	const ones, topBits = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(data); at += 8 {
		if word := binary.LittleEndian.Uint64(data[at:]); (word|(word+ones))&topBits != 0 {
			break
		}
	}
	for at < len(data) && data[at] <= '~' {
		at++
	}
	return at
}
