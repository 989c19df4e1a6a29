package rocdl

// GPUTarget marks the attribute as one that a gpu.module may list among its targets.
func (*TargetAttr) GPUTarget() {}
