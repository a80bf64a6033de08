"""The reference-dct preset, in Ramulator 2.1's terms. It plays the trace that its argument names."""
import json
import sys

import ramulator

part = ramulator.dram.DDR3(org_preset="DDR3_4Gb_x16", timing_preset="DDR3_2133M",
                           nCL=14, nRCD=14, nRP=14, nRC=50, nRRD=7, nFAW=38, nRFC=278, nREFI=8320)
controller = ramulator.controller.GenericDDR(
    dram=part, scheduler=ramulator.scheduler.FRFCFS(), row_policy=ramulator.row_policy.Open(),
    refresh_manager=ramulator.refresh_manager.AllBank(), addr_mapper=ramulator.addr_mapper.RoBaRaCoCh())
simulation = ramulator.Simulation(
    ramulator.frontend.LoadStoreTrace(clock_ratio=1, path=sys.argv[1]),
    ramulator.memory_system.GenericDRAM(clock_ratio=1, controllers=[controller],
                                        channel_mapper=ramulator.channel_mapper.CacheLineInterleave()))
simulation.run()
print(json.dumps(simulation.stats["memory_system"]["controller"]))
