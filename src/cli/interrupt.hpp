#pragma once

#include <atomic>
#include <csignal>

namespace tilefall::cli {

// While one exists, Ctrl-C sets a flag, so that long work can stop and give what it has.
// At most one exists at a time.
class Interrupt {
 public:
  Interrupt();
  ~Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;

  static const std::atomic<bool>& flag();

 private:
  struct sigaction previous_ {};
};

}  // namespace tilefall::cli
