// A cycle whose members need different arguments.
#define KEEP __attribute__((noinline))

KEEP int odd(int n);
KEEP int even(int n) { return n == 0 ? get_local_id(0) : odd(n - 1) * 3; }
KEEP int odd(int n) { return n == 0 ? get_num_groups(1) : even(n - 1) + 1; }

kernel void mutual(global int *data) { data[0] = even(data[0]); }
