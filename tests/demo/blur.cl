// Blurs a row of pixels.
kernel void blur(global const float *in, global float *out) {
    size_t x = get_global_id(0), last = get_global_size(0) - 1;
    float left = in[x == 0 ? x : x - 1];
    float right = in[x == last ? x : x + 1];
    out[x] = (left + 2 * in[x] + right) / 4;
}
