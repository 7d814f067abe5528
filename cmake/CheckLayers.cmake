# Fails if a file of LIBRARY includes a folder that is not below its own, or calls on the operating system from outside
# src/os. Runs before each library, and the program, is linked.
cmake_minimum_required(VERSION 3.25)

# Stacks folders, lowest first: each may use those before it, and those in the list `base`.
function(stack base)
  foreach(layer IN LISTS ARGN)
    set(below_${layer} "${base}" PARENT_SCOPE)
    list(APPEND base ${layer})
  endforeach()
endfunction()

set(engine core/model core/tile core/world core/motion core/search/heuristic core/search/wave core/search/layered
           core/search/sparse core/questions fleet planner)
set(layers_core ${engine} check)
set(layers_formats io/text os io/document io/schema io/import io/image io/level io/tiled io/ldtk io/ros io/mapf
                   io/lorr io/formats)
set(layers_render show/words show/scene show/pictures)
set(layers_contest io/contest)
set(layers_terminal show/terminal)
stack("" ${engine})
stack(core/model ${layers_formats} io/contest)
# The checker is a second opinion, so it shares no search code.
set(below_check core/model)
stack("core/model;check;planner" ${layers_render})
set(below_show/terminal core/model ${layers_formats} show/words show/scene)
set(below_c core/model planner ${layers_formats} ${layers_render})
set(below_cli core/model ${layers_formats} ${layers_render} io/contest show/terminal)

set(layers ${LIBRARY})
if(DEFINED layers_${LIBRARY})
  set(layers ${layers_${LIBRARY}})
endif()

set(root ${CMAKE_CURRENT_LIST_DIR}/..)
foreach(layer IN LISTS layers)
  file(GLOB_RECURSE files RELATIVE ${root} ${root}/src/${layer}/*pp ${root}/bindings/${layer}/*pp
       ${root}/apps/${layer}/*pp)
  foreach(file IN LISTS files)
    file(STRINGS ${root}/${file} includes REGEX "^#include ")
    foreach(line IN LISTS includes)
      # These public headers belong to layers.
      string(REPLACE "sidestep/formats.hpp" "io/document/" path "${line}")
      string(REPLACE "sidestep/render.hpp" "show/scene/" path "${path}")
      # The first is built with the core, and the others are headers that need only the model.
      string(REGEX REPLACE "os/pages.hpp|base/[a-z]+.hpp" "core/model/" path "${path}")
      if(layer STREQUAL "check")
        string(REGEX REPLACE "sidestep/(planner|world|sidestep)\\.hpp" "planner/" path "${path}")
      endif()
      string(REGEX MATCH "[\"<]([a-z./]+)/" used "${path}")
      set(used "${CMAKE_MATCH_1}")
      if((DEFINED below_${used} OR used MATCHES "^\\.\\.") AND NOT used STREQUAL layer AND NOT used IN_LIST below_${layer})
        message(SEND_ERROR "${file} has ${line}, but ${used} is not below ${layer}")
      endif()
      if(line MATCHES "<(sys/.*|mach/.*|io|unistd|fcntl|poll|spawn|signal|termios|malloc|dirent|pthread|windows)\\.h>"
         AND NOT layer STREQUAL "os")
        message(SEND_ERROR "${file} has ${line}, but only src/os may call on the operating system")
      endif()
    endforeach()
  endforeach()
endforeach()
