package dlti

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// Parse reads <key, value>.
func (*EntryAttr) Parse(p *asm.Parser) mlir.Attribute {
	p.Expect("<")
	key := parseKey(p)
	p.Expect(",")
	entry := NewEntryAttr(p.Context(), key, p.Attr())
	p.Expect(">")
	return entry
}

// Print writes what Parse reads.
func (a *EntryAttr) Print(p *asm.Printer) {
	p.Text("<")
	p.Attr(a.Key())
	p.Text(", ")
	p.Attr(a.Value())
	p.Text(">")
}

func parseKey(p *asm.Parser) mlir.Attribute {
	if p.AtString() {
		return p.Context().StringAttr(p.Quoted())
	}
	if !p.AtType() {
		p.Expected("a type or a string")
	}
	return p.Type()
}

func parseEntries(p *asm.Parser, mayBeEmpty bool) (list []*EntryAttr) {
	loc := p.Loc()
	p.List("<", ">", func() { list = append(list, parseEntry(p)) })
	if len(list) == 0 && !mayBeEmpty {
		p.FailAt(loc, "expected at least one entry")
	}
	return list
}

func parseEntry(p *asm.Parser) *EntryAttr {
	if p.AtString() || p.AtType() {
		key := parseKey(p)
		p.Expect("=")
		return NewEntryAttr(p.Context(), key, p.Attr())
	}
	loc := p.Loc()
	entry, ok := p.Attr().(*EntryAttr)
	if !ok {
		p.FailAt(loc, "expected 'key = value' or a #%s", EntryDef.Name)
	}
	return entry
}

func printEntries(p *asm.Printer, t table) {
	p.Text("<")
	for i, e := range t.Entries() {
		p.Comma(i)
		p.Attr(e.Key())
		p.Text(" = ")
		p.Attr(e.Value())
	}
	p.Text(">")
}

// Parse reads <key = value, ...>.
func (*SpecAttr) Parse(p *asm.Parser) mlir.Attribute {
	return NewSpecAttr(p.Context(), parseEntries(p, true))
}

// Print writes what Parse reads.
func (a *SpecAttr) Print(p *asm.Printer) { printEntries(p, a) }

// Parse reads <key = value, ...>.
func (*MapAttr) Parse(p *asm.Parser) mlir.Attribute {
	return NewMapAttr(p.Context(), parseEntries(p, true))
}

// Print writes what Parse reads.
func (a *MapAttr) Print(p *asm.Printer) { printEntries(p, a) }

// Parse reads <key = value, ...>.
func (*DeviceAttr) Parse(p *asm.Parser) mlir.Attribute {
	return NewDeviceAttr(p.Context(), parseEntries(p, false))
}

// Print writes what Parse reads.
func (a *DeviceAttr) Print(p *asm.Printer) { printEntries(p, a) }

// Parse reads <key = value, ...>.
func (*SystemAttr) Parse(p *asm.Parser) mlir.Attribute {
	return NewSystemAttr(p.Context(), parseEntries(p, false))
}

// Print writes what Parse reads.
func (a *SystemAttr) Print(p *asm.Printer) { printEntries(p, a) }
