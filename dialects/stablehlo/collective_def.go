package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

const twoReplicas = "replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>"

// The ops by which processes work together.
var (
	AllGatherDef = &mlir.OpDef{
		Name: "stablehlo.all_gather", Doc: "gives each process of a group the operands of all, joined along a dimension.",
		Example:  `%r = "stablehlo.all_gather"(%x) <{all_gather_dim = 0 : i64, ` + twoReplicas + `}> : (tensor<2xf32>) -> tensor<4xf32>`,
		Operands: mlir.Fields{many(anyTensor, "inputs")}, Results: manyResults,
		Props: mlir.Props{number("all_gather_dim"), replicaGroups, channel, globalIDs},
		Traits: mlir.Traits{checked(func(s *site) {
			s.groups(true)
			s.gives(s.reshaped(func(shape []int64) { shape[s.dim("all_gather_dim", len(shape))] = mlir.Dynamic })...)
			for i, dim := 0, s.int("all_gather_dim"); i < len(s.operands); i++ {
				s.multiple(s.result(i).Shape()[dim], s.shape(i)[dim])
			}
		})},
	}
	AllReduceDef = &mlir.OpDef{
		Name: "stablehlo.all_reduce", Doc: "gives each process of a group the operands of all, combined element by element.",
		Example:  `%r = "stablehlo.all_reduce"(%x) <{` + twoReplicas + `}> (` + sumRegion + `) : (tensor<2xf32>) -> tensor<2xf32>`,
		Operands: mlir.Fields{many(anyTensor, "inputs")}, Results: manyResults,
		Props: mlir.Props{replicaGroups, channel, globalIDs}, Regions: bodies("computation"),
		Traits: mlir.Traits{inferred(func(s *site) (types []mlir.Type) {
			s.groups(false)
			for i := range s.operands {
				types = append(types, s.withElems(s.shape(i), s.combiner(0, s.operands[i:i+1]))...)
			}
			return types
		})},
	}
	ReduceScatterDef = &mlir.OpDef{
		Name: "stablehlo.reduce_scatter", Doc: "is stablehlo.all_reduce, but gives each process its own part of the result.",
		Example: `%r = "stablehlo.reduce_scatter"(%x) <{` + twoReplicas + `, scatter_dimension = 0 : i64}> (` + sumRegion +
			`) : (tensor<4xf32>) -> tensor<2xf32>`,
		Operands: each(anyTensor, "operand"), Results: oneResult,
		Props: mlir.Props{number("scatter_dimension"), replicaGroups, channel, globalIDs}, Regions: bodies("computation"),
		Traits: mlir.Traits{checked(func(s *site) {
			s.groups(true)
			shape := slices.Clone(s.shape(0))
			dim := s.dim("scatter_dimension", len(shape))
			shape[dim] = mlir.Dynamic
			s.gives(s.withElems(shape, s.combiner(0, s.operands))...)
			s.multiple(s.shape(0)[dim], s.result(0).Shape()[dim])
		})},
	}
	AllToAllDef = &mlir.OpDef{
		Name: "stablehlo.all_to_all", Doc: "splits each operand among the processes of a group, and joins the parts that arrive.",
		Example: `%r = "stablehlo.all_to_all"(%x) <{concat_dimension = 0 : i64, ` + twoReplicas +
			`, split_count = 2 : i64, split_dimension = 1 : i64}> : (tensor<2x4xf32>) -> tensor<4x2xf32>`,
		Operands: mlir.Fields{many(anyTensor, "inputs")}, Results: manyResults,
		Props: mlir.Props{number("split_dimension"), number("concat_dimension"), {Name: "split_count", Is: positive}, replicaGroups, channel},
		Traits: mlir.Traits{inferred(func(s *site) []mlir.Type {
			count := s.int("split_count")
			s.need(s.groups(true) == count && count > 0, "groups of %d processes, as 'split_count' says", count)
			return s.reshaped(func(shape []int64) {
				split, joined := s.dim("split_dimension", len(shape)), s.dim("concat_dimension", len(shape))
				if s.multiple(shape[split], count) {
					shape[split] /= count
				}
				shape[joined] = s.linear(shape[joined], count, 0)
			})
		})},
	}
	CollectiveBroadcastDef = &mlir.OpDef{
		Name: "stablehlo.collective_broadcast", Doc: "gives each process of a group the operand of the first.",
		Example:  `%r = "stablehlo.collective_broadcast"(%x) <{` + twoReplicas + `}> : (tensor<2xf32>) -> tensor<2xf32>`,
		Operands: each(anyTensor, "operand"), Results: oneResult, Props: mlir.Props{replicaGroups, channel},
		Traits: mlir.Traits{inferred(func(s *site) []mlir.Type {
			s.processes("replica_groups", s.matrix("replica_groups").Ints())
			return mlir.TypesOf(s.operands)
		})},
	}
	CollectivePermuteDef = &mlir.OpDef{
		Name: "stablehlo.collective_permute", Doc: "sends the operand of each source process to its target. The others get zeros.",
		Example: `%r = "stablehlo.collective_permute"(%x) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : ` +
			`(tensor<2xf32>) -> tensor<2xf32>`,
		Operands: each(anyTensor, "operand"), Results: oneResult, Props: mlir.Props{{Name: "source_target_pairs", Is: pairs}, channel},
		Traits: mlir.Traits{inferred(func(s *site) []mlir.Type {
			s.routes()
			return mlir.TypesOf(s.operands)
		})},
	}
	ReplicaIDDef   = processID("replica")
	PartitionIDDef = processID("partition")

	AsyncStartDef = &mlir.OpDef{
		Name: "stablehlo.async_start", Doc: "begins the one op in its region, and does not wait for it.",
		Example: `%f = "stablehlo.async_start"(%x) ({
^bb0(%a: tensor<2xf32>):
  %r = "stablehlo.collective_broadcast"(%a) <{` + twoReplicas + `}> : (tensor<2xf32>) -> tensor<2xf32>
  stablehlo.return %r : tensor<2xf32>
}) : (tensor<2xf32>) -> !stablehlo.future<tensor<2xf32>>`,
		Operands: mlir.Fields{many(anyTensor, "inputs")}, Results: each(FutureDef, "result"), Regions: bodies("body"),
		Traits: mlir.Traits{checked(func(s *site) {
			s.region(0, mlir.TypesOf(s.operands), s.awaited(s.op.Result(0)))
			body := s.op.Region(0).Entry()
			s.need(body.First().Next() == body.Last(), "one op before 'stablehlo.return'")
		})},
	}
	AsyncDoneDef = &mlir.OpDef{
		Name: "stablehlo.async_done", Doc: "waits for what stablehlo.async_start began, and gives its results.",
		Example:  `%r = "stablehlo.async_done"(%f) : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xf32>`,
		Operands: each(FutureDef, "operand"), Results: manyResults,
		Traits: mlir.Traits{inferred(func(s *site) []mlir.Type { return s.awaited(s.operands[0]) })},
	}
)

// The ops that talk to the world outside.
var (
	InfeedDef = &mlir.OpDef{
		Name: "stablehlo.infeed", Doc: "reads tensors from the host's queue.",
		Example:  `%r:2 = "stablehlo.infeed"(%t) <{infeed_config = ""}> : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)`,
		Operands: each(token, "token"), Results: mlir.Fields{many(tensorOrToken, "outputs")},
		Props:  mlir.Props{{Name: "infeed_config", Is: mlir.String, Default: `""`}, optional("layout", mlir.ListOf(mlir.ListOf(mlir.Int64)))},
		Traits: mlir.Traits{checked(endsInToken)},
	}
	OutfeedDef = &mlir.OpDef{
		Name: "stablehlo.outfeed", Doc: "writes tensors to the host's queue.",
		Example:  `%r = "stablehlo.outfeed"(%x, %t) <{outfeed_config = ""}> : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token`,
		Operands: mlir.Fields{many(anyTensor, "inputs"), {Name: "token", Is: token}}, Results: each(token, "result"),
		Props: mlir.Props{{Name: "outfeed_config", Is: mlir.String, Default: `""`}},
	}
	SendDef = &mlir.OpDef{
		Name: "stablehlo.send", Doc: "writes tensors to a channel.",
		Example: `%r = "stablehlo.send"(%x, %t) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> : ` +
			`(tensor<2xf32>, !stablehlo.token) -> !stablehlo.token`,
		Operands: mlir.Fields{many(anyTensor, "inputs"), {Name: "token", Is: token}}, Results: each(token, "result"),
		Props: transferProps, Traits: mlir.Traits{checked(func(s *site) { s.transfer(toHost) })},
	}
	RecvDef = &mlir.OpDef{
		Name: "stablehlo.recv", Doc: "reads tensors from a channel.",
		Example: `%r:2 = "stablehlo.recv"(%t) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> : ` +
			`(!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)`,
		Operands: each(token, "token"), Results: mlir.Fields{many(tensorOrToken, "outputs")},
		Props: transferProps, Traits: mlir.Traits{checked(endsInToken), checked(func(s *site) { s.transfer(fromHost) })},
	}
)

