// Package tablegen makes dialects from upstream's TableGen definitions, as llvm-tblgen --dump-json writes them.
//
// The result is what Go code would have written: ops, types, attributes and enums, with their traits,
// constraints and assembly formats. What a definition leaves to C++ is listed as a [Gap]. An op whose syntax
// is such a gap is read and written in generic form, a type or attribute keeps its text as written, and a
// constraint gives the benefit of the doubt. [Hooks] fill gaps with Go code.
package tablegen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// A File is an output of llvm-tblgen --dump-json.
type File struct {
	// Name is the file's name in messages.
	Name string
	JSON []byte
}

// A Gap is a part of a definition that exists only as C++.
type Gap struct {
	// Name is that of the op, or with its "!" or "#" of the type or attribute.
	Name string
	// What is a noun phrase, such as "its verifier".
	What string
}

// A Set is the dialects of some files.
type Set struct {
	// Dialects are sorted by name.
	Dialects []*mlir.Dialect
	// Gaps are sorted by the names of their definitions.
	Gaps []Gap

	dialects []*dialect
}

// Load makes the dialects that the files define. A dialect may be spread over several, and they may overlap.
//
// Definitions of dialects that known has are not loaded again: the new ones refer to those.
func Load(known *mlir.Context, files ...File) (*Set, error) { return Hooks{}.Load(known, files...) }

// Load is [Load] with Go code in place of some of the C++. It is an error if a hook's name is not in the files.
func (h Hooks) Load(known *mlir.Context, files ...File) (*Set, error) {
	l := &loader{hooks: h, known: known, dialects: map[string]*dialect{}, entities: map[string]*entity{},
		byClass: map[string]*entity{}, predicates: map[*record]typeRule{}}
	var dumps []*dump
	for _, file := range files {
		d, err := readDump(file)
		if err != nil {
			return nil, err
		}
		dumps = append(dumps, d)
	}
	for _, step := range []func(*dump){l.declareEnums, l.declareDefined, l.declareOps} {
		for _, d := range dumps {
			step(d)
		}
	}
	for _, e := range l.order {
		l.define(e)
	}
	if len(l.dialects) == 0 && len(files) > 0 {
		l.faults = append(l.faults,
			mlir.Errorf(known.FileLoc(files[0].Name, 1, 1), "the file defines nothing of a dialect that is not known already"))
	}
	if l.faults != nil {
		return nil, l.faults
	}
	if err := l.checkHooks(); err != nil {
		return nil, err
	}
	return l.finish(), nil
}

type loader struct {
	hooks Hooks
	// directives has the names that formats have asked for.
	directives []string
	known      *mlir.Context
	dialects   map[string]*dialect
	// entities has the key "toy.add", "!toy.type", "#toy.attr" or, for an enum, its C++ type.
	entities   map[string]*entity
	order      []*entity
	byClass    map[string]*entity // by C++ class, with and without namespace
	predicates map[*record]typeRule
	faults     mlir.Diagnostics

	current *entity // being defined
	depth   int
	steps   int
}

// A dialect is one that is being loaded.
type dialect struct {
	def     *mlir.Dialect
	members []*entity
	goNames map[string]bool
	shared  []sharedRule
}

// An entity is an op, type, attribute or enum: its definition, and the same as Go source.
type entity struct {
	key     string
	record  *record
	dialect *dialect // nil if it was known before, or is an enum that nothing has used
	goName  string
	op      *mlir.OpDef
	typ     *mlir.TypeDef
	attr    *mlir.AttrDef
	enum    *mlir.EnumDef
	// source has the elements of each list in the definition, by the name of the list.
	source map[string][]string
	// verbatim marks a type or attribute whose syntax is C++.
	verbatim bool
	// natives names the properties of an op that C++ does not keep as attributes.
	natives []string
	gaps    []string
}

func (l *loader) gap(format string, args ...any) { l.current.gap(fmt.Sprintf(format, args...)) }

func (e *entity) gap(what string) {
	if !slices.Contains(e.gaps, what) {
		e.gaps = append(e.gaps, what)
	}
}

func (l *loader) fault(r *record, err error) {
	at := r.place()
	l.faults = append(l.faults, mlir.Errorf(l.known.FileLoc(at.File, at.Line, at.Col), "%v", err))
}

// The limits on following references, which in a damaged file may form cycles.
const (
	maxDepth = 100
	maxSteps = 100_000 // for one definition
)

// enter reports whether a reference may be followed. If so, leave must be called.
func (l *loader) enter() bool {
	l.steps++
	if l.depth == maxDepth || l.steps > maxSteps {
		l.steps = maxSteps + 1
		return false
	}
	l.depth++
	return true
}

func (l *loader) leave() { l.depth-- }

