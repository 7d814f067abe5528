// The long comparison of the engine with the brute force, over every question.
#include <charconv>
#include <cstdint>
#include <exception>
#include <iostream>
#include <string_view>
#include <vector>

#include "core/trial.hpp"

namespace {

bool read_number(std::string_view text, std::uint64_t& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size();
}

int soak(std::uint64_t count, std::uint64_t first_seed) {
  constexpr std::uint64_t trials_between_reports = 50'000;
  sidestep::Planner planner;
  for (std::uint64_t done = 0; done < count; ++done) {
    sidestep::reference::Choices choices(first_seed + done);
    const sidestep::trials::Trial trial = sidestep::trials::random_trial(choices);
    if (const auto disagreement = sidestep::trials::disagreement(trial, planner)) {
      std::cerr << "seed " << first_seed + done << " fails; shrinking it\n";
      std::cout << failure_report(trial, *disagreement) << '\n';
      return 1;
    }
    if ((done + 1) % trials_between_reports == 0) {
      std::cerr << done + 1 << " of " << count << '\n';
    }
  }
  std::cout << count << " scenarios from seed " << first_seed << " agree with the brute force\n";
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string_view> words(argv + 1, argv + argc);
  std::uint64_t count = 0;
  std::uint64_t first_seed = 0;
  if (words.empty() || words.size() > 2 || !read_number(words[0], count) ||
      (words.size() == 2 && !read_number(words[1], first_seed))) {
    std::cerr << "usage: sidestep_soak COUNT [FIRST_SEED]\n";
    return 2;
  }
  try {
    return soak(count, first_seed);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
