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
	if l.CellParts != nil {
		opts.partLimits = &limits
	} else if err := l.checkSize(text.Source, limits); err != nil {
		return nil, err
	}
	opts.MaxDepth, opts.Timeout = limits.MaxDepth, limits.ParseTimeout
	return l.Parse(ctx, text, opts)
}

func (l *Language) checkSize(source string, limits model.Limits) error {
	size := textSize{bytes: len(source)}
	if worthCounting := size.bytes > limits.MaxParseTokens && size.bytes <= limits.MaxParseBytes; worthCounting {
		size.tokens = l.countTokens(source)
	}
	return size.check(limits)
}

type textSize struct{ bytes, tokens int }

// countPart ends the parse of a notebook once its parts together are too large.
func (b *builder) countPart(source string) {
	if b.opts.partLimits == nil || b.opts.embedding > 0 {
		return
	}
	b.partsSize.bytes += len(source)
	b.partsSize.tokens += roughTokens(source)
	if err := b.partsSize.check(*b.opts.partLimits); err != nil {
		panic(interruption{err})
	}
}

func (size textSize) check(limits model.Limits) error {
	if size.bytes > limits.MaxParseBytes {
		return fallback.New(model.FallbackTooLarge, fmt.Sprintf("%d bytes to parse is over the limit of %d", size.bytes, limits.MaxParseBytes))
	}
	if size.tokens > limits.MaxParseTokens {
		return fallback.New(model.FallbackTooLarge, fmt.Sprintf("more than %d tokens to parse", limits.MaxParseTokens))
	}
	return nil
}

func (l *Language) countTokens(source string) int {
	if l.Reader != nil && l.Reader.MaxTokens != nil {
		return l.Reader.MaxTokens(source)
	}
	return roughTokens(source)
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
