// Cycles of calls, which IGC makes stack calls, with helpers below and above them.
#define KEEP __attribute__((noinline))

KEEP int below(int n) { return n * n + 1; }
KEEP int odd(int n);
KEEP int even(int n) { return n == 0 ? below(n) : odd(n - 1) * 3; }
KEEP int odd(int n) { return n == 0 ? 7 : even(n - 1) + below(n); }
KEEP int above(int n) { return even(n) + get_num_groups(0); }
KEEP int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

kernel void mutual(global int *data) { data[get_global_id(0)] = above(data[0]); }
kernel void self(global int *data) { data[0] = fibonacci(data[1]); }
