-- A platform for fold_nvvm_reflect.llrw.
return {
  description = "an NVIDIA GPU of compute capability 8.0 that flushes denormals",
  reflect = { __CUDA_ARCH = 800, __CUDA_FTZ = 1 },
}
