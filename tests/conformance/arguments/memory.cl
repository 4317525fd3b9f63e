// Helpers that need the arguments with no intrinsic form, and kernels with structs and buffers.
#define KEEP __attribute__((noinline))

typedef struct {
    char tag;
    short count;
    long big;
    float bias[2];
    int gain;
} Settings;

constant int weights[4] = {1, 3, 3, 1};
global int total = 5;

KEEP int weigh(int i) { return weights[i & 3]; }
KEEP int count(int i) { return total += i; }
KEEP void say(int i) { printf("%d\n", i); }
KEEP int pick(global int *data) {
    int recent[8];
    for (int i = 0; i < 8; i++)
        recent[i] = data[i];
    return recent[data[8] & 7];
}
KEEP int all_four(global int *data) {
    say(data[0]);
    return weigh(data[1]) + count(data[2]) + pick(data);
}
KEEP int gain_of(Settings s) { return s.gain + s.big; }

kernel void through_helpers(global int *data, constant int *more, local int *tile) {
    tile[0] = more[0];
    data[get_global_id(0)] = all_four(data) + tile[1];
}

kernel void structs(Settings first, global float *out, Settings second) {
    out[0] = first.bias[1] + second.tag + second.count + gain_of(first) + weigh(first.gain);
}
