package mlir

import (
	"iter"
	"slices"
	"sync"
)

// A DialectInfo is a context's record of a dialect.
type DialectInfo struct {
	attachments
	ctx        *Context
	def        *Dialect
	extensions []*Extension

	once       sync.Once
	opList     []OpInfo
	attrList   []*AttrInfo
	ops        map[string]*OpInfo
	types      map[string]*AttrInfo
	attrs      map[string]*AttrInfo
	attrsByDef map[Definition]*AttrInfo
}

// Def returns the dialect.
func (d *DialectInfo) Def() *Dialect { return d.def }

// Op returns the record of the op with the given full name, or nil.
func (d *DialectInfo) Op(name string) *OpInfo { return d.ops[name].prepare() }

// Type returns the record of the type with the given full name, or nil.
func (d *DialectInfo) Type(name string) *AttrInfo { return d.types[name].prepare() }

// Attr returns the record of the attribute with the given full name, or nil.
func (d *DialectInfo) Attr(name string) *AttrInfo { return d.attrs[name].prepare() }

// Ops yields the records of the dialect's ops.
func (d *DialectInfo) Ops() iter.Seq[*OpInfo] {
	return func(yield func(*OpInfo) bool) {
		for i := range d.opList {
			if !yield(d.opList[i].prepare()) {
				return
			}
		}
	}
}

// Attrs yields the records of the dialect's types and attributes.
func (d *DialectInfo) Attrs() iter.Seq[*AttrInfo] {
	return func(yield func(*AttrInfo) bool) {
		for _, info := range d.attrList {
			if !yield(info.prepare()) {
				return
			}
		}
	}
}

func (d *DialectInfo) load() *DialectInfo {
	d.once.Do(func() {
		if d.def.Defs != nil {
			d.indexOps(slices.Collect(d.def.Defs.AllOps()))
			d.indexAttrs(d.def.Defs)
		}
		registry := &Registry{d}
		if d.def.Attach != nil {
			d.def.Attach(registry)
		}
		for _, e := range d.extensions {
			e.Attach(registry)
		}
		d.ctx.publish(d.opList)
	})
	return d
}

func (d *DialectInfo) indexOps(entries []OpEntry) {
	d.opList = make([]OpInfo, len(entries))
	d.ops = make(map[string]*OpInfo, len(entries))
	for i, entry := range entries {
		info := &d.opList[i]
		info.ctx, info.dialect, info.def, info.name, info.view = d.ctx, d, entry.Def, entry.Def.Name, entry.View
		d.ops[info.name] = info
	}
}

func (d *DialectInfo) indexAttrs(defs *Definitions) {
	d.types, d.attrs, d.attrsByDef = map[string]*AttrInfo{}, map[string]*AttrInfo{}, map[Definition]*AttrInfo{}
	add := func(def Definition, byName map[string]*AttrInfo, info *AttrInfo) {
		info.dialect = d
		byName[info.name], d.attrsByDef[def] = info, info
		d.attrList = append(d.attrList, info)
	}
	for _, e := range defs.Types {
		add(e.Def, d.types, &AttrInfo{name: e.Def.Name, params: e.Def.Params, typeDef: e.Def, alloc: e.New})
	}
	for _, e := range defs.Attrs {
		add(e.Def, d.attrs, &AttrInfo{name: e.Def.Name, params: e.Def.Params, attrDef: e.Def, alloc: e.New})
	}
	for _, enum := range defs.Enums {
		if enum.Attr != "" {
			def := enum.attrDef()
			add(enum, d.attrs, &AttrInfo{name: def.Name, params: def.Params, attrDef: def, enum: enum})
		}
	}
}
