package mlir

import (
	"cmp"
	"slices"
	"sync"
)

// An OpInfo is a context's record of an op name: its definition in a form that is
// quick to use, and whatever has been attached to it.
type OpInfo struct {
	attachments
	ctx      *Context
	dialect  *DialectInfo
	def      *OpDef
	name     string
	view     func(*Op) View
	extended bool

	once              sync.Once
	seed              uint64
	props             Props
	sortedProps       []int
	defaults, initial []Attribute
	operands, results fieldLayout
	successorArgs     []int
	fixedRegions      int
	traits            Traits
	flags             traitFlags
	traitFolders      []TraitFolder
	semantics         Semantics
	fieldEffects      bool
	// constantProp is the position of the property that a constant folds to, or -1 if it has a fold of its own.
	constantProp int
	types        *TypeRules
}

// Name returns the op's full name.
func (info *OpInfo) Name() string { return info.name }

// Def returns the op's definition, or nil if it is unregistered.
func (info *OpInfo) Def() *OpDef { return info.def }

// Context returns the context that keeps the record.
func (info *OpInfo) Context() *Context { return info.ctx }

// Dialect returns the record of the op's dialect, or nil if the op is unregistered.
func (info *OpInfo) Dialect() *DialectInfo { return info.dialect }

// Props returns the definition's properties, followed by those that hold segment sizes.
func (info *OpInfo) Props() Props { return info.props }

// PropIndex returns the position of the named property in [OpInfo.Props], or -1.
func (info *OpInfo) PropIndex(name string) int { return info.props.index(name) }

// Default returns the default value of property i, or nil.
func (info *OpInfo) Default(i int) Attribute { return info.defaults[i] }

// Traits returns the op's traits, with groups such as [Pure] spelt out.
func (info *OpInfo) Traits() Traits { return info.traits }

// Prototype returns a nil pointer of the op's view type, to ask which methods it has.
func (info *OpInfo) Prototype() View {
	if info.view == nil {
		return (*Op)(nil)
	}
	return info.view(nil)
}

func (info *OpInfo) mustPropIndex(name string) int {
	i := info.PropIndex(name)
	if i < 0 {
		panic("mlir: '" + info.name + "' has no property " + name)
	}
	return i
}

func (ps Props) index(name string) int {
	for i := range ps {
		if ps[i].Name == name {
			return i
		}
	}
	return -1
}

func (fs Fields) index(name string) int {
	return slices.IndexFunc(fs, func(f Field) bool { return f.Name == name })
}

func (info *OpInfo) prepare() *OpInfo {
	if info != nil {
		info.once.Do(info.compile)
	}
	return info
}

func (info *OpInfo) compile() {
	def := info.def
	info.seed, info.traits = hashString(info.name), def.Traits.flatten()
	for _, t := range info.traits {
		if f, ok := t.(*flagTrait); ok {
			info.flags |= f.flag
		}
		if folder, ok := t.(TraitFolder); ok {
			info.traitFolders = append(info.traitFolders, folder)
		}
	}
	if info.flags&functionFlag != 0 {
		info.implementFunction()
	}
	info.fieldEffects = slices.ContainsFunc(slices.Concat(def.Operands, def.Results), func(f Field) bool { return f.Effects != 0 })
	info.props = slices.Clip(def.Props)
	info.defaults, info.initial = info.ctx.defaults(def.Name, def.Props), make([]Attribute, len(def.Props))
	for i := range def.Props {
		if !def.Props[i].Optional {
			info.initial[i] = info.defaults[i]
		}
	}
	info.operands = info.layOut(def.Operands, OperandSegmentSizes, info.flags&segmentedFlag != 0)
	info.results = info.layOut(def.Results, ResultSegmentSizes, false)
	for i := range info.props {
		info.sortedProps = append(info.sortedProps, i)
	}
	slices.SortFunc(info.sortedProps, func(i, j int) int { return cmp.Compare(info.props[i].Name, info.props[j].Name) })
	for _, s := range def.Successors {
		info.successorArgs = append(info.successorArgs, def.Operands.index(s.Args))
	}
	for _, r := range def.Regions {
		if !r.Variadic {
			info.fixedRegions++
		}
	}
	info.types, info.constantProp = def.TypeRules(), -1
	info.semantics = info.findSemantics()
	if !info.foldsItself() {
		info.constantProp = info.PropIndex("value")
	}
}

func (info *OpInfo) foldsItself() bool {
	_, byView := info.Prototype().(Folder)
	_, implemented := Attached[func(*Op) Folder](info)
	_, attached := Attached[FoldFunc](info)
	return byView || implemented || attached
}

// layOut adds the property that holds the fields' lengths, if they need one.
func (info *OpInfo) layOut(fields Fields, sizes string, always bool) fieldLayout {
	layout := newFieldLayout(fields)
	if always || layout.variable() > 1 && info.flags&equalVariadicsFlag == 0 {
		layout.sizesProp = len(info.props)
		info.props = append(info.props, Prop{Name: sizes, Is: I32Array})
		info.defaults = append(info.defaults, nil)
		info.initial = append(info.initial, info.ctx.IntsAttr(I32, make([]int64, len(fields))...))
	}
	return layout
}
