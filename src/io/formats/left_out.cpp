// Takes the place of each reader whose library is named in SIDESTEP_WITHOUT, and refuses its format by name.
#include "io/document/document_builder.hpp"
#include "io/image/image.hpp"
#include "io/tiled/element.hpp"

namespace sidestep {

#ifdef SIDESTEP_WITHOUT_YAML
std::optional<formats::SyntaxError> formats::parse_yaml(DocumentBuilder& /*builder*/) {
  return SyntaxError{0,
                     "this is not JSON, and this build of Sidestep does not read YAML; use 'sidestep convert --json'"};
}
#endif

#ifdef SIDESTEP_WITHOUT_PUGIXML
std::unique_ptr<foreign::Element> foreign::open_xml(const Source& source, Loader& /*loader*/) {
  source.fail("this build of Sidestep does not read Tiled's XML files; save it as JSON");
}
#endif

#ifdef SIDESTEP_WITHOUT_PNG
foreign::Image foreign::read_png(std::string_view /*bytes*/, Loader& /*loader*/) {
  throw InputError("this build of Sidestep does not read PNG images; save it as PGM or BMP");
}
#endif

#ifdef SIDESTEP_WITHOUT_STB
foreign::Image foreign::read_jpeg(std::string_view /*bytes*/, Loader& /*loader*/) {
  throw InputError("this build of Sidestep does not read JPEG images; save it as PGM or BMP");
}
#endif

}  // namespace sidestep
