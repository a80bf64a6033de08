/// Compiles a function twice on x86-64, once with an extension of the instruction set such as "avx2". The
/// program picks the version that the host can run.
#pragma once

// That choice is made before ThreadSanitizer has started, which it does not survive.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define DURANGO_CLONED_FOR(extension) [[gnu::target_clones(extension, "default")]]
#else
#define DURANGO_CLONED_FOR(extension)
#endif
