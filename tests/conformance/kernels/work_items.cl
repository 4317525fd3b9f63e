// Each work-item function alone, then all together, then none.
kernel void global_id(global size_t *out) { out[0] = get_global_id(1); }
kernel void local_id(global size_t *out) { out[0] = get_local_id(2); }
kernel void group_id(global size_t *out) { out[0] = get_group_id(0); }
kernel void global_offset(global size_t *out) { out[0] = get_global_offset(0); }
kernel void global_size(global size_t *out) { out[0] = get_global_size(0); }
kernel void local_size(global size_t *out) { out[0] = get_local_size(0); }
kernel void enqueued_local_size(global size_t *out) { out[0] = get_enqueued_local_size(0); }
kernel void num_groups(global size_t *out) { out[0] = get_num_groups(0); }
kernel void work_dim(global size_t *out) { out[0] = get_work_dim(); }
kernel void sub_group_id(global size_t *out) { out[0] = get_sub_group_id(); }

kernel void all_of_them(global size_t *out, uint d) {
    out[get_global_linear_id()] = get_num_groups(d) + get_work_dim() + get_local_size(d) +
                                  get_enqueued_local_size(d) + get_local_linear_id();
}

kernel void nothing(global size_t *out) { out[0] = 1; }
