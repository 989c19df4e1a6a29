kernel void square(global float *data, int i) { data[i] = pow(data[i], 2.0f); }
