package mlir

// MaterializeAny is [Builder.Materialize] with the help of the first dialect, by name, that can. It is for
// code that has no op to go by.
func (b *Builder) MaterializeAny(value Attribute, t Type) *Value {
	for _, name := range b.ctx.DialectNames() {
		if materialize := b.ctx.dialects[name].def.Materialize; materialize != nil {
			if op := materialize(b, value, t); op != nil {
				return op.Result(0)
			}
		}
	}
	return nil
}
