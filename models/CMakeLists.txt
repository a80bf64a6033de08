durango_library(models)
target_link_libraries(durango_models PUBLIC Durango::systemc PRIVATE PkgConfig::DurangoJpeg Threads::Threads ZLIB::ZLIB)
# No model reads errno or a floating-point exception, so loops with roots, roundings and choices may be vectorised.
# No product is fused with a sum, so all hosts give the same bits.
target_compile_options(durango_models PRIVATE -fno-math-errno -fno-trapping-math -ffp-contract=off)
