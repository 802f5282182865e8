# yaml-language-server: $schema=../schema.json
# Other names for the generations and engines: versions, genxml's files, architectures and products.
generation_aliases:
  gen7: [gen7.0, gen70, ivb, ivybridge, byt, vlv, baytrail, valleyview]
  gen75: [gen7.5, hsw, haswell]
  gen8: [gen8.0, gen80, bdw, broadwell, chv, bsw, cherryview, braswell]
  gen9:
    [gen9.0, gen9.5, gen90, skl, skylake, bxt, apl, broxton, apollolake, kbl, aml, kabylake, glk, geminilake, cfl, whl,
     coffeelake, cml, cometlake]
  gen11: [gen11.0, gen110, icl, icllp, icelake, lkf, lakefield, ehl, elkhartlake, jsl, jasperlake]
  gen12:
    [gen12.0, gen120, gen12lp, xe-lp, xelp, tgl, tgllp, tigerlake, rkl, rocketlake, dg1, adl, adl-s, adl-p, adl-n, adls,
     adlp, adln, alderlake, rpl, rpl-s, rpl-p, raptorlake]
  gen125:
    [gen12.5, gen12.55, gen12.7, xe-hp, xehp, xe-hpg, xehpg, xe-hpc, xehpc, xe-lpg, xelpg, dg2, acm, alchemist, ats-m,
     pvc, pontevecchio, mtl, meteorlake, arl, arrowlake]
  gen20: [gen20.0, gen200, xe2, xe2-lpg, xe2-hpg, lnl, lunarlake, bmg, battlemage]
  gen30: [gen30.0, gen300, xe3, xe3-lpg, ptl, pantherlake, wcl, wildcatlake, nvl-s, nvls]
  gen35: [gen35.0, gen350, xe3p, nvl-p, nvlp, cri, crescentisland]

engine_aliases:
  render: [rcs]
  copy: [bcs, blitter]
  video: [vcs]
  compute: [ccs]
