#include "cli/progress.hpp"

#include <fmt/format.h>

#include "cli/console.hpp"
#include "core/printable.hpp"

namespace tilefall::cli {
namespace {

constexpr std::chrono::milliseconds redraw_period(100);
constexpr int bar_width = 24;
constexpr int label_width = 44;

}  // namespace

ProgressBar::ProgressBar()
    : enabled_(is_terminal(stderr)), next_draw_(std::chrono::steady_clock::now() + redraw_period) {}

void ProgressBar::show(double done, std::string_view label) {
  if (!enabled_ || std::chrono::steady_clock::now() < next_draw_) return;
  next_draw_ = std::chrono::steady_clock::now() + redraw_period;
  const std::string filled(static_cast<std::size_t>(done * bar_width), '#');
  fmt::print(stderr, "\r[{:.<{}}] {:3.0f}% {:{}.{}}", filled, bar_width, 100 * done,
             printable(label), label_width, label_width);
  drawn_ = true;
}

void ProgressBar::erase() {
  if (drawn_) std::fputs(fmt::format("\r{:{}}\r", "", bar_width + label_width + 8).c_str(), stderr);
  drawn_ = false;
}

}  // namespace tilefall::cli
