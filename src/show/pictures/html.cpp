// The replay page: the viewer's source around a packed scene.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include <array>
#include <new>

#include "show/pictures/pack.hpp"
#include "show/scene/markup.hpp"
#include "show/scene/palette.hpp"

namespace sidestep {
namespace {

constexpr render::Capacity page_capacity{
    .samples = 1U << 22U, .frames = 1'000'000, .entries = 3'000'000, .flips = 6'000'000, .interactive = true};
constexpr std::size_t page_bytes = 6'000'000;

constexpr const char* page_form = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
:root{{color-scheme:light;{light}}}
@media (prefers-color-scheme:dark){{:root:not([data-theme=light]){{color-scheme:dark;{dark}}}}}
:root[data-theme=dark]{{color-scheme:dark;{dark}}}
{style}</style>
</head>
<body>
<header>
<p id="title">{title}</p>
<h1><span id="verdict" class="{verdict}">{verdict}</span> <span id="headline">{headline}</span></h1>
<p id="detail">{detail}</p>
</header>
{body}<script id="parts" type="text/plain">{parts}</script>
<script type="module">{script}</script>
</body>
</html>
)";

/// The style, the body and the script.
std::array<std::string, 3> viewer_files() {
  std::string joined(render::viewer_data.unpacked_size, '\0');
  z_stream stream{};
  stream.next_in = render::viewer_data.bytes.data();
  stream.avail_in = static_cast<uInt>(render::viewer_data.bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(joined.data());
  stream.avail_out = static_cast<uInt>(joined.size());
  constexpr int gzip = MAX_WBITS + 16;
  const bool is_whole = inflateInit2(&stream, gzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!is_whole) {
    throw std::bad_alloc{};
  }
  constexpr std::string_view mark = "<!--next-->";
  const std::size_t body = joined.find(mark) + mark.size();
  const std::size_t script = joined.find(mark, body) + mark.size();
  return {joined.substr(0, body - mark.size()), joined.substr(body, script - mark.size() - body),
          joined.substr(script)};
}

}  // namespace

std::string to_html(const Scenario& scenario, const Result& result, const RenderOptions& options) {
  using fmt::arg;
  using render::escaped;
  const render::Scene scene = render::build_scene(scenario, result, options, page_capacity);
  const std::vector<std::string> parts = render::pack_scene(scene, page_bytes);
  const render::Caption& caption = render::opening_caption(scene);
  const auto [style, body, script] = viewer_files();
  return fmt::format(fmt::runtime(page_form), arg("title", escaped(scene.title.empty() ? "Sidestep" : scene.title)),
                     arg("light", render::css_theme(false)), arg("dark", render::css_theme(true)), arg("style", style),
                     arg("verdict", caption.verdict), arg("headline", escaped(caption.headline)),
                     arg("detail", escaped(caption.detail)), arg("body", body), arg("parts", fmt::join(parts, "\n")),
                     arg("script", script));
}

}  // namespace sidestep
