# yaml-language-server: $schema=../schema.json
# The names that PM4 has, but for gfx6, whose DMA engine speaks another language.
generation_aliases:
  gfx7:
    [gfx7.0, gfx700, gfx701, gfx702, gfx703, gfx704, gfx705, ci, cik, gcn2, bonaire, hawaii, kaveri, kabini, mullins]
  gfx8:
    [gfx8.0, gfx8.1, gfx81, gfx801, gfx802, gfx803, gfx805, gfx810, vi, gcn3, gcn4, iceland, topaz, tonga, fiji,
     carrizo, stoney, polaris, polaris10, polaris11, polaris12, vegam]
  gfx9:
    [gfx9.0, gfx9.1, gfx9.2, gfx9.3, gfx9.4, gfx9.4.2, gfx9.4.3, gfx9.5, gfx900, gfx902, gfx904, gfx906, gfx908, gfx909,
     gfx90a, gfx90c, gfx940, gfx941, gfx942, gfx950, gcn5, cdna, cdna1, cdna2, cdna3, cdna4, vega, vega10, vega12,
     vega20, raven, raven2, picasso, renoir, lucienne, cezanne, barcelo, green_sardine, arcturus, aldebaran,
     aqua_vanjaram, mi50, mi100, mi200, mi210, mi250, mi250x, mi300, mi300a, mi300x, mi325x, mi350, mi355x]
  gfx10:
    [gfx10.1, gfx101, gfx1010, gfx1011, gfx1012, gfx1013, rdna, rdna1, navi1x, navi10, navi12, navi14, cyan_skillfish]
  gfx103:
    [gfx10.3, gfx10_3, gfx1030, gfx1031, gfx1032, gfx1033, gfx1034, gfx1035, gfx1036, rdna2, navi2x, navi21, navi22,
     navi23, navi24, sienna_cichlid, navy_flounder, dimgrey_cavefish, beige_goby, vangogh, rembrandt, yellow_carp,
     raphael, mendocino, raphael_mendocino]
  gfx11:
    [gfx11.0, gfx110, gfx1100, gfx1101, gfx1102, gfx1103, rdna3, navi3x, navi31, navi32, navi33, phoenix, phoenix2,
     hawk_point]
  gfx115: [gfx11.5, gfx11_5, gfx1150, gfx1151, gfx1152, gfx1153, rdna3.5, strix, strix_point, strix_halo, krackan]
  gfx12: [gfx12.0, gfx120, gfx1200, gfx1201, rdna4, navi4x, navi44, navi48]
  gfx121: [gfx12.1, gfx12_1, gfx1250, gfx1251]
