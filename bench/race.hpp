// Times tilefall against a baseline, turn about in one run, and prints a Markdown table.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

namespace tilefall::bench {

template <class Work>
double seconds(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

inline std::string duration_text(double time) {
  const char* unit = "s";
  for (const char* const smaller : {"ms", "µs", "ns"}) {
    if (time >= 1) break;
    time *= 1000;
    unit = smaller;
  }
  char text[32];
  std::snprintf(text, sizeof text, "%.*f %s", time < 10 ? 2 : time < 100 ? 1 : 0, time, unit);
  return text;
}

// The seconds that each side took for one unit of the same work.
struct Lap {
  double baseline = 0;
  double ours = 0;
};

inline void print_heading(const std::string& title, const std::string& baseline) {
  std::printf("\n| %s | %s | tilefall | Ratio | Target |\n|---|--:|--:|--:|--:|\n", title.c_str(),
              baseline.c_str());
}

// Prints one row: the medians of `laps` calls of `lap`, after one to warm up. A target of 0 is
// none.
inline void race(const std::string& work, double target, const std::function<Lap()>& lap,
                 int laps = 9) {
  std::vector<double> baseline, ours, ratios;
  lap();
  for (int i = 0; i < laps; ++i) {
    const Lap times = lap();
    baseline.push_back(times.baseline);
    ours.push_back(times.ours);
    ratios.push_back(times.baseline / times.ours);
  }
  const double ratio = median(ratios);
  std::printf("| %s | %s | %s | %.1fx |", work.c_str(), duration_text(median(baseline)).c_str(),
              duration_text(median(ours)).c_str(), ratio);
  if (target > 0) std::printf(" %gx%s", target, ratio < target ? " (missed)" : "");
  std::printf(" |\n");
  std::fflush(stdout);
}

}  // namespace tilefall::bench
