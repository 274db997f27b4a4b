find_package(Threads REQUIRED)

if(TOPPLE_SANITIZE)
  # Optimising instrumented code takes minutes a file, and the time is spent in the engine.
  add_compile_options(-O0)
endif()

# These four have no Qt, and run without a window.
topple_layer(document STATIC PARTS analysis edits files index trees USES Topple::Topple)
target_include_directories(topple_document PUBLIC ${PROJECT_SOURCE_DIR}/engine/scene)
set_source_files_properties(document/edits/symbolic_joints.cpp PROPERTIES INCLUDE_DIRECTORIES
                                                                          ${PROJECT_SOURCE_DIR}/engine/joints)
topple_layer(play STATIC USES topple_document PRIVATE Threads::Threads)
topple_layer(draw STATIC USES topple_play)
topple_layer(tools STATIC USES topple_draw)

target_precompile_headers(
  topple_document PRIVATE <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <optional> <set> <span>
  <string> <unordered_map> <variant> <vector>)
foreach(layer play draw tools)
  target_precompile_headers(topple_${layer} REUSE_FROM topple_document)
endforeach()

topple_layer(pixels STATIC USES topple_document Qt6::Gui)
topple_layer(render STATIC USES topple_draw topple_pixels)

find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
topple_layer(formats STATIC USES topple_render PRIVATE fmt::fmt ZLIB::ZLIB zstd::libzstd_shared)
target_precompile_headers(topple_formats PRIVATE <QImage> <fmt/core.h> <codecs.h>)
qt_add_resources(topple_formats export_scripts PREFIX / FILES formats/godot/level_setup_3.gd
                 formats/godot/level_setup_4.gd formats/phaser/topple-loader.js)

topple_layer(script STATIC USES topple_play PRIVATE Qt6::Qml Threads::Threads)
set_target_properties(topple_script PROPERTIES AUTOMOC ON)
target_precompile_headers(topple_script PRIVATE <QJSEngine> <filesystem>)
qt_add_resources(topple_script script_api PREFIX / FILES script/api.js script/snapshot.js)
qt_add_resources(topple_script script_template PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
                 FILES ${PROJECT_SOURCE_DIR}/resources/scripts/behaviour.js)

topple_layer(ui STATIC PARTS canvas commands files inspector panels
             USES topple_tools topple_script topple_formats Qt6::Gui Qt6::Qml PRIVATE Qt6::Quick)
set_target_properties(topple_ui PROPERTIES AUTOMOC ON)
target_precompile_headers(topple_ui PRIVATE <QAbstractListModel> <QDir> <QMetaProperty> <QQuickItem> <filesystem>
                          <workbench.h>)
if(NOT MSVC)
  # It only glues: the work is done in the layers below.
  target_compile_options(topple_ui PRIVATE $<$<CONFIG:Release>:-O1>)
endif()

file(GLOB qml CONFIGURE_DEPENDS ui/qml/*.qml)
foreach(file IN LISTS qml)
  cmake_path(GET file FILENAME name)
  set_source_files_properties(${file} PROPERTIES QT_RESOURCE_ALIAS ${name})
endforeach()
set_source_files_properties(ui/qml/Metrics.qml PROPERTIES QT_QML_SINGLETON_TYPE ON)
# Compiling QML ahead of time would add minutes to the build, and save a fraction of a second at launch.
qt_add_qml_module(
  topple_ui
  URI Topple
  VERSION 1.0
  RESOURCE_PREFIX /qt/qml
  OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/Topple
  DEPENDENCIES QtQuick
  QML_FILES ${qml}
  NO_CACHEGEN)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(topple_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})

set_source_files_properties(ui/installation.cpp PROPERTIES COMPILE_DEFINITIONS TOPPLE_VERSION="${PROJECT_VERSION}")

# The editor looks for its samples in the same place, built or installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/topple)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scenes ${PROJECT_BINARY_DIR}/share/topple/scenes SYMBOLIC RESULT linked)
if(NOT linked EQUAL 0)
  file(COPY ${PROJECT_SOURCE_DIR}/scenes DESTINATION ${PROJECT_BINARY_DIR}/share/topple)
endif()

# What a program links to show the editor.
add_library(topple_window INTERFACE)
target_link_libraries(topple_window INTERFACE topple_ui topple_uiplugin)
