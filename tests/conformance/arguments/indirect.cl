// Calls through pointers, to functions with and without work-item builtins.
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
#define KEEP __attribute__((noinline))

KEEP int below(int n) { return n + get_group_id(0); }
KEEP int plain(int n) { return n * 3; }
KEEP int with_ids(int n) { return below(n) + get_local_id(0); }

kernel void choose(global int *data) {
    int (*chosen)(int) = data[0] ? plain : with_ids;
    data[get_global_id(0)] = chosen(data[1]) + below(data[2]);
}
