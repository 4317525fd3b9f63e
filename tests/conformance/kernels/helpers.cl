// Helpers that stay functions, at two depths, so that callers and callees need different things.
#define KEEP __attribute__((noinline))

KEEP size_t leaf(void) { return get_local_id(0) + get_num_groups(0); }
KEEP size_t offset(void) { return get_global_offset(1); }
KEEP size_t pure(size_t x) { return x * x + 1; }
KEEP size_t middle(size_t x) { return pure(x) + leaf() + get_group_id(0); }

kernel void deep(global size_t *out) { out[get_work_dim()] = middle(out[0]); }
kernel void shallow(global size_t *out) { out[0] = offset(); }
kernel void calls_pure(global size_t *out) { out[0] = pure(out[1]); }
kernel void calls_nothing(global size_t *out) { out[0] = get_global_size(0); }
