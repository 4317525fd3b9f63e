// The kernels behind smooth.ll, sized to give a dump of about 500 lines.
kernel void smooth(global const float *in, global float *out, local float *tile, int radius) {
    size_t x = get_global_id(0), y = get_global_id(1), width = get_global_size(0);
    int lane = get_local_id(0), lanes = get_local_size(0);
    tile[lane] = in[y * width + x];
    barrier(CLK_LOCAL_MEM_FENCE);

    float sum = 0;
    for (int i = -radius; i <= radius; i++)
        sum += tile[clamp(lane + i, 0, lanes - 1)];
    out[y * width + x] = sum / (2 * radius + 1);
}

kernel void clear(global float *out) { out[get_group_id(0)] = 0; }
