package asm

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/plumbing"
	"github.com/gomlir/gomlir/mlir"
)

const (
	dialectResources  = "dialect_resources"
	externalResources = "external_resources"
	alignmentBytes    = 4
)

func (p *Parser) resourceAttr(t mlir.Type) mlir.Attribute {
	p.Expect("dense_resource", "<")
	resource := p.resource(p.KeywordOrQuoted())
	p.Expect(">")
	return p.ctx.ResourceAttr(p.elementsType(t), resource)
}

func (p *Parser) resource(name string) *mlir.Resource {
	if p = p.inTurn(); p.resources == nil {
		p.resources = map[string]*mlir.Resource{}
	}
	if p.resources[name] == nil {
		p.resources[name] = p.ctx.NewResource(name)
	}
	return p.resources[name]
}

// fileMetadata reads {-# ... #-}.
func (p *Parser) fileMetadata() {
	earlier := p.opaqueResources
	p.opaqueResources = nil
	p.List("{-#", "#-}", func() {
		external := p.Accept(externalResources)
		if !external && !p.Accept(dialectResources) {
			p.Expected("'" + dialectResources + "' or '" + externalResources + "'")
		}
		p.Expect(":")
		p.List("{", "}", func() {
			loc, owner := p.Loc(), p.Keyword()
			if !external && p.ctx.Dialect(owner) == nil && !p.ctx.AllowsUnregistered(owner) {
				p.unknownDialect(loc, owner, dialectResources)
			}
			p.Expect(":")
			p.List("{", "}", func() {
				key := p.KeywordOrQuoted()
				p.Expect(":")
				if !external && owner == mlir.Builtin.Name {
					p.blob(p.resource(key))
					return
				}
				if !p.AtString() && !p.At("true") && !p.At("false") {
					p.Expected("a string, true or false")
				}
				p.opaqueResources = append(p.opaqueResources, mlir.OpaqueResource{
					External: external, Owner: strings.Clone(owner), Key: strings.Clone(key), Value: strings.Clone(p.text()),
				})
				p.next()
			})
		})
	})
	p.opaqueResources = append(withoutNamesOf(earlier, p.opaqueResources), p.opaqueResources...)
}

func withoutNamesOf(entries, others []mlir.OpaqueResource) []mlir.OpaqueResource {
	nameOf := func(e mlir.OpaqueResource) mlir.OpaqueResource {
		e.Value = ""
		return e
	}
	names := map[mlir.OpaqueResource]bool{}
	for _, e := range others {
		names[nameOf(e)] = true
	}
	return slices.DeleteFunc(entries, func(e mlir.OpaqueResource) bool { return names[nameOf(e)] })
}

func (p *Parser) blob(r *mlir.Resource) {
	loc, data := p.Loc(), p.hexString()
	var align uint32
	if len(data) >= alignmentBytes {
		align = binary.LittleEndian.Uint32([]byte(data[:alignmentBytes]))
	}
	if bits.OnesCount32(align) != 1 {
		p.FailAt(loc, "a blob must start with its alignment, a power of two, in four bytes")
	}
	r.Align, r.Data = align, data[alignmentBytes:]
}

// A resourceEntry is a blob that the IR refers to, or else an entry kept as text.
type resourceEntry struct {
	mlir.OpaqueResource
	blob *mlir.Resource
}

func (p *Printer) fileMetadata(root *mlir.Op) {
	var entries []resourceEntry
	for _, r := range p.hooks().Resources {
		if r.Align != 0 {
			entries = append(entries, resourceEntry{mlir.OpaqueResource{Owner: mlir.Builtin.Name, Key: p.hooks().ResourceNames[r]}, r})
		}
	}
	for _, r := range root.OpaqueResources() {
		entries = append(entries, resourceEntry{OpaqueResource: r})
	}
	if len(entries) == 0 {
		return
	}
	p.Text("\n{-#")
	separator := "\n  "
	for _, section := range []string{dialectResources, externalResources} {
		own := slices.DeleteFunc(slices.Clone(entries), func(e resourceEntry) bool { return e.External != (section == externalResources) })
		if len(own) > 0 {
			p.Text(separator + section + ": {")
			p.resourceGroups(own)
			p.Text("\n  }")
			separator = ",\n  "
		}
	}
	p.Text("\n#-}\n")
}

func (p *Printer) resourceGroups(entries []resourceEntry) {
	var owners []string
	groups := map[string][]resourceEntry{}
	for _, e := range entries {
		if groups[e.Owner] == nil {
			owners = append(owners, e.Owner)
		}
		groups[e.Owner] = append(groups[e.Owner], e)
	}
	for i, owner := range owners {
		p.Text(",\n    "[1-min(i, 1):] + owner + ": {")
		for j, e := range groups[owner] {
			p.Text(",\n      "[1-min(j, 1):])
			p.Keyword(e.Key)
			p.Text(": " + e.Value)
			if e.blob != nil {
				p.blob(e.blob)
			}
		}
		p.Text("\n    }")
	}
}

func (p *Printer) blob(r *mlir.Resource) {
	p.Text(`"0x`)
	p.Buf = plumbing.AppendHex(p.Buf, string(binary.LittleEndian.AppendUint32(nil, r.Align)))
	for start := 0; start < len(r.Data); start += flushSize {
		p.Buf = plumbing.AppendHex(p.Buf, r.Data[start:min(start+flushSize, len(r.Data))])
		p.flushIfFull()
	}
	p.Text(`"`)
}
