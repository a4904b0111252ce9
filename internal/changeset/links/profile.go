package links

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A profile is a declaration, ready to be compared.
type profile struct {
	*Declaration
	// ownName is without the enclosing declarations.
	ownName string
	// pairs has a hash for each two tokens that follow each other in the body, sorted and without
	// copies. A link hides no line, so a collision could cost no more than a wrong name.
	pairs []uint32
}

const (
	maxTokens = 2000 // of a longer body, only the start is compared
	// sketchSize is how many of its lowest pairs are clues to a body. Similar bodies are likely to share one.
	sketchSize = 6
)

func profileOf(d *Declaration) profile {
	p := profile{Declaration: d, ownName: d.Name[strings.LastIndexByte(d.Name, '.')+1:]}
	if d.Body.Words < sameName.minWords {
		return p
	}
	var previous uint64
	for text := range d.Body.Texts() {
		for len(text) > 0 && len(p.pairs) < maxTokens {
			var token string
			if token, text = cutToken(text); token == p.ownName {
				token = " " // A function that calls itself is renamed there too.
			}
			if token != "" {
				hash := syntax.HashText(token)
				p.pairs, previous = append(p.pairs, uint32(syntax.Mix(syntax.Mix(previous, 0), hash)>>32)), hash
			}
		}
		if len(p.pairs) == maxTokens {
			break
		}
	}
	slices.Sort(p.pairs)
	p.pairs = slices.Compact(p.pairs)
	return p
}

// cutToken takes a word or one other byte, after any white space.
func cutToken(text string) (token, rest string) {
	start := 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && engine.IsWordByte(text[end]) {
		end++
	}
	end = min(max(end, start+1), len(text))
	return text[start:end], text[end:]
}

// A clue is something that two declarations may share. It has one field set.
type clue struct {
	name, ownName string
	place         Place
	body          uint64
}

func (p *profile) clues() []clue {
	if len(p.pairs) == 0 {
		return nil
	}
	var whole uint64
	for _, pair := range p.pairs {
		whole = syntax.Mix(whole, uint64(pair))
	}
	clues := []clue{{name: p.Name}, {ownName: p.ownName}, {body: whole}}
	if p.Place.Line > 0 {
		clues = append(clues, clue{place: p.Place})
	}
	for _, pair := range p.pairs[:min(len(p.pairs), sketchSize)] {
		clues = append(clues, clue{body: uint64(pair)})
	}
	return clues
}

// similarity is the share of two sorted sets that both have, in percent.
func similarity(a, b []uint32) int {
	all, common := len(a)+len(b), 0
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, common = a[1:], b[1:], common+1
		}
	}
	return 200 * common / max(all, 1)
}
