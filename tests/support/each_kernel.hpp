#pragma once

#include <gtest/gtest.h>

#include <string>

#include "tilefall/kernel.hpp"

namespace tilefall::test {

// Runs `check` once on every kernel that this CPU has, and names the kernel in any failure.
template <class Check>
void on_each_kernel(Check check) {
  const Kernel before = active_kernel();
  for (const Kernel kernel : available_kernels()) {
    SCOPED_TRACE(std::string(name(kernel)));
    use_kernel(kernel);
    check();
  }
  use_kernel(before);
}

}  // namespace tilefall::test
