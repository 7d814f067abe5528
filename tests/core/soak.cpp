// The long comparison of the engine with the brute force, over every question.
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <exception>
#include <iostream>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "core/trial.hpp"
#include "planner/planner_access.hpp"

namespace sidestep::trials {
namespace {

constexpr std::uint64_t trials_between_reports = 50'000;
/// A run of every kind of trial that is this long must take every shortcut.
constexpr std::uint64_t trials_for_every_shortcut = 10'000;

struct Soak {
  std::uint64_t count = 0;
  std::uint64_t first_seed = 0;
  Recipe recipe;
  bool keep_going = false;
};

std::uint64_t read_number(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) {
    throw std::invalid_argument("'" + std::string(text) + "' is neither a number nor an option with its value");
  }
  return number;
}

template <typename Enumeration>
Enumeration read_name(std::string_view word, std::span<const char* const> names) {
  const auto found = std::find(names.begin(), names.end(), word);
  if (found == names.end()) {
    std::string message = "'" + std::string(word) + "' is none of";
    for (const char* name : names) {
      message.append(" ").append(name);
    }
    throw std::invalid_argument(message);
  }
  return static_cast<Enumeration>(found - names.begin());
}

Soak read_arguments(std::span<char* const> words) {
  Soak soak;
  std::vector<std::uint64_t> numbers;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const bool has_value = i + 1 < words.size();
    if (word == "--keep-going") {
      soak.keep_going = true;
    } else if (word == "--mix" && has_value) {
      soak.recipe.mix = read_name<reference::Mix>(words[++i], mix_names);
    } else if (word == "--question" && has_value) {
      soak.recipe.question = read_name<Question>(words[++i], question_names);
    } else if (word == "--shape" && has_value) {
      soak.recipe.shape = read_name<reference::Shape>(words[++i], shape_names);
    } else {
      numbers.push_back(read_number(word));
    }
  }
  if (numbers.empty() || numbers.size() > 2) {
    throw std::invalid_argument("expected a count and perhaps a first seed");
  }
  soak.count = numbers[0];
  soak.first_seed = numbers.size() == 2 ? numbers[1] : 0;
  return soak;
}

/// False if one should have been taken, and was not.
bool report_shortcuts(const Soak& soak, const Planner& planner) {
  for (std::size_t i = 0; i < shortcut_names.size(); ++i) {
    const std::uint64_t count = PlannerAccess::shortcuts(planner).taken.at(i);
    std::cout << "shortcut " << shortcut_names.at(i) << ": " << (count == 0 ? "never taken" : std::to_string(count))
              << '\n';
  }
  const bool narrowed = soak.recipe.mix || soak.recipe.question || soak.recipe.shape;
  return narrowed || soak.count < trials_for_every_shortcut || unused_shortcuts(planner).empty();
}

/// Unless an option narrows the run, a fifth of the seeds go to each of the mixes `played`, `state` and `robots`.
Recipe recipe_for(Recipe recipe, std::uint64_t seed) {
  if (!recipe.mix && !recipe.question && !recipe.shape && seed % 5 >= 2) {
    using enum reference::Mix;
    recipe.mix = std::array{played, state, robots}.at(seed % 5 - 2);
  }
  return recipe;
}

bool run_soak(const Soak& soak) {
  Planner planner;
  std::uint64_t failures = 0;
  for (std::uint64_t done = 0; done < soak.count; ++done) {
    const std::uint64_t seed = soak.first_seed + done;
    reference::Choices choices(seed);
    const Trial trial = random_trial(choices, recipe_for(soak.recipe, seed));
    const std::optional<std::string> difference = disagreement(trial, planner);
    if (difference && !soak.keep_going) {
      std::cerr << "seed " << seed << " fails; shrinking it\n";
      std::cout << failure_report(trial, *difference) << '\n';
      return false;
    }
    if (difference) {
      ++failures;
      std::cout << "seed " << seed << ": " << difference->substr(0, difference->find('\n')) << '\n' << std::flush;
    }
    if ((done + 1) % trials_between_reports == 0) {
      std::cerr << done + 1 << " of " << soak.count << '\n';
    }
  }
  std::cout << soak.count - failures << " of " << soak.count << " scenarios from seed " << soak.first_seed
            << " agree with the brute force\n";
  return report_shortcuts(soak, planner) && failures == 0;
}

}  // namespace
}  // namespace sidestep::trials

int main(int argc, char** argv) {
  try {
    return run_soak(sidestep::trials::read_arguments({argv + 1, argv + argc})) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr
        << "error: " << error.what()
        << "\nusage: sidestep_soak COUNT [FIRST_SEED] [--mix NAME] [--question NAME] [--shape NAME] [--keep-going]\n";
    return 2;
  }
}
