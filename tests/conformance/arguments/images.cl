// Properties of images and samplers, asked in helpers whose parameters are in another order.
#define KEEP __attribute__((noinline))

KEEP int area(int scale, read_only image2d_t image) {
    return scale * get_image_width(image) * get_image_height(image);
}
KEEP int format(read_only image2d_t image) {
    return get_image_channel_data_type(image) + get_image_channel_order(image);
}
KEEP int both(read_only image2d_t a, read_only image2d_t b) {
    return area(2, b) + area(3, a) + format(b);
}
KEEP float4 sample(float2 at, sampler_t sampler, read_only image2d_t image) {
    return read_imagef(image, sampler, at);
}

kernel void two(global int *out, read_only image2d_t first, read_only image2d_t second) {
    out[0] = both(second, first) + get_image_width(second);
}
kernel void sampled(read_only image2d_t image, global float4 *out, sampler_t sampler) {
    out[0] = sample(out[1].xy, sampler, image);
}
kernel void shapes(read_only image3d_t volume, read_only image2d_array_t layers, global int *out) {
    out[0] = get_image_depth(volume) + get_image_array_size(layers);
}
