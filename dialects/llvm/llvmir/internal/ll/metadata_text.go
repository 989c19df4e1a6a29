package ll

// takesMetadata has the fields that may hold any metadata, where a string needs its '!'.
var takesMetadata = map[string]bool{
	"value": true, "extraData": true, "scope": true, "type": true, "baseType": true, "containingType": true, "vtableHolder": true,
}

// AppendText appends the text of a tuple or specialized node, without the field that omit names.
// Nodes and values in it are written by appendNode.
func (n *Node) AppendText(buf []byte, omit string, appendNode func([]byte, Operand) []byte) []byte {
	if n.Distinct {
		buf = append(buf, "distinct "...)
	}
	buf = append(buf, '!')
	if n.Kind == "" {
		return append(n.appendOperands(append(buf, '{'), omit, appendNode), '}')
	}
	buf = append(append(buf, n.Kind...), '(')
	return append(n.appendOperands(buf, omit, appendNode), ')')
}

func (n *Node) appendOperands(buf []byte, omit string, appendNode func([]byte, Operand) []byte) []byte {
	start := len(buf)
	for _, operand := range n.Operands {
		if omit != "" && operand.Name == omit {
			continue
		}
		if len(buf) > start {
			buf = append(buf, ", "...)
		}
		if operand.Name != "" {
			buf = append(append(buf, operand.Name...), ": "...)
		}
		switch inner := operand.Node; {
		case operand.IsNull():
			buf = append(buf, "null"...)
		case inner == nil && (n.Kind == "" || operand.IsString() && takesMetadata[operand.Name] && n.Kind != "DIMacro"):
			buf = append(append(buf, '!'), operand.Text...)
		case inner == nil:
			buf = append(buf, operand.Text...)
		case inner.inBraces:
			buf = append(inner.appendOperands(append(buf, '{'), omit, appendNode), '}')
		default:
			buf = appendNode(buf, operand)
		}
	}
	return buf
}
