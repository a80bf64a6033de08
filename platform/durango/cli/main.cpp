#include <durango/cli/run_cli.hpp>

#include <systemc>

#include <cstdlib>

int sc_main(int argc, char* argv[]) {
    return durango::run_cli(argc, argv);
}

// SystemC's own `main` would print a banner before ours could ask it not to.
int main(int argc, char* argv[]) {
    setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 0);
    return sc_core::sc_elab_and_sim(argc, argv);
}
