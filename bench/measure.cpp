#include "measure.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <stdexcept>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sidestep::bench {
namespace {

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return static_cast<double>(usage.ru_maxrss) / 1e6;
#else
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
#endif
}

[[noreturn]] void report_growth(const std::function<void()>& work, int descriptor) noexcept {
  const double before = peak_megabytes();
  work();
  const double growth = peak_megabytes() - before;
  _exit(write(descriptor, &growth, sizeof growth) == sizeof growth ? 0 : 1);
}

std::string three_figures(double value) { return fmt::format("{:.{}f}", value, value < 10 ? 2 : value < 100 ? 1 : 0); }

}  // namespace

double seconds_of(const std::function<void()>& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

std::vector<double> best_seconds(const std::vector<std::function<void()>>& jobs) {
  std::vector<double> best(jobs.size(), HUGE_VAL);
  double spent = 0;
  for (int round = 0; round < 7 && spent < 1.5; ++round) {
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      const double seconds = seconds_of(jobs[i]);
      best[i] = std::min(best[i], seconds);
      spent += seconds;
    }
  }
  return best;
}

std::string peak_memory(const std::function<void()>& work) {
#ifdef __GLIBC__
  malloc_trim(0);  // Freed memory that is still resident would hide the work's.
#endif
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    throw std::runtime_error("cannot open a pipe to measure memory");
  }
  const pid_t child = fork();
  if (child == 0) {
    report_growth(work, ends[1]);
  }
  close(ends[1]);
  double growth = 0;
  const bool measured = child > 0 && read(ends[0], &growth, sizeof growth) == sizeof growth;
  close(ends[0]);
  if (!measured || waitpid(child, nullptr, 0) != child) {
    throw std::runtime_error("the process that measures memory failed");
  }
  return fmt::format("{:.1f} MB", growth);
}

double geometric_mean(const std::vector<double>& ratios) {
  double log_sum = 0;
  for (const double ratio : ratios) {
    log_sum += std::log(ratio);
  }
  return std::exp(log_sum / static_cast<double>(ratios.size()));
}

void cross_check(bool agree, const std::string& what) {
  if (!agree) {
    throw std::runtime_error("the answers differ: " + what);
  }
}

std::string time_text(double seconds) {
  if (seconds < 1e-3) {
    return three_figures(seconds * 1e6) + " µs";
  }
  return seconds < 1 ? three_figures(seconds * 1e3) + " ms" : three_figures(seconds) + " s";
}

std::string ratio_text(double ratio) { return three_figures(ratio) + "×"; }

void print_heading(const std::string& title, const std::string& method, const std::vector<std::string>& columns) {
  fmt::print("\n## {}\n\n{}\n\n", title, method);
  print_row(columns);
  std::vector<std::string> alignments(columns.size(), "--:");
  alignments.front() = "---";
  print_row(alignments);
}

void print_row(const std::vector<std::string>& cells) {
  fmt::print("| {} |\n", fmt::join(cells, " | "));
  std::fflush(stdout);
}

}  // namespace sidestep::bench
