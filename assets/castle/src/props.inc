// Symmetric things are given as their left half.
part window.half
  ..............44
  ............4443
  ..........44433k
  ........44433kka
  .......4433kkaak
  ......443kkaaaak
  .....443kaarraak
  ....443kaarRRrak
  ....43kaaarRRrak
  ...443kaaaarraak
  ...43kAaaaaaaaak
  ...43kkkkkkkkkkk
end
part window.pane
  ...43kAaaakAaaak
  ...43kaaakakaaak
  ...32kaakaaakaak
  ...43kakaAzaakak
  ...43kkaAzaaaakk
  ...43kakaaaaakak
  ...32kaakaaakaak
  ...43kaaakakaaak
end
part banner
  .Y............Y.
  YyOOOOOOOOOOOOyY
  ..CCCCCCCCCCCC..
  ..cyccccccccyC..
  ..cyccccccccyC..
  ..cyccccccccyC..
  ..cyccccccccyC..
  ..cyccccccccyC..
  ..cccccccccccC..
  ..ccycyccycycC..
  ..ccyyyyyyyycC..
  ..ccYyyyyyyYcC..
  ..ccYYYYYYYYcC..
  ..cccccccccccC..
  ..cccccyYccccC..
  ..cccyyyyyYccC..
  ..cccccyYccccC..
  ..cyccCyYcccyC..
  ..cyccCyYcccyC..
  ..cyccCyYcccyC..
  ..cyccCcYcccyC..
  ..cyccCcccccyC..
  ..cyccCcccccyC..
  ..cycccyycccyC..
  ..cyccy..yccyC..
  ..cycy....ycyC..
  ..cyy......yyC..
  ..cy........yC..
  ..y..........Y..
end
part capital
  4444444444444433
  3333333333333322
  .22222222222211.
  .34444333333221.
  ..111111111111..
end
part throne.half
  ..............yy
  .......y.....yyf
  ......yfy...yyYr
  ......YyY.yyyYYY
  .......yyyyYYRRR
  .......yYYYRRRRR
  .......yYRRRcccc
  .......yYRRccccc
  .......yYRcccccc
  .......yYRcccccY
  .......yYRccccYy
  .......yYRcccccY
  .......yYRcccccc
  .......yYRcccccc
  .......yYRcccccc
  .......yYRcccccc
  ....yy.yYRcccccc
  ...yfyyyYRRccccc
  ...YyyYYYRRRRRRR
  ....yYRrrrrrrrrr
  ....yYRccccccccc
  ....yYRRRRRRRRRR
  ....yyyyyyyyyyyy
  ....yYYYYYYYYYYY
  ....yYQQQQQQQQQQ
  ....yYQ.........
  ...yyYY.........
end
part door.half
  ............4444
  .........4443323
  .......44332kkkk
  ......4332kkQOOQ
  .....432kkOOQOOQ
  ....432kQOOOQOOQ
  ....32kOQOOOQOOQ
  ...432kOQOOOQOOQ
end
part door.planks
  ...43kNMNNNMNNNk
  ...43kQQQQQQQQQk
  ...43kOOQOOOQOOk
  ...21kOOQOOOQOOk
  ...43kOOQOOOQOOk
  ...43kOOQOOOQOOk
  ...43kOOQOOOQOOk
  ...21kOOQOOOQOOk
end
part crest barrel bones
  ................ ................ ................
  .M............M. ................ ................
  ..M..........M.. ....oooooooO.... ................
  ...YYYYYYYYYY... ...OQQQQQQQQO... ................
  ...YccccAAAAY... ...MMMNNNNNNN... ................
  ...YccccAAAAY... ..OooOoOOQOOQQ.. ................
  ...YccccAAAAY... ..OooOoOOQOOQQ.. ................
  ...YccccAAAAY... ..OooOoOOQOOQQ.. ................
  ...YAAAAccccY... ..OooOoOOQOOQQ.. ................
  ...YAAAAccccY... ..OooOoOOQOOQQ.. ................
  ....YAAAcccY.... ..OooOoOOQOOQQ.. ...uuuu.........
  ..Y..YAAccY..Y.. ..MMMMNNNNNNNN.. ..uuuuuU........
  ...Y..YYYY..Y... ..OooOoOOQOOQQ.. ..ukuukU......u.
  ..O.Y......Y.O.. ...OoOoOOQOQQ... ..uuukuU....uuU.
  .O............O. ...OoOoOOQOQQ... ...uUuU..uuUU...
  ................ ...QQQQQQQQQQ... ...u.u..uU..uuuU
