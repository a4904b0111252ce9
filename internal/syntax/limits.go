package syntax

import (
	"context"
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/model"
)

// ParseWithin is [Language.Parse] under a caller's limits, which have their defaults.
func (l *Language) ParseWithin(ctx context.Context, text Text, limits model.Limits, opts Options) (*Tree, error) {
	if err := checkSize(text.Source, limits); err != nil {
		return nil, err
	}
	opts.MaxDepth, opts.Timeout = limits.MaxDepth, limits.ParseTimeout
	return l.Parse(ctx, text, opts)
}

func checkSize(source string, limits model.Limits) error {
	size := len(source)
	if size > limits.MaxParseBytes {
		return fallback.New(model.FallbackTooLarge, fmt.Sprintf("%d bytes to parse is over the limit of %d", size, limits.MaxParseBytes))
	}
	if size > limits.MaxParseTokens && roughTokens(source) > limits.MaxParseTokens {
		return fallback.New(model.FallbackTooLarge, fmt.Sprintf("more than %d tokens to parse", limits.MaxParseTokens))
	}
	return nil
}

// roughTokens counts words and punctuation marks, by which a parser's memory goes.
func roughTokens(source string) (count int) {
	inWord := false
	for _, r := range source {
		isWord := IsWordByte(byte(r))
		if r >= utf8.RuneSelf {
			isWord = unicode.IsLetter(r) || unicode.IsDigit(r)
		}
		continuesWord := isWord && inWord
		if r > ' ' && !continuesWord {
			count++
		}
		inWord = isWord
	}
	return count
}
