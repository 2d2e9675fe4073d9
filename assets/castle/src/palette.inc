// Shared by every sheet: ink, white, gold, steel, red, wood and fire, light to dark.
colors k=140f1f w=ffffff
colors y=ffd75e Y=c98a2b
colors m=e2e9f3 M=9aa7bf N=5a6482
colors r=e8433f R=96243a
colors o=b07a45 O=7d4f32 Q=4a2c27
colors f=fff3b0 F=ffae34 G=f2611d
