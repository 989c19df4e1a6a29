// Address spaces, vectors, barriers and kernel attributes.
__constant float4 bias[2] = {(float4)(1, 2, 3, 4), (float4)(0.5f)};

__attribute__((reqd_work_group_size(64, 1, 1))) __attribute__((vec_type_hint(uint4)))
kernel void reduce(global const float4 *restrict in, global half *out, int n) {
  local float partial[64];
  size_t id = get_local_id(0);
  float4 v = in[get_global_id(0)].wzyx / bias[n & 1] + (float4)(0, 1, 0, 1);
  partial[id] = sqrt(v.x) + v.y * v.w;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 32; step > 0; step /= 2)
    if (id < step) partial[id] += partial[id + step];
  vstore_half(partial[0], 0, out);
}
