#pragma once

// Comes before Highway's headers. The kernels are compiled for AVX-512, AVX2, NEON and the compiler's
// baseline, and pick among them when they run. Vectors without a fixed size can't be members of a struct.
#define HWY_DISABLED_TARGETS \
    (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE | HWY_RVV)
