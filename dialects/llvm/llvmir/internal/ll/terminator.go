package ll

func (r *BodyReader) terminator(in *Instr) {
	switch in.Op {
	case Ret:
		if t := r.typ(); t.Kind != Void {
			r.push(r.value(t))
		}
	case Br:
		if !r.isWord("label") {
			r.push(r.valueOf(r.intType(1)))
			r.want(',')
			r.pushBlock(r.label())
			r.want(',')
		}
		r.pushBlock(r.label())
	case Switch:
		r.switchCases()
	case IndirectBr:
		r.dataOperand()
		r.want(',')
		r.labels()
	case Resume:
		r.dataOperand()
	case cleanupRet:
		r.wantWord("from")
		r.push(r.value(r.keywordType(Token)))
		r.unwindTarget()
	case catchRet:
		r.wantWord("from")
		r.push(r.value(r.keywordType(Token)))
		r.wantWord("to")
		r.pushBlock(r.label())
	case catchSwitch:
		r.parentPad(in)
		r.labels()
		r.unwindTarget()
	}
}

func (r *BodyReader) switchCases() {
	pos := r.pos
	t := r.dataOperand().Type
	if t.Kind != Integer {
		Fail(pos, "a switch takes an integer, not %v", t)
	}
	r.want(',')
	r.pushBlock(r.label())
	r.want('[')
	seen := map[*Value]bool{}
	for !r.got(']') {
		r.poll()
		pos := r.pos
		v := r.push(r.valueOf(t))
		if v.Kind != Number || seen[v] {
			Fail(pos, "each case must be a different number")
		}
		seen[v] = true
		r.want(',')
		r.pushBlock(r.label())
	}
}

func (r *BodyReader) labels() {
	r.want('[')
	for first := true; r.more(first, ']'); first = false {
		r.pushBlock(r.label())
	}
}

func (r *BodyReader) parentPad(in *Instr) {
	in.Type = r.keywordType(Token)
	r.wantWord("within")
	r.push(r.value(in.Type))
}

func (r *BodyReader) unwindTarget() {
	r.wantWord("unwind")
	if r.gotWord("to") {
		r.wantWord("caller")
	} else {
		r.pushBlock(r.label())
	}
}
