#pragma once

#include <chrono>
#include <string_view>

namespace tilefall::cli {

// One line on standard error that is drawn over, if that is a terminal. Quick work shows none.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  // `done` is from 0 to 1. Calling often costs little.
  void show(double done, std::string_view label);

  // Makes way for other output. The bar returns with a later `show`.
  void erase();

 private:
  bool enabled_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace tilefall::cli
