#include "planner.hpp"

#include <new>

#include "arguments.hpp"
#include "io/schema/flow_writer.hpp"
#include "io/schema/keywords.hpp"

namespace sidestep::c {
namespace {

std::string json_of(const std::vector<Ambiguity>& ambiguities) {
  formats::FlowWriter json(formats::Syntax::json);
  json.list(ambiguities, [&](const Ambiguity& ambiguity) {
    json.open('{');
    json.member("message", std::string_view(ambiguity.message));
    json.key("settings");
    json.list(ambiguity.settings, [&](const Ambiguity::Setting& setting) {
      json.open('{');
      json.member("option", setting.option);
      json.member("value", setting.value);
      json.close('}');
    });
    json.close('}');
  });
  return std::move(json).finish();
}

/// Sets the hook to `adapter`, or empties it if the caller gave no callback.
template <typename Hook, typename Callback, typename Adapter>
int set_hook(Hook& hook, Callback callback, Adapter adapter) {
  hook = callback != nullptr ? Hook(adapter) : Hook();
  return 1;
}

}  // namespace
}  // namespace sidestep::c

void SidestepPlanner::note_failure() noexcept {
  using namespace sidestep;
  const auto note = [this](const char* what, const char* limit) {
    message = formats::printable(what);
    error = {message.c_str(), limit, message.c_str(), nullptr, 0, 0, nullptr};
  };
  try {
    try {
      throw;
    } catch (const c::NullArgument& argument) {
      if (!error) {
        note(formats::concat("the ", argument.name, " must not be NULL").c_str(), nullptr);
      }
    } catch (const InDoubt& refusal) {
      message = refusal.what();
      ambiguities = c::json_of(refusal.ambiguities());
      error = {message.c_str(), nullptr, message.c_str(), nullptr, 0, 0, ambiguities.c_str()};
    } catch (const formats::SourceError& failure) {
      note(failure.what(), nullptr);
      parts = failure.parts();
      error->reason = parts.reason.c_str();
      error->file = parts.file.c_str();
      error->line = static_cast<std::int32_t>(parts.line);
      error->column = static_cast<std::int32_t>(parts.column);
    } catch (const LimitReached& reached) {
      note(reached.what(), formats::keyword_of(reached.limit()).data());
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::length_error&) {
      throw;
    } catch (const std::exception& failure) {
      note(failure.what(), nullptr);
    } catch (...) {
      note("a callback threw an exception", nullptr);
    }
  } catch (...) {
    constexpr const char* no_memory = "the limit on memory was reached";
    error = {no_memory, "memory", no_memory, nullptr, 0, 0, nullptr};
  }
}

sidestep::LoadOptions SidestepPlanner::for_loading(sidestep::LoadOptions given) const {
  given.limits = options;
  given.on_warning = hooks.on_warning;
  given.read_file = hooks.read_file;
  return given;
}

namespace sidestep::c {
extern "C" {

SIDESTEP_API const char* sidestep_version() { return SIDESTEP_VERSION; }

SIDESTEP_API SidestepPlanner* sidestep_planner_new() {
  try {
    return new SidestepPlanner;
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

SIDESTEP_API void sidestep_planner_free(SidestepPlanner* planner) { delete planner; }

SIDESTEP_API const SidestepError* sidestep_error(const SidestepPlanner* planner) {
  static constexpr const char* no_planner = "the planner must not be NULL";
  static constexpr SidestepError for_no_planner{no_planner, nullptr, no_planner, nullptr, 0, 0, nullptr};
  if (planner == nullptr) {
    return &for_no_planner;
  }
  return planner->error ? &*planner->error : nullptr;
}

SIDESTEP_API int sidestep_set_options(SidestepPlanner* planner, const char* json) {
  return guarded(planner, [&] {
    auto [options, json_options] = read_options(json);
    options.cancel = planner->cancelled.get();
    options.on_progress = std::move(planner->options.on_progress);
    planner->options = std::move(options);
    planner->json = json_options;
    return 1;
  });
}

SIDESTEP_API void sidestep_cancel(SidestepPlanner* planner) {
  if (planner != nullptr) {
    *planner->cancelled = true;
  }
}

SIDESTEP_API void sidestep_resume(SidestepPlanner* planner) {
  if (planner != nullptr) {
    *planner->cancelled = false;
  }
}

SIDESTEP_API void sidestep_on_progress(SidestepPlanner* planner, SidestepOnProgress callback, void* user) {
  const auto report = [=](const Progress& progress) {
    const SidestepProgress plain{progress.tick,
                                 static_cast<std::int64_t>(progress.agents_done),
                                 static_cast<std::int64_t>(progress.agents),
                                 progress.sum_of_costs.value_or(-1),
                                 progress.sum_of_costs_bound,
                                 progress.finished.value_or(-1)};
    return callback(user, &plain) != 0;
  };
  guarded(planner, [&] { return set_hook(planner->options.on_progress, callback, report); });
}

SIDESTEP_API void sidestep_on_warning(SidestepPlanner* planner, SidestepOnWarning callback, void* user) {
  const auto warn = [=](const std::string& message) { callback(user, message.c_str()); };
  guarded(planner, [&] { return set_hook(planner->hooks.on_warning, callback, warn); });
}

SIDESTEP_API void sidestep_on_read_file(SidestepPlanner* planner, SidestepReadFile callback, void* user) {
  const auto read = [=](const std::filesystem::path& file) {
    std::size_t size = 0;
    const void* bytes = callback(user, reinterpret_cast<const char*>(file.generic_u8string().c_str()), &size);
    return bytes != nullptr ? std::optional{std::string(static_cast<const char*>(bytes), size)} : std::nullopt;
  };
  guarded(planner, [&] { return set_hook(planner->hooks.read_file, callback, read); });
}

}  // extern "C"
}  // namespace sidestep::c
