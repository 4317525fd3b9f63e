// Kernel attributes become fields of the record that the list is written into.
__attribute__((reqd_work_group_size(8, 4, 1))) kernel void fixed_size(global int *out) {
    out[get_global_id(0)] = get_local_size(1);
}

__attribute__((intel_reqd_sub_group_size(16))) kernel void fixed_lanes(global int *out) {
    out[get_local_id(0)] = get_sub_group_local_id();
}

__attribute__((work_group_size_hint(4, 1, 1), vec_type_hint(float4)))
kernel void hinted(global float4 *out) {
    out[get_group_id(0)] *= 2;
}
