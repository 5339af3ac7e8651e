// The instruction sets that the hot loops are compiled for. Every kernel gives the same results.
#pragma once

#include <string_view>
#include <vector>

namespace tilefall {

enum class Kernel {
  portable,  // 128-bit vectors: SSE2, NEON or WebAssembly SIMD
  avx2,
  avx512,
};

std::string_view name(Kernel kernel);

// The kernels that this CPU runs well, slowest first.
std::vector<Kernel> available_kernels();

// The one named by the environment variable TILEFALL_KERNEL, else the fastest available.
Kernel active_kernel();

// Switches every thread to `kernel`. Throws if it is not available.
void use_kernel(Kernel kernel);

}  // namespace tilefall
