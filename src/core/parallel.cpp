#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

namespace tilefall {

int thread_count(int requested) {
  if (requested > 0) return requested;
#ifdef __linux__
  // Unlike hardware_concurrency, this honours taskset and a container's CPU set.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void parallel_for(std::int64_t count, int threads, const std::function<void(std::int64_t)>& work) {
  std::atomic<std::int64_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto drain = [&] {
    try {
      for (std::int64_t index = next++; index < count && !failed; index = next++) work(index);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };

  const auto wanted = std::clamp<std::int64_t>(count, 1, thread_count(threads));
  std::vector<std::thread> others;
  others.reserve(wanted - 1);
  try {
    while (std::ssize(others) + 1 < wanted) others.emplace_back(drain);
  } catch (const std::system_error&) {
    // The system has no more threads to give; those that started do all the work.
  }
  drain();
  for (std::thread& other : others) other.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace tilefall