// dialectOf returns the dialect of a record, or nil if that was known before.
func (l *loader) dialectOf(r *record) *dialect {
	name := r.text("name")
	if l.known.Dialect(name) != nil {
		return nil
	}
	if l.dialects[name] == nil {
		def := &mlir.Dialect{Name: name, Doc: sentence(r.text("summary")), Defs: &mlir.Definitions{Syntax: asm.Syntax}}
		l.dialects[name] = &dialect{def: def, goNames: map[string]bool{"Dialect": true}}
	}
	return l.dialects[name]
}

// declare returns a new entity, or nil if another file has declared it.
func (l *loader) declare(key string, r *record, class string) *entity {
	if l.entities[key] != nil {
		return nil
	}
	e := &entity{key: key, record: r, source: map[string][]string{}}
	l.entities[key], l.byClass[class] = e, e
	if l.byClass[unqualified(class)] == nil {
		l.byClass[unqualified(class)] = e
	}
	return e
}

// adopt makes e a member of d, with a Go name that no other has.
func (l *loader) adopt(d *dialect, e *entity, name, kind string) {
	name = strings.TrimSuffix(exported(name), kind)
	if kind == "Type" || kind == "Attr" {
		name += kind
	}
	e.dialect, e.goName = d, d.claim(name, kind)+"Def"
	d.members, l.order = append(d.members, e), append(l.order, e)
}

// class returns the type, attribute, enum or op that a C++ name means in the current definition.
func (l *loader) class(name string) *entity {
	from := l.current.record
	name = strings.TrimPrefix(name, "::")
	namespace := cmp.Or(from.ref("opDialect"), from.ref("dialect")).code("cppNamespace")
	return cmp.Or(l.byClass[namespace+"::"+name], l.byClass[name])
}

func (l *loader) define(e *entity) {
	l.current, l.steps = e, 0
	var err error
	switch {
	case e.op != nil:
		l.defineOp(e)
		err = e.op.Check()
	case e.typ != nil:
		l.defineParams(e, &e.typ.Params, &e.typ.Format)
		err = e.typ.Check()
	case e.attr != nil:
		l.defineParams(e, &e.attr.Params, &e.attr.Format)
		err = e.attr.Check()
	}
	if l.steps > maxSteps {
		err = fmt.Errorf("%s: its records refer to each other too deeply", e.key)
	}
	if err != nil {
		l.fault(e.record, err)
		return
	}
	l.dropBadFormat(e)
}

func (l *loader) finish() *Set {
	set := new(Set)
	for _, d := range l.dialects {
		set.dialects = append(set.dialects, d)
	}
	slices.SortFunc(set.dialects, func(a, b *dialect) int { return cmp.Compare(a.def.Name, b.def.Name) })
	for _, d := range set.dialects {
		d.list()
		l.hooks.addTo(d)
		set.Dialects = append(set.Dialects, d.def)
	}
	for _, e := range l.order {
		if e.gaps != nil {
			*e.doc() += "\n\nOnly in C++, and so left out: " + strings.Join(e.gaps, "; ") + "."
		}
		for _, what := range e.gaps {
			set.Gaps = append(set.Gaps, Gap{e.key, what})
		}
	}
	slices.SortStableFunc(set.Gaps, func(a, b Gap) int { return cmp.Compare(a.Name, b.Name) })
	return set
}

// list fills the dialect's table.
func (d *dialect) list() {
	defs := d.def.Defs
	for _, e := range d.members {
		switch {
		case e.op != nil:
			defs.Ops = append(defs.Ops, mlir.OpEntry{Def: e.op})
		case e.typ != nil && e.verbatim:
			defs.Types = append(defs.Types, mlir.TypeEntry{Def: e.typ, New: func() mlir.Defined { return &verbatimType{def: e.typ} }})
		case e.typ != nil:
			defs.Types = append(defs.Types, mlir.TypeEntry{Def: e.typ})
		case e.attr != nil && e.verbatim:
			defs.Attrs = append(defs.Attrs, mlir.AttrEntry{Def: e.attr, New: func() mlir.Defined { return &verbatimAttr{def: e.attr} }})
		case e.attr != nil:
			defs.Attrs = append(defs.Attrs, mlir.AttrEntry{Def: e.attr})
		default:
			defs.Enums = append(defs.Enums, e.enum)
		}
	}
}

func (e *entity) doc() *string {
	switch {
	case e.op != nil:
		return &e.op.Doc
	case e.typ != nil:
		return &e.typ.Doc
	case e.attr != nil:
		return &e.attr.Doc
	}
	return &e.enum.Doc
}

// sentence turns a summary, which may have any form, into the rest of a sentence about a name.
func sentence(summary string) string {
	if summary = strings.TrimSuffix(strings.Join(strings.Fields(summary), " "), "."); summary == "" {
		return "comes from TableGen."
	}
	return "is described as: " + summary + "."
}
