// Which of a result's sentences go above the picture.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "show/scene/scene_source.hpp"
#include "show/words/wording.hpp"
#include "show/words/words.hpp"

namespace sidestep::render {
namespace {

const char* word_for(Verdict verdict, Question question) {
  const bool is_bad_news = question == Question::stuck;
  return std::array{is_bad_news ? "stuck" : "found", is_bad_news ? "never stuck" : "impossible", "undecided"}.at(
      static_cast<std::size_t>(verdict));
}

report::Wording wording_for(const SceneSource& source) {
  report::Wording wording(source.scenario, source.result, {}, source.unit);
  wording.leave_out_options();
  return wording;
}

Caption caption_of(const char* verdict, const report::Paragraph& text) {
  return {verdict, text.headline, fmt::format("{}", fmt::join(text.details, " "))};
}

void add_detail(Caption& caption, const std::string& sentence) {
  caption.detail += caption.detail.empty() || sentence.empty() ? sentence : ' ' + sentence;
}

Caption agent_caption(const SceneSource& source, const report::Wording& wording, std::size_t agent) {
  const Answer* const answer = source.answers[agent];
  const Result& result = source.result;
  if (answer == nullptr) {
    return {.headline = result.agents.empty()
                            ? ""
                            : "The result has no answer for " + source.scenario.agents[agent].name + "."};
  }
  if (source.options.checked && !source.options.fault) {
    return caption_of(answer->steps.empty() ? "" : "valid", wording.checked(*answer));
  }
  const bool stands_or_falls_with_all =
      result.question == Question::meet ||
      (result.question == Question::fleet && result.verdict != Verdict::found && result.set_aside.empty());
  if (source.options.fault || stands_or_falls_with_all) {
    return {};
  }
  return caption_of(word_for(answer->verdict, result.question),
                    wording.answer(source.scenario.agents[agent], *answer, source.why(agent)));
}

Caption scene_caption(const SceneSource& source, const report::Wording& wording, const Scene& scene) {
  const Result& result = source.result;
  if (const auto& fault = source.options.fault; fault || source.options.checked) {
    return caption_of(fault ? "invalid" : "valid", wording.checked(fault));
  }
  if (result.agents.empty() && (report::map_of(result) != nullptr || !result.limit)) {
    return {.headline = fmt::format("{} x {} cells, {}, {}", scene.width, scene.height,
                                    counted(std::ssize(source.scenario.agents), "agent"),
                                    counted(std::ssize(source.scenario.hazards), "hazard"))};
  }
  if (result.agents.empty() || result.question == Question::meet || is_fleet(result.question)) {
    return caption_of(word_for(result.verdict, result.question), wording.summary());
  }
  Caption caption = scene.agents[source.followed].caption;
  constexpr std::size_t most_told = 3;
  if (result.agents.size() > most_told) {
    add_detail(caption, wording.summary().headline);
    return caption;
  }
  for (std::size_t agent = 0; agent < scene.agents.size(); ++agent) {
    if (agent != source.followed && source.answers[agent] != nullptr) {
      add_detail(caption, scene.agents[agent].caption.headline);
    }
  }
  return caption;
}

}  // namespace

Caption map_caption(const SceneSource& source, Question kind, const TickMap& map, int agent) {
  const report::Wording wording = wording_for(source);
  const bool was_asked = &map == report::map_of(source.result);
  std::string whose = agent == absent ? "" : source.scenario.agents[agent].name;
  if (kind == Question::deadline && !(source.keys.empty() && source.scenario.items.empty())) {
    whose += " with no keys or items";
  }
  return {was_asked ? word_for(source.result.verdict, kind) : "", wording.map(kind, map, whose),
          was_asked && source.result.limit ? wording.summary().headline : ""};
}

void add_captions(const SceneSource& source, Scene& scene) {
  const report::Wording wording = wording_for(source);
  for (std::size_t agent = 0; agent < scene.agents.size(); ++agent) {
    scene.agents[agent].caption = agent_caption(source, wording, agent);
  }
  scene.caption = scene_caption(source, wording, scene);
}

}  // namespace sidestep::render
