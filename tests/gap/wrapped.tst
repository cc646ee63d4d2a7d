gap> 2^400;
258224987808690858965591917200301187432970579282922351283065935654064762201684\
1194629645353280137831435903171972747493376
gap> List([1..60], i->i^2);
[ 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121, 144, 169, 196, 225, 256, 289, 
  324, 361, 400, 441, 484, 529, 576, 625, 676, 729, 784, 841, 900, 961, 1024, 
  1089, 1156, 1225, 1296, 1369, 1444, 1521, 1600, 1681, 1764, 1849, 1936, 
  2025, 2116, 2209, 2304, 2401, 2500, 2601, 2704, 2809, 2916, 3025, 3136, 
  3249, 3364, 3481, 3600 ]
gap> Print(Concatenation(List([1..40],i->"abc d")),"\n");
abc dabc dabc dabc dabc dabc dabc dabc dabc dabc dabc dabc dabc dabc dabc dabc\
 dabc dabc dabc dabc dabc dabc dabc dabc dabc dabc dabc dabc dabc dabc dabc da\
bc dabc dabc dabc dabc dabc dabc dabc dabc d
gap> Display(List([1..3],i->List([1..40],j->i*j)));
[ [    1,    2,    3,    4,    5,    6,    7,    8,    9,   10,   11,   12,   \
13,   14,   15,   16,   17,   18,   19,   20,   21,   22,   23,   24,   25,   \
26,   27,   28,   29,   30,   31,   32,   33,   34,   35,   36,   37,   38,   \
39,   40 ],
  [    2,    4,    6,    8,   10,   12,   14,   16,   18,   20,   22,   24,   \
26,   28,   30,   32,   34,   36,   38,   40,   42,   44,   46,   48,   50,   \
52,   54,   56,   58,   60,   62,   64,   66,   68,   70,   72,   74,   76,   \
78,   80 ],
  [    3,    6,    9,   12,   15,   18,   21,   24,   27,   30,   33,   36,   \
39,   42,   45,   48,   51,   54,   57,   60,   63,   66,   69,   72,   75,   \
78,   81,   84,   87,   90,   93,   96,   99,  102,  105,  108,  111,  114,  1\
17,  120 ] ]
gap> x:=Indeterminate(GF(2),"x");; y:=Indeterminate(GF(2),"y");; z:=Indeterminate(GF(2),"z");; (x+y+z+1)^7;
x^7+x^6*y+x^6*z+x^5*y^2+x^5*z^2+x^4*y^3+x^4*y^2*z+x^4*y*z^2+x^4*z^3+x^3*y^4+x^\
3*z^4+x^2*y^5+x^2*y^4*z+x^2*y*z^4+x^2*z^5+x*y^6+x*y^4*z^2+x*y^2*z^4+x*z^6+y^7+\
y^6*z+y^5*z^2+y^4*z^3+y^3*z^4+y^2*z^5+y*z^6+z^7+x^6+x^4*y^2+x^4*z^2+x^2*y^4+x^\
2*z^4+y^6+y^4*z^2+y^2*z^4+z^6+x^5+x^4*y+x^4*z+x*y^4+x*z^4+y^5+y^4*z+y*z^4+z^5+\
x^4+y^4+z^4+x^3+x^2*y+x^2*z+x*y^2+x*z^2+y^3+y^2*z+y*z^2+z^3+x^2+y^2+z^2+x+y+z+\
Z(2)^0
gap> [Value(x^2+1,Z(2)), Value(x^0,Z(2)), Characteristic(GF(9)), WeightVecFFE([1,0,1]*Z(2))];
[ 0*Z(2), Z(2)^0, 3, 2 ]
gap> [IdentityMat(2), DimensionsMat([[1,2,3],[4,5,6]]), ScalarProduct([1,2],[3,4]), Average([1,2])];
[ [ [ 1, 0 ], [ 0, 1 ] ], [ 2, 3 ], 11, 3/2 ]
gap> [SplitString("a,,b;c,",",;"), List("01",IntChar), CharInt(49)];
[ [ "a", "", "b", "c" ], [ 48, 49 ], '1' ]
gap> l:=[3,1,2];; k:=["c","a","b"];; SortParallel(l,k); k;
[ "a", "b", "c" ]
gap> l:=[[2,1],[1,2],[1,1]];; StableSort(l,{a,b}->a[1]<b[1]); l;
[ [ 1, 2 ], [ 1, 1 ], [ 2, 1 ] ]
gap> l:=[1,2];; UniteSet(l,[7,5]); SubtractSet(l,[2]); [l, IsEqualSet(l,[7,1,5,1]), IsDuplicateFree([1,1])];
[ [ 1, 5, 7 ], true, false ]
gap> Perform([1,2],Display); View(1,"a"); CallFuncList(IdFunc,[3]);
1
2
1"a"3
gap> for t in IteratorOfTuples([1,0],2) do Print(t,"\n"); od;
[ 0, 0 ]
[ 0, 1 ]
[ 1, 0 ]
[ 1, 1 ]
gap> [Minimum(infinity,3), infinity+1, -infinity<3, -infinity];
[ 3, infinity, true, -infinity ]
gap> infinity-infinity;
Error, 
