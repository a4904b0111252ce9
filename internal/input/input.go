// Package input reads text of a bounded size.
package input

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DefaultLimit is the most bytes read where the caller sets no limit.
const DefaultLimit = 256 << 20

// Copy writes all of r to w, honouring a byte order mark. A limit of 0 means [DefaultLimit].
func Copy(w io.Writer, r io.Reader, limit int) error {
	if limit = cmp.Or(limit, DefaultLimit); limit < 0 {
		return fmt.Errorf("input limit %d is negative", limit)
	}
	limited := &io.LimitedReader{R: r, N: min(int64(limit), math.MaxInt64-1) + 1}
	if _, err := io.Copy(w, transform.NewReader(limited, unicode.BOMOverride(transform.Nop))); err != nil {
		return err
	}
	if limited.N == 0 {
		return fmt.Errorf("input is over the limit of %d bytes", limit)
	}
	return nil
}

// ReadText reads text that is made of lines, as [Copy] does.
func ReadText(r io.Reader, limit int) (string, error) {
	var text strings.Builder
	if err := Copy(&text, r, limit); err != nil {
		return "", err
	}
	if !strings.Contains(text.String(), "\n") && strings.Contains(text.String(), "\r") {
		return "", errors.New("lines end in a lone CR; save the text with LF or CRLF")
	}
	return text.String(), nil
}
