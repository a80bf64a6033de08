# Runs when Durango is installed. Its Python package is in PREFIX/lib/python3/dist-packages, where Debian's Python
# looks if the prefix is /usr. Under /usr/local or ~/.local, a .pth file in the folder that it does search leads there.
execute_process(OUTPUT_VARIABLE site_folders OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET COMMAND /usr/bin/python3 -c
    "import site; print(*site.getsitepackages(), site.getusersitepackages(), sep=';')")
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
cmake_path(APPEND prefix lib OUTPUT_VARIABLE libraries)
foreach(folder IN LISTS site_folders)
    cmake_path(IS_PREFIX libraries "${folder}" is_under_prefix)
    if(folder STREQUAL "${libraries}/python3/dist-packages")
        break()
    elseif(is_under_prefix)
        file(WRITE "$ENV{DESTDIR}${folder}/durango.pth" "../../python3/dist-packages\n")
        list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${folder}/durango.pth")
        break()
    endif()
endforeach()
