durango_library(models)
target_link_libraries(durango_models PUBLIC Durango::systemc PRIVATE PkgConfig::DurangoJpeg ZLIB::ZLIB)
