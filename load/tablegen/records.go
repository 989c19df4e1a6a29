package tablegen

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// A dump is one output of llvm-tblgen --dump-json. Its records are decoded when they are first asked for.
type dump struct {
	name      string
	raw       map[string]json.RawMessage
	instances map[string][]string // the records of each class
	records   map[string]*record
	// owners gives, for a predicate, the named type constraint that it was written for.
	owners map[*record]*record
}

func readDump(file File) (*dump, error) {
	d := &dump{name: file.Name, records: map[string]*record{}, owners: map[*record]*record{}}
	err := json.Unmarshal(file.JSON, &d.raw)
	if err == nil {
		err = json.Unmarshal(d.raw["!instanceof"], &d.instances)
	}
	if err != nil {
		var before []byte
		message := "this is not the output of llvm-tblgen --dump-json"
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && d.raw == nil {
			before, message = file.JSON[:max(syntax.Offset-1, 0)], message+": "+err.Error()
		}
		line, col := 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')
		return nil, mlir.Errorf(mlir.NewContext().FileLoc(file.Name, line, col), "%s", message)
	}
	for _, r := range d.all("TypeConstraint") {
		if p := r.ref("predicate"); !r.anonymous() && r.ref("baseType") == nil && d.owners[p] == nil {
			d.owners[p] = r
		}
	}
	return d, nil
}

// all returns the records of a class, in the order of their names.
func (d *dump) all(class string) (records []*record) {
	for _, name := range d.instances[class] {
		if r := d.record(name); r != nil {
			records = append(records, r)
		}
	}
	return records
}

func (d *dump) record(name string) *record {
	r, seen := d.records[name]
	if !seen {
		r = &record{dump: d, name: name}
		if json.Unmarshal(d.raw[name], &r.fields) != nil {
			r = nil
		} else {
			r.classes = field[[]string](r, "!superclasses")
		}
		d.records[name] = r
	}
	return r
}

// A record is a TableGen def. A field that is unset or of another type reads as empty, as do all of a nil record.
type record struct {
	dump    *dump
	name    string
	classes []string
	fields  map[string]json.RawMessage
}

func field[T any](r *record, name string) (value T) {
	if r != nil {
		_ = json.Unmarshal(r.fields[name], &value)
	}
	return value
}

type reference struct{ Def string }

func (r *record) is(class string) bool     { return r != nil && slices.Contains(r.classes, class) }
func (r *record) named(name string) bool   { return r != nil && r.name == name }
func (r *record) anonymous() bool          { return field[bool](r, "!anonymous") }
func (r *record) text(name string) string  { return strings.TrimSpace(field[string](r, name)) }
func (r *record) number(name string) int64 { return field[int64](r, name) }
func (r *record) flag(name string) bool    { return r.number(name) != 0 }

// code returns a field that holds C++, in the spelling that this package matches: see [plainCode].
func (r *record) code(name string) string { return plainCode(r.text(name)) }

func (r *record) ref(name string) *record {
	if r == nil {
		return nil
	}
	return r.dump.record(field[reference](r, name).Def)
}

func (r *record) refs(name string) (records []*record) {
	for _, each := range field[[]reference](r, name) {
		if found := r.dump.record(each.Def); found != nil {
			records = append(records, found)
		}
	}
	return records
}

// An argument is an element of a dag. Its value is a record or a string.
type argument struct {
	name   string
	record *record
	text   string
}

func (r *record) dag(name string) (args []argument) {
	for _, pair := range field[struct{ Args [][2]json.RawMessage }](r, name).Args {
		var arg argument
		var ref reference
		if json.Unmarshal(pair[0], &ref) == nil {
			arg.record = r.dump.record(ref.Def)
		}
		_, _ = json.Unmarshal(pair[0], &arg.text), json.Unmarshal(pair[1], &arg.name)
		args = append(args, arg)
	}
	return args
}

// place returns the file and line of the def that made the record, or else the start of the dump.
func (r *record) place() mlir.Position {
	if places := field[[]string](r, "!locs"); len(places) > 0 {
		last := places[len(places)-1]
		if colon := strings.LastIndexByte(last, ':'); colon > 0 {
			line, _ := strconv.Atoi(last[colon+1:])
			return mlir.Position{File: last[:colon], Line: line, Col: 1}
		}
	}
	return mlir.Position{File: r.dump.name, Line: 1, Col: 1}
}

var noise = strings.NewReplacer("::mlir::", "", "mlir::", "", "::llvm::", "", "llvm::", "", "::std::", "", "std::", "")

// plainCode drops from C++ the blanks, the usual namespaces, and parentheses around the whole.
func plainCode(code string) string {
	code = strings.TrimPrefix(strings.Join(strings.Fields(noise.Replace(code)), ""), "::")
	for enclosed(code) {
		code = code[1 : len(code)-1]
	}
	return code
}

func enclosed(code string) bool {
	depth := 0
	for i, c := range code {
		switch c {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth <= 0 {
			return i > 0 && i == len(code)-1
		}
	}
	return false
}

// unqualified returns a C++ name without its namespaces.
func unqualified(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }
