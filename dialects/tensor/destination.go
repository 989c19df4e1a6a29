package tensor

// InitRange makes the op [shaped.DestinationPassing].
func (*InsertOp) InitRange() (start, end int) { return 1, 2 }

// InitRange makes the op [shaped.DestinationPassing].
func (*InsertSliceOp) InitRange() (start, end int) { return 1, 2 }
