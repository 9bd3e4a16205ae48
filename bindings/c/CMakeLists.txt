# Builds the C interface with Cargo, and installs it with its CMake and pkg-config files. See docs/c.md.
cmake_minimum_required(VERSION 3.16)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../Cargo.toml" version REGEX "^version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(samestep VERSION ${version} DESCRIPTION "A deterministic 3D physics engine for rollback netcode" LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(SAMESTEP_PREBUILT "" CACHE PATH "A folder in which Cargo has already built the libraries")
set(SAMESTEP_RUST_TARGET "" CACHE STRING "The Rust target to build for, if it is not this machine")

# What Cargo calls its files, and the system libraries that Rust's own needs.
if(WIN32)
    set(shared samestep_c.dll)
    if(MSVC)
        set(static samestep_c.lib)
        set(import samestep_c.dll.lib)
    else()
        set(static libsamestep_c.a)
        set(import libsamestep_c.dll.a)
    endif()
    set(system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
elseif(APPLE)
    set(shared libsamestep_c.dylib)
    set(static libsamestep_c.a)
    set(system_libraries m)
elseif(ANDROID)
    set(shared libsamestep_c.so)
    set(static libsamestep_c.a)
    set(system_libraries dl log m)
else()
    set(shared libsamestep_c.so)
    set(static libsamestep_c.a)
    set(system_libraries pthread dl m)
    # The soname, as in build.rs.
    set(abi .1)
endif()

if(SAMESTEP_PREBUILT)
    get_filename_component(built "${SAMESTEP_PREBUILT}" ABSOLUTE)
else()
    find_program(CARGO cargo HINTS "$ENV{HOME}/.cargo/bin")
    if(NOT CARGO)
        message(FATAL_ERROR "Building samestep needs Rust's cargo, or SAMESTEP_PREBUILT")
    endif()
    set(SAMESTEP_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
    set(built "${SAMESTEP_TARGET_DIR}/${SAMESTEP_RUST_TARGET}/release")
    if(SAMESTEP_RUST_TARGET)
        set(target --target "${SAMESTEP_RUST_TARGET}")
    endif()
    add_custom_target(samestep_cargo ALL
        COMMAND "${CARGO}" build --release --locked --package samestep-c --target-dir "${SAMESTEP_TARGET_DIR}" ${target}
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        USES_TERMINAL VERBATIM)
endif()

install(FILES include/samestep.h TYPE INCLUDE)
install(FILES "${built}/${static}" TYPE LIB)
if(WIN32)
    install(PROGRAMS "${built}/${shared}" TYPE BIN)
    install(FILES "${built}/${import}" TYPE LIB)
else()
    install(PROGRAMS "${built}/${shared}" TYPE LIB RENAME "${shared}${abi}")
    if(abi)
        file(CREATE_LINK "${shared}${abi}" "${PROJECT_BINARY_DIR}/${shared}" SYMBOLIC)
        install(FILES "${PROJECT_BINARY_DIR}/${shared}" TYPE LIB)
    endif()
endif()

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/samestep")
configure_package_config_file(cmake/samestep-config.cmake.in samestep-config.cmake
    INSTALL_DESTINATION "${package_dir}"
    PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(samestep-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/samestep-config.cmake" "${PROJECT_BINARY_DIR}/samestep-config-version.cmake"
    DESTINATION "${package_dir}")

# The paths are relative to the file, so the prefix can be chosen at install time, or moved.
file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " -l" system_flags)
function(install_pkg_config name libs)
    configure_file(cmake/samestep.pc.in ${name}.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()
install_pkg_config(samestep "-L\${libdir} -lsamestep_c")
# A linker takes the shared library if it finds both, so the static one is named by its path.
install_pkg_config(samestep-static "\${libdir}/${static} -l${system_flags}")
