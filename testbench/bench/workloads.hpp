/// The commands that the benchmark times. Each writes its input into the current folder.
#pragma once

#include "bench/timed_run.hpp"

#include <cstdint>

namespace durango::bench {

constexpr std::uint64_t standard_lines = 1'000'000;

/// Plays a pattern into one DCT.
Command replay_of(const std::string& pattern, std::uint64_t requests = standard_lines);
/// The same requests, for the other DRAM simulators.
Command dramsim3_on(const std::string& program, const std::string& pattern);
Command dramsys_on(const std::string& program, const std::string& pattern);

/// Reads the given number of lines from DRAM into the CUs.
Command streaming_kernel(std::uint64_t lines = standard_lines);
/// The CPU and the GPU write 16 MiB for each other, so that hazard detection has a record for every line that
/// moves.
Command shared_memory();

/// So many draws of a few pixels each, into 1080p targets.
Command small_draws(unsigned count);
/// So many times, a kernel writes a buffer and a DMA engine copies it, with signals between them.
Command handed_over(unsigned count);

/// The shipped tiled product of two square matrices, with `--timing` set to `mode`.
Command matrix_product(unsigned size, const std::string& mode);
/// The same kernel for `oclgrind-kernel`.
Command oclgrind_on_matrix_product(const std::string& program, unsigned size);

/// Only parses: so many resources, each with a kernel and a dispatch.
Command many_resources(unsigned count);
/// So many small dispatches, each with a name of its own.
Command many_steps(unsigned count);
/// Fills a resource, and checks it at the end.
Command large_expectation(unsigned gibibytes);

} // namespace durango::bench
