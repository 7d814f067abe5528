# Fails if a file of LIBRARY includes a layer that is not below its own, or calls on the operating system from outside
# src/os. Runs before each library, and the program, is linked.
cmake_minimum_required(VERSION 3.25)

# Stacks layers, lowest first: each may use those before it, and those in the list `base`.
function(stack base)
  foreach(layer IN LISTS ARGN)
    set(below_${layer} "${base}" PARENT_SCOPE)
    list(APPEND base ${layer})
  endforeach()
endfunction()

set(engine model tile timeline graph wave layered plan)
set(layers_core ${engine} check)
set(layers_formats text os document schema foreign formats)
stack("" ${engine})
stack(model ${layers_formats})
# The checker is a second opinion, so it shares no search code.
set(below_check model)
set(layers_render report render)
set(below_report check model)
set(below_render report plan model)
set(below_contest ${layers_formats} model)
set(below_terminal ${layers_formats} report model)
set(below_c ${layers_formats} render model)
set(below_cli ${layers_formats} contest terminal report render model)

set(layers ${LIBRARY})
if(DEFINED layers_${LIBRARY})
  set(layers ${layers_${LIBRARY}})
endif()

set(root ${CMAKE_CURRENT_LIST_DIR}/..)
foreach(layer IN LISTS layers)
  file(GLOB_RECURSE files RELATIVE ${root} ${root}/src/${layer}/*pp ${root}/${layer}/*pp)
  foreach(file IN LISTS files)
    file(STRINGS ${root}/${file} includes REGEX "^#include ")
    foreach(line IN LISTS includes)
      # These public headers belong to layers.
      string(REPLACE "sidestep/formats.hpp" "document/" path "${line}")
      string(REPLACE "sidestep/render.hpp" "render/" path "${path}")
      # This one is built with the core.
      string(REPLACE "os/pages.hpp" "model/" path "${path}")
      if(layer STREQUAL "check")
        string(REGEX REPLACE "sidestep/(planner|world|sidestep)\\.hpp" "plan/" path "${path}")
      endif()
      string(REGEX MATCH "[\"<]([a-z.]+)/" used "${path}")
      set(used "${CMAKE_MATCH_1}")
      if((DEFINED below_${used} OR used STREQUAL "..") AND NOT used STREQUAL layer AND NOT used IN_LIST below_${layer})
        message(SEND_ERROR "${file} has ${line}, but ${used} is not below ${layer}")
      endif()
      if(line MATCHES "<(sys/.*|mach/.*|io|unistd|fcntl|poll|spawn|signal|termios|malloc|dirent|pthread|windows)\\.h>"
         AND NOT layer STREQUAL "os")
        message(SEND_ERROR "${file} has ${line}, but only src/os may call on the operating system")
      endif()
    endforeach()
  endforeach()
endforeach()
