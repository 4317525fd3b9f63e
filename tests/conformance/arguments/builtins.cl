// Each builtin that WIFuncResolution knows: in a kernel, and in a helper.
uint __builtin_IB_get_local_thread_id(void);
uint __builtin_IB_get_stage_in_grid_origin(uint);
uint __builtin_IB_get_stage_in_grid_size(uint);
global volatile uchar *__builtin_IB_get_sync_buffer(void);

#define EACH_BUILTIN(d)                                                                            \
    (get_local_id(d) + get_group_id(d) * 3 + get_global_offset(d) * 5 + get_global_size(d) * 7 +   \
     get_local_size(d) * 11 + get_enqueued_local_size(d) * 13 + get_num_groups(d) * 17 +           \
     get_work_dim() * 19 + __builtin_IB_get_local_thread_id() * 23 + get_group_id(1))
#define RARE_BUILTINS(d)                                                                           \
    (__builtin_IB_get_stage_in_grid_origin(d) + __builtin_IB_get_stage_in_grid_size(d) * 3 +       \
     *__builtin_IB_get_sync_buffer())

__attribute__((noinline)) size_t helper(uint d) { return EACH_BUILTIN(d); }
__attribute__((noinline)) size_t rare_helper(uint d) { return RARE_BUILTINS(d); }

kernel void itself(global size_t *out, uint d) { out[0] = EACH_BUILTIN(d) + RARE_BUILTINS(d); }
kernel void by_helpers(global size_t *out, uint d) { out[0] = helper(d) + rare_helper(d); }

__attribute__((reqd_work_group_size(8, 4, 1))) kernel void known_size(global size_t *out, uint d) {
    out[0] = get_enqueued_local_size(d) + get_local_size(d) * 3 + get_local_id(d);
}
