package asm

import (
	"bytes"

	"github.com/gomlir/gomlir/mlir"
)

// A dictKey identifies the text of an op's properties. Ops of a large program share lists of
// properties, so the address of a list comes up again and again.
type dictKey struct {
	props *mlir.Attribute
	attrs *mlir.DictAttr
	// place is the directive that prints them, or nil for the generic form.
	place *element
}

// Bounds on the texts that the parser and the printer remember.
const (
	maxRepeatedLength = 512
	maxRepeated       = 1 << 13
)

// repeated calls write, unless it remembers what that wrote for the same key.
func (p *Printer) repeated(key dictKey, write func()) {
	if p.collector != nil || p.hooks().AliasPlain || p.out == nil && p.keeping == nil {
		write()
		return
	}
	if text, ok := p.dicts[key]; ok {
		p.Text(text)
		return
	}
	start, ordered := len(p.Buf), p.ordered
	p.ordered = false
	write()
	if text := p.Buf[start:]; !p.ordered && len(text) <= maxRepeatedLength && bytes.IndexByte(text, '\n') < 0 {
		remember(&p.dicts, key, string(text))
	}
	p.ordered = p.ordered || ordered
}

// remember adds to a cache, which it empties when it is full.
func remember[K comparable, V any](cache *map[K]V, key K, value V) {
	if *cache == nil {
		*cache = map[K]V{}
	} else if len(*cache) == maxRepeated {
		clear(*cache)
	}
	(*cache)[key] = value
}
