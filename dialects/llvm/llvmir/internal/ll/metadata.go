package ll

import (
	"slices"
	"strings"
)

// A Node is a metadata node.
type Node struct {
	// Kind is "DILocation" or the like, and empty for a tuple or a wrapped value.
	Kind     string
	Operands []Operand
	Value    *Value // set if the node only wraps a value
	Pos      Pos
	index    int32 // from 1 among the numbered nodes, and otherwise 0
	Distinct bool
	defined  bool
	inBraces bool // a list in a field, written without '!'
}

// An Operand is an element of a tuple or a field of a specialized node. The
// zero Operand is null.
type Operand struct {
	Name string // of a field
	// Text is the source of a string, a number, a keyword, flags joined by '|', or a value with its type.
	Text string
	Node *Node
}

// IsNull reports whether o is null or absent.
func (o Operand) IsNull() bool { return o.Node == nil && o.Text == "" }

// IsString reports whether o is a string.
func (o Operand) IsString() bool { return o.Text != "" && o.Text[0] == '"' }

// Str returns the bytes of a string, and "" for anything else.
func (o Operand) Str() string {
	if !o.IsString() {
		return ""
	}
	return unquote(o.Text)
}

// Value returns the value that o wraps, or nil.
func (o Operand) Value() *Value {
	if o.Node == nil {
		return nil
	}
	return o.Node.Value
}

// Int returns the integer constant that o wraps, if it has at most 64 bits, or nil.
func (o Operand) Int() *Value {
	if v := o.Value(); v != nil && v.IsInt() {
		return v
	}
	return nil
}

// Tuple returns the tuple that o refers to, or nil.
func (o Operand) Tuple() *Node {
	if n := o.Node; n != nil && n.Kind == "" && n.Value == nil {
		return n
	}
	return nil
}

// Field returns the field of that name, or null.
func (n *Node) Field(name string) Operand {
	for i := range n.Operands {
		if n.Operands[i].Name == name {
			return n.Operands[i]
		}
	}
	return Operand{}
}

// At returns operand i, or null if there are too few.
func (n *Node) At(i int) Operand {
	if i < len(n.Operands) {
		return n.Operands[i]
	}
	return Operand{}
}

// An Attachment is metadata on an instruction or a global, such as "!tbaa !7".
type Attachment struct {
	Kind string
	Node *Node
	Pos  Pos
}

// namedMetadata is a module's "!name = !{...}".
type namedMetadata struct {
	Name  string
	Nodes []*Node
	Pos   Pos
}

var nodeKinds = []string{
	"DILocation", "DIExpression", "DILocalVariable", "DIAssignID", "DILexicalBlock", "DIDerivedType", "DIArgList",
	"DISubprogram", "DISubroutineType", "DICompositeType", "DIBasicType", "DICommonBlock", "DICompileUnit",
	"DIEnumerator", "DIFile", "DIFixedPointType", "DIGenericSubrange", "DIGlobalVariable",
	"DIGlobalVariableExpression", "DIImportedEntity", "DILabel", "DILexicalBlockFile", "DIMacro", "DIMacroFile",
	"DIModule", "DINamespace", "DIObjCProperty", "DIStringType", "DISubrange", "DISubrangeType",
	"DITemplateTypeParameter", "DITemplateValueParameter", "GenericDINode",
}

// A nodeTable finds nodes by number: in a slice, unless they are sparse.
type nodeTable struct {
	dense  []*Node
	sparse map[int]*Node
	count  int32
}

// numberedNode consumes "!7" and returns that node, which may be defined later.
func (p *parser) numberedNode() *Node {
	table, id := &p.module.nodes, p.id()
	var n *Node
	if id < len(table.dense) {
		n = table.dense[id]
	} else {
		n = table.sparse[id]
	}
	if n == nil {
		if p.body != nil {
			Fail(p.pos, "metadata !%d is not defined", id)
		}
		n = p.nodes.next()
		table.count++
		n.Pos, n.index = p.pos, table.count
		// No definition is shorter than 8 bytes.
		if id > len(p.src)/8 {
			table.sparse[id] = n
		} else {
			table.dense = append(table.dense, make([]*Node, max(0, id+1-len(table.dense)))...)
			table.dense[id] = n
		}
	}
	p.next()
	return n
}

