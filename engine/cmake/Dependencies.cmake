# Finds what it takes to compile the engine, and names all that is missing at once.
find_package(Threads REQUIRED)

set(packages cereal fmt xsimd)
set(targets cereal::cereal fmt::fmt xsimd)
set(missing "")
foreach(package target IN ZIP_LISTS packages targets)
  # A game that includes Topple may have built its own.
  if(NOT TARGET ${target})
    find_package(${package} QUIET)
  endif()
  if(NOT TARGET ${target})
    list(APPEND missing ${package})
  endif()
endforeach()

if(missing)
  list(JOIN missing ", " names)
  list(TRANSFORM missing REPLACE "(.+)" "lib\\1-dev")
  list(JOIN missing " " debian)
  message(FATAL_ERROR "Topple cannot be compiled without: ${names}\n"
                      "  On Debian or Ubuntu: apt-get install ${debian}\n"
                      "  Elsewhere, install them and add their prefix to CMAKE_PREFIX_PATH.\n"
                      "  An installed Topple, for find_package(Topple), needs none of them.")
endif()
