<?xml version="1.0"?>
<!-- A few metrics for the simulated recordings in this folder. For real work, use IGT's or Mesa's files. -->
<metrics>
  <set symbol_name="ComputeBasic" chipset="TGLGT2" hw_config_guid="397a46d9-03dd-4696-8196-270362e1c575">
    <counter symbol_name="GpuTime" data_type="uint64" units="ns" description="How long the item lasted."
             equation="GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV"/>
    <counter symbol_name="GpuCoreClocks" data_type="uint64" units="cycles" description="Ticks of the core clock."
             equation="GPU_CLOCK 0 READ"/>
    <counter symbol_name="AvgGpuCoreFrequency" data_type="uint64" units="hz" description="Clock ticks in a second."
             equation="$GpuCoreClocks 1000000000 UMUL $GpuTime UDIV"/>
    <counter symbol_name="GpuBusy" data_type="float" units="percent" description="The share of clocks with work to do."
             equation="A 0 READ 100 UMUL $GpuCoreClocks FDIV"/>
    <counter symbol_name="CsThreads" data_type="uint64" units="threads" description="Compute threads started."
             equation="A 4 READ"/>
    <counter symbol_name="EuActive" data_type="float" units="percent" description="The share of clocks in which a mean EU ran."
             equation="A 7 READ A 8 READ FADD A 9 READ FADD A 10 READ FADD $EuCoresTotalCount UDIV 100 UMUL $GpuCoreClocks FDIV"/>
  </set>

  <set symbol_name="RenderBasic" chipset="HSW" hw_config_guid="a490e9d2-55b3-4db0-8dab-53011032c5f3">
    <counter symbol_name="GpuCoreClocks" data_type="uint64" units="cycles" description="Ticks of the core clock, routed to C2."
             equation="C 2 READ"/>
  </set>

  <set symbol_name="RenderBasic" chipset="LNL" oa_format="576B_PEC64LL" hw_config_guid="12f20772-0044-44ff-bcc0-d2bc252d140e">
    <counter symbol_name="GpuCoreClocks" data_type="uint64" units="cycles" description="Ticks of the core clock."
             equation="GPU_CLOCK 0 READ"/>
    <counter symbol_name="QueueFull" data_type="uint64" units="cycles" description="Clocks in which a mean memory queue was full."
             equation="PEC 54 READ $SqidiTotalCount UDIV"/>
  </set>

  <set symbol_name="Sampler" chipset="SKLGT2" hw_config_guid="efe7eba4-fd9e-4a09-a92b-334970b5de57">
    <counter symbol_name="GpuCoreClocks" data_type="uint64" units="cycles" description="Ticks of the core clock."
             equation="GPU_CLOCK 0 READ"/>
    <counter symbol_name="OnSubslice1" data_type="uint64" description="1, on a device that has subslice 1."
             availability="$SubsliceMask 0x2 AND" equation="1"/>
    <counter symbol_name="OnSubslice2" data_type="uint64" description="1, on a device that has subslice 2."
             availability="$SubsliceMask 0x4 AND" equation="1"/>
  </set>

  <set symbol_name="MediaSet1" chipset="MTLGT2" oa_format="128B_MPEC8_NOA16" hw_config_guid="de84260e-32ac-4863-ba4f-998a685174a2">
    <counter symbol_name="GpuTime" data_type="uint64" units="ns" description="How long the item lasted."
             equation="GPU_TIME 0 READ 1000000000 UMUL $GpuTimestampFrequency UDIV"/>
    <counter symbol_name="VIDEO_DECODE_BOX0_READ_REQUEST" data_type="uint64" units="events" description="Reads by the first decoder."
             equation="A 0 READ"/>
  </set>
</metrics>