// nodeDefinition reads "!7 = ...".
func (p *parser) nodeDefinition() {
	pos, id := p.pos, p.text
	n := p.numberedNode()
	if n.defined {
		Fail(pos, "metadata !%s is defined twice", id)
	}
	p.want('=')
	p.nodeBody(n)
}

// node reads a reference to a node, or a node in place.
func (p *parser) node() *Node {
	if p.kind == tokMetaID {
		return p.numberedNode()
	}
	start := p.pos
	if p.body != nil && p.kind == tokMetaName && strings.HasPrefix(p.src[start:], emptyExpression) {
		p.seek(int(start) + len(emptyExpression))
		return &p.module.emptyExpression
	}
	n := p.nodes.next()
	p.nodeBody(n)
	return n
}

// emptyExpression is in most debug records, which share one node for it.
const emptyExpression = "!DIExpression()"

func (p *parser) nodeBody(n *Node) {
	p.enter()
	defer p.leave()
	n.Pos, n.defined = p.pos, true
	n.Distinct = p.gotWord("distinct")
	if p.got('!') {
		p.tuple(n)
		return
	}
	if p.kind != tokMetaName || !slices.Contains(nodeKinds, p.text) {
		p.expected("a metadata node")
	}
	n.Kind = p.text
	p.next()
	p.want('(')
	start := len(p.operandStack)
	for first := true; p.more(first, ')'); first = false {
		var name string
		if n.Kind != "DIExpression" && n.Kind != "DIArgList" {
			name = p.take(tokLabel, "a field name")
		}
		field := p.field()
		field.Name = name
		p.operandStack = append(p.operandStack, field)
	}
	n.Operands = p.operands.pop(&p.operandStack, start)
}

func (p *parser) tuple(n *Node) {
	p.want('{')
	start := len(p.operandStack)
	for first := true; p.more(first, '}'); first = false {
		operand := p.operand()
		p.operandStack = append(p.operandStack, operand)
	}
	n.Operands = p.operands.pop(&p.operandStack, start)
}

// operand reads null, a string, a node, or a type and a value.
func (p *parser) operand() Operand {
	switch {
	case p.gotWord("null"):
		return Operand{}
	case p.kind == '!' && p.at(p.end) == '"':
		p.next()
		return Operand{Text: p.take(tokString, "a string")}
	case p.kind == '!', p.kind == tokMetaID, p.kind == tokMetaName, p.isWord("distinct"):
		return Operand{Node: p.node()}
	}
	n := p.nodes.next()
	n.Pos, n.defined = p.pos, true
	t := p.valueType()
	if t.Kind == Metadata {
		Fail(n.Pos, "metadata cannot wrap a value of type metadata")
	}
	n.Value = p.value(t)
	return Operand{Node: n, Text: p.src[n.Pos:p.prevEnd]}
}

// field reads what a specialized node can hold beyond what a tuple can.
func (p *parser) field() Operand {
	start := p.pos
	switch {
	case p.kind == tokString:
		p.next()
	case p.kind == '{':
		n := p.nodes.next()
		n.Pos, n.defined, n.inBraces = start, true, true
		p.tuple(n)
		return Operand{Node: n}
	case p.kind == tokNumber || p.kind == tokWord && isFieldKeyword(p.text):
		for p.next(); p.got('|'); p.next() {
			if p.kind != tokWord && p.kind != tokNumber {
				p.expected("a flag")
			}
		}
	default:
		return p.operand()
	}
	return Operand{Text: p.src[start:p.prevEnd]}
}

// isFieldKeyword tells DW_TAG_member, FullDebug and true from types and null.
func isFieldKeyword(word string) bool {
	return 'A' <= word[0] && word[0] <= 'Z' || word == "true" || word == "false"
}

func (p *parser) attachment() Attachment {
	a := Attachment{Pos: p.pos}
	a.Kind = unquote(p.take(tokMetaName, "a metadata attachment"))
	a.Node = p.node()
	return a
}

// namedMetadata reads "!name = !{...}".
func (p *parser) namedMetadata() {
	named := namedMetadata{Name: unquote(p.text), Pos: p.pos}
	p.next()
	p.want('=')
	p.want('!')
	p.want('{')
	for first := true; p.more(first, '}'); first = false {
		named.Nodes = append(named.Nodes, p.node())
	}
	p.module.Metadata = append(p.module.Metadata, named)
}
