# Mirrors the public headers into the toolkit tree.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM headers CMakeLists.txt)

set(copies)
foreach(header IN LISTS headers)
  set(copy ${SOFTWARP_TOOLKIT_DIR}/include/${header})
  add_custom_command(
    OUTPUT ${copy}
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${header} ${copy}
    DEPENDS ${header}
    COMMENT "Copying ${header}"
    VERBATIM)
  list(APPEND copies ${copy})
endforeach()
add_custom_target(softwarp_headers ALL DEPENDS ${copies})

# The folder that `softwarp exec` has host compilers search. If that were include/ itself, CMake would take it for a
# system folder and leave out its -I, and the project would no longer build without `softwarp exec`.
list(TRANSFORM headers REPLACE "/.*" "")
list(REMOVE_DUPLICATES headers)
file(MAKE_DIRECTORY ${SOFTWARP_TOOLKIT_DIR}/include_links)
foreach(entry IN LISTS headers)
  file(CREATE_LINK ../include/${entry} ${SOFTWARP_TOOLKIT_DIR}/include_links/${entry} SYMBOLIC)
endforeach()
