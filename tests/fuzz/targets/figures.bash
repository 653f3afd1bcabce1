# Stacks, distributions, free panels and benchdiff's bars; tools/svgplot.c has the letters.
# shellcheck shell=bash disable=SC2034

target_figures() {
	local points=$'g,x,y,z\na,1,2,3\nb,2,4.5,-3\nc,1024,0,1\nd,4,9,1'
	fuzzer=tools/svgplot
	seed G{,fh,fgK,bLm,yM} H{,b,fn,g,r} eI{f,fR} c{Q,OP,fSR,yN} dK egK{,P} uf{b,gK} v{M,MN,b} <<<"$points"
	seed {c,t,u}gK <<<$'g,x,y,y_unit,z\na,1,2e9,B/s,r\nb,2,3e-6,s,t\nb,4,5,ms,t'
	seed '' J Jb Jr <<<'name,metric,series,speedup,low,high,verdict,processes
a n=1 com.example.app.f,t,new,2,1.5,3,faster,1
b n=1 com.example.app.g,t,new,,,,failed,
b n=1 com.example.app.g,u,old,0.5,,,unsure,5
c n=1 com.example.app.h,u,new,,,,slower,1'
}
