#include "cli/interrupt.hpp"

namespace tilefall::cli {
namespace {

std::atomic<bool> interrupt_flag;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler may take no lock");

}  // namespace

Interrupt::Interrupt() {
  interrupt_flag = false;
  struct sigaction action {};
  action.sa_handler = [](int) { interrupt_flag = true; };
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, &previous_);
}

Interrupt::~Interrupt() { sigaction(SIGINT, &previous_, nullptr); }

const std::atomic<bool>& Interrupt::flag() { return interrupt_flag; }

}  // namespace tilefall::cli