// The types of channel.
const (
	betweenDevices = iota + 1
	toHost
	fromHost
)

var (
	replicaGroups = mlir.Prop{Name: "replica_groups", Is: pairs}
	channel       = optional("channel_handle", ChannelDef)
	globalIDs     = mlir.Prop{Name: "use_global_device_ids", Is: mlir.Unit}
	transferProps = mlir.Props{{Name: "channel_handle", Is: ChannelDef}, flag("is_host_transfer"), optional("source_target_pairs", pairs)}
)

func processID(what string) *mlir.OpDef {
	return &mlir.OpDef{
		Name: "stablehlo." + what + "_id", Doc: "gives the number of this process's " + what + ".",
		Example: "%id = stablehlo." + what + "_id : tensor<ui32>",
		Results: each(scalarOf(mlir.UI32, "ui32"), "result"), Traits: mlir.Traits{mlir.Pure}, Format: "attr-dict `:` type($result)",
	}
}

func (s *site) awaited(future *mlir.Value) []mlir.Type {
	s.need(FutureDef.Accepts(future.Type()), "a future, not %s", future.Type())
	return mlir.TypesValue(future.Type().(mlir.Defined).Param(0))
}

// maxProcesses keeps a short constant of one repeated number from being spelled out.
const maxProcesses = 1 << 24

func (s *site) matrix(prop string) *mlir.DenseAttr {
	numbers := s.props.Prop(prop)
	s.need(numbers != nil && pairs.AcceptsAttr(numbers), "a matrix in '%s'", prop)
	s.need(numbers.(*mlir.DenseAttr).Len() <= maxProcesses, "at most %d processes in '%s'", maxProcesses, prop)
	return numbers.(*mlir.DenseAttr)
}

// processes checks that some numbers are those of different processes, which it sorts.
func (s *site) processes(prop string, ids []int64) {
	slices.Sort(ids)
	for i, id := range ids {
		s.need(id >= 0 && (i == 0 || id != ids[i-1]), "different processes from 0 on in '%s', but has %d", prop, id)
	}
}

// groups checks that the groups share out all processes, and returns the size of one. Unless they are uniform, -1 pads them.
func (s *site) groups(uniform bool) int64 {
	groups := s.matrix("replica_groups")
	ids := slices.DeleteFunc(groups.Ints(), func(id int64) bool { return id == -1 && !uniform })
	s.processes("replica_groups", ids)
	s.need(len(ids) == 0 || ids[len(ids)-1] == int64(len(ids)-1), "each process below %d in 'replica_groups'", len(ids))
	if s.props.Info().PropIndex(globalIDs.Name) >= 0 && s.props.Prop(globalIDs.Name) != nil {
		s.need(len(ids) > 0 && mlir.IntValue(s.attr("channel_handle").Param(0)) > 0, "groups and a positive channel for 'use_global_device_ids'")
	}
	return groups.Shaped().Shape()[1]
}

func (s *site) routes() {
	routes := s.matrix("source_target_pairs")
	s.need(routes.Shaped().Shape()[1] == 2, "two columns in 'source_target_pairs'")
	var ends [2][]int64
	for i, id := range routes.Ints() {
		ends[i%2] = append(ends[i%2], id)
	}
	s.processes("source_target_pairs", ends[0])
	s.processes("source_target_pairs", ends[1])
}

func (s *site) transfer(hostType int64) {
	want, got := int64(betweenDevices), mlir.IntValue(s.attr("channel_handle").Param(1))
	if mlir.BoolValue(s.props.Prop("is_host_transfer")) {
		want = hostType
	}
	s.need(got == want, "a channel of the type %d, not %d", want, got)
	if s.props.Prop("source_target_pairs") != nil {
		s.routes()
	}
}

// reshaped returns the type of each operand after an edit of its shape.
func (s *site) reshaped(edit func(shape []int64)) (types []mlir.Type) {
	for i := range s.operands {
		shape := slices.Clone(s.shape(i))
		edit(shape)
		types = append(types, s.typed(shape, s.elem(i)))
	}
	return types
}

// multiple checks that one size is a multiple of another, and reports whether both are known.
func (s *site) multiple(whole, part int64) bool {
	known := whole != mlir.Dynamic && part != mlir.Dynamic
	s.need(!known || part > 0 && whole%part == 0, "the size %d to be a multiple of %d", whole, part)
	return known
}
