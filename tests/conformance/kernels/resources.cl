// Arguments and memory for which other passes add implicit arguments of their own.
typedef struct {
    int gain;
    float bias[3];
} Settings;

constant int weights[4] = {1, 3, 3, 1};

kernel void by_value(global float *out, Settings s) {
    out[get_global_id(0)] = s.gain * weights[get_local_id(0) & 3] + s.bias[1];
}

kernel void picture(read_only image2d_t in, sampler_t sampler, global float4 *out) {
    int2 at = (int2)(get_global_id(0), get_image_height(in) - 1);
    out[at.x] = read_imagef(in, sampler, at);
}

kernel void reverse(global int *data, local int *tile) {
    tile[get_local_id(0)] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}

kernel void report(global int *data) {
    int recent[8];
    for (int i = 0; i < 8; i++)
        recent[i] = data[i];
    printf("%d of %d\n", recent[data[8] & 7], (int)get_num_groups(0));
}
