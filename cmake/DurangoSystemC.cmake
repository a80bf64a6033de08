# Defines Durango::systemc as the host's SystemC target if it has one, or else as the installed library.
if(NOT TARGET Durango::systemc)
    if(NOT TARGET SystemC::systemc)
        find_package(SystemCLanguage CONFIG QUIET)
    endif()
    add_library(Durango::systemc INTERFACE IMPORTED GLOBAL)
    if(TARGET SystemC::systemc)
        target_link_libraries(Durango::systemc INTERFACE SystemC::systemc)
    else()
        pkg_check_modules(DurangoSystemC REQUIRED IMPORTED_TARGET GLOBAL systemc)
        target_link_libraries(Durango::systemc INTERFACE PkgConfig::DurangoSystemC)
        # SystemC's own complaint is an undefined symbol, once everything has been compiled.
        unset(DURANGO_STANDARD_SUITS_SYSTEMC CACHE)
        try_compile(DURANGO_STANDARD_SUITS_SYSTEMC
            SOURCE_FROM_CONTENT main.cpp "#include <systemc>\nint sc_main(int, char*[]) { return 0; }\n"
            LINK_LIBRARIES Durango::systemc)
        if(NOT DURANGO_STANDARD_SUITS_SYSTEMC)
            message(FATAL_ERROR
                "The installed SystemC does not link with code in C++${CMAKE_CXX_STANDARD}. It accepts only the "
                "standard that it was built with, which on Debian 12 is 17. Set CMAKE_CXX_STANDARD to that, or "
                "define a target SystemC::systemc of your own before Durango.")
        endif()
    endif()
endif()