end
part shelf
  QOOOOOOOOOOOOOOQ
  QkkkkkkkkkkkkkkQ
  QkRkkAkkkkkYkkkQ
  QCRgkACkkgkYRAkQ
  QCYguACkgkkORAgQ
  QCRguYCgkkkYRAgQ
  QCRguACgkkkYRAgQ
  QooooooooooooooQ
end
part chain
  .N.
  N.N
  M.N
  N.N
  .M.
  .N.
  .N.
  .N.
end
part cobweb vines
  UUUUUUUUUUUUUU.. .gg..gG...gg..g.
  UU..U...U..U.... .Gg..g....Gg..G.
  U.U.U...U.U..... ..g..gg....g..g.
  U..U...U..U..... ..gg.Gg...gg....
  UUU.U..U..U..... ..G...g...gG....
  U....UU..U...... ..g...G....g....
  U....UU..U...... .gg...g....g....
  U..UU..UU....... .Gg........gg...
  UUU....UU....... ..g........G....
  U....UU......... ..g........g....
  U.UUU........... ..gg............
  UU.............. ..G.............
  U............... ..g.............
end
part sconce
  .MNNNNN.
  ..NMNk..
  ...oO...
  ...oO...
  ..NMNN..
  ...OQ...
  ...Q....
end
part flame.1 flame.2 flame.3 flame.4
  ...G.... ........ ....G... ..G.....
  ...GG... ....G... ........ ....G...
  ..GFG... ...GG... ...GG... ...GG...
  ..GFFG.. ..GFFG.. ..GFG.G. .G.GFG..
  .GFfFG.. ..GFfFG. .GFFFG.. ..GFFFG.
  .GFffFG. .GFffFG. .GFffFG. .GFffFG.
  .GFfwFG. .GFwfFG. .GFfwFG. .GFwfFG.
  ..FffF.. ..FffF.. ..FffF.. ..FffF..
end
part plank
  uuuuuuuuuuuuuuuo
  oooOOooooooooooQ
  ooooooooOOOooooQ
  OOOOOOOOOOOOOOOQ
  kkkkkkkkkkkkkkkk
  xxxxxxxxxxxxxxxx
end
part bracket
  kOOOOQk
  kOOQQk.
  kOQkk..
  kQk....
  .k.....
end
part spike
  ..r..
  ..r..
  .kwk.
  .kmRk
  .kmMk
  kmmMk
  kmMMN
  kmMNN
  mmMNN
  NNNNk
end
part lava.1 lava.2 lava.3 lava.4
  ..ffff.......... ......ffff...... ..........ffff.. ff............ff
  ffFFFFff......ff ..ffffFFFFff.... ......ffffFFFFff FFff......ffffFF
  FFFFFFFFffffffFF ffFFFFFFFFFFffff ffffffFFFFFFFFFF FFFFffffffFFFFFF
  FFGGGGFFFFFFFFFF FFFFFFGGGGFFFFFF FFFFFFFFFFGGGGFF GGFFFFFFFFFFFFGG
  GGGGGGGGFFFFFFGG FFGGGGGGGGGGFFFF FFFFFFGGGGGGGGGG GGGGFFFFFFGGGGGG
  GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG
end
part hill.a hill.b
  ................ .......1.1.1....
  ................ .......11111....
  ................ ........111.....
  ................ ........1y1.....
  ................ ..1.1...111.....
  ................ ..111...111.....
  .......1........ ..111.1.111.1...
  ......111....... ..1y111111111...
  ..1...111....1.. ..11111111111...
  .111.11111..111. .1111111111111..
  1111111111111111 1111111111111111
end
