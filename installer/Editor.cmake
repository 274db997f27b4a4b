# The component `editor`: both programs, and what comes with them.
set(maintainer "Topple <topple@example.org>")
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME editor)

# The editor looks in ../share/topple, so these two folders are fixed. The manual and the samples link to each other.
install(TARGETS topple topple-editor DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scenes ${PROJECT_SOURCE_DIR}/docs DESTINATION share/topple)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/topple)

set(shared ${CMAKE_INSTALL_DATAROOTDIR})
install(FILES copyright DESTINATION ${shared}/doc/topple)
topple_install_licences(editor cereal cli11 fmt xsimd)
if(NOT UNIX OR APPLE)
  return()
endif()

install(FILES topple.desktop DESTINATION ${shared}/applications)
install(FILES topple.xml DESTINATION ${shared}/mime/packages)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/topple.svg DESTINATION ${shared}/icons/hicolor/scalable/apps)

add_custom_command(
  OUTPUT topple.1.gz topple-editor.1.gz changelog.gz
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/write-documents.sh $<TARGET_FILE:topple> $<TARGET_FILE:topple-editor>
          ${PROJECT_VERSION} ${maintainer}
  DEPENDS write-documents.sh topple topple-editor
  COMMENT "Writing the man pages"
  VERBATIM)
add_custom_target(topple_documents ALL DEPENDS topple.1.gz topple-editor.1.gz changelog.gz)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/topple.1.gz ${CMAKE_CURRENT_BINARY_DIR}/topple-editor.1.gz
        DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz DESTINATION ${shared}/doc/topple)
