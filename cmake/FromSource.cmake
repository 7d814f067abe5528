# Builds a third-party library from its unpacked source, for a target that has no package of it.

# Defines sidestep_third_party_NAME from the folder NAME of SIDESTEP_LIBRARY_SOURCES. Only the parts that we call are built.
function(sidestep_build_from_source name)
  set(yaml src/api.c src/parser.c src/reader.c src/scanner.c)
  set(zlib adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
  set(pugixml src/pugixml.cpp)
  set(png png*.c)
  set(zstd lib/common/*.c lib/decompress/*.c)

  set(root ${SIDESTEP_LIBRARY_SOURCES}/${name})
  set(target sidestep_third_party_${name})
  list(TRANSFORM ${name} PREPEND ${root}/ OUTPUT_VARIABLE patterns)
  file(GLOB sources ${patterns})
  list(FILTER sources EXCLUDE REGEX /pngtest.c$)
  add_library(${target} STATIC ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF POSITION_INDEPENDENT_CODE ON COMPILE_OPTIONS -w)
  if(name STREQUAL "yaml")
    target_include_directories(${target} SYSTEM PUBLIC ${root}/include)
    # Nothing asks it for its version.
    target_compile_definitions(
      ${target} PUBLIC YAML_DECLARE_STATIC
      PRIVATE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=0 YAML_VERSION_PATCH=0 YAML_VERSION_STRING="")
  elseif(name STREQUAL "pugixml")
    target_include_directories(${target} SYSTEM PUBLIC ${root}/src)
    target_compile_definitions(${target} PUBLIC PUGIXML_NO_XPATH PUGIXML_NO_STL)
  elseif(name STREQUAL "png")
    configure_file(${root}/scripts/pnglibconf.h.prebuilt ${PROJECT_BINARY_DIR}/png/pnglibconf.h COPYONLY)
    target_include_directories(${target} SYSTEM PUBLIC ${root} ${PROJECT_BINARY_DIR}/png)
    target_compile_definitions(${target} PRIVATE PNG_ARM_NEON_OPT=0)
    sidestep_find(zlib)
    target_link_libraries(${target} PUBLIC sidestep::dependency_zlib)
  elseif(name STREQUAL "zstd")
    target_include_directories(${target} SYSTEM PUBLIC ${root}/lib)
    target_compile_definitions(${target} PRIVATE ZSTD_DISABLE_ASM)
  else()
    target_include_directories(${target} SYSTEM PUBLIC ${root})
  endif()
endfunction()
