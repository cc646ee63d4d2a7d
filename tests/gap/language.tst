# What GAP 4.15.1 answers, without the text of its errors.
gap> List([1..4],i->Random(-10,10));
[ -1, -3, -7, 0 ]
gap> List([1..4],i->Random([-10..10]));
[ 9, -6, 8, 7 ]
gap> List([1..3],i->Random(0,2^32-1));
[ 3160814138, 662927108, 3151410334 ]
gap> Random(0,2^70);
65413969624514740839
gap> Random([1..10^12]);
464797792511
gap> [Random(5,5),Random([7]),Random(-10,10)];
[ 5, 7, -10 ]
gap> List([1..9],i->Random(GF(2)));
[ Z(2)^0, Z(2)^0, 0*Z(2), Z(2)^0, 0*Z(2), Z(2)^0, Z(2)^0, Z(2)^0, 0*Z(2) ]
gap> List([1..30],i->Random(GF(4)));
[ 0*Z(2), Z(2^2)^2, Z(2^2)^2, Z(2^2)^2, 0*Z(2), Z(2^2), 0*Z(2), Z(2)^0, 0*Z(2), Z(2)^0, Z(2)^0, Z(2)^0, Z(2^2), 0*Z(2), 0*Z(2), Z(2^2)^2, Z(2^2), Z(2)^0, Z(2^2)^2, Z(2)^0, Z(2)^0, Z(2^2)^2, Z(2^2), Z(2)^0, Z(2)^0, Z(2^2)^2, Z(2)^0, Z(2^2), Z(2^2)^2, Z(2^2) ]
gap> List([1..30],i->Random(GF(9)));
[ Z(3), 0*Z(3), Z(3^2)^3, Z(3), Z(3), Z(3^2)^6, 0*Z(3), Z(3^2)^6, Z(3^2)^3, Z(3^2)^2, Z(3^2)^7, Z(3), Z(3^2)^2, 0*Z(3), 0*Z(3), Z(3), Z(3)^0, Z(3), 0*Z(3), Z(3)^0, 0*Z(3), Z(3^2)^5, Z(3^2), Z(3^2)^5, Z(3^2)^7, Z(3), Z(3^2)^3, Z(3^2)^6, Z(3^2)^5, Z(3^2)^7 ]
gap> List([1..9],i->Random(GF(7)));
[ Z(7)^2, Z(7)^5, Z(7)^5, Z(7)^3, Z(7)^0, Z(7)^2, 0*Z(7), Z(7)^2, Z(7)^3 ]
gap> Shuffle([1..6]);
[ 3, 6, 5, 4, 1, 2 ]
gap> Random("abc");
'c'
gap> Random([10,8..0]);
2
gap> Random([]);
Error, ...
gap> Reset(GlobalMersenneTwister,12345);;
gap> List([1..4],i->Random(0,99));
[ 11, 20, 68, 47 ]
gap> Reset(GlobalMersenneTwister,0);;
gap> Random(GlobalMersenneTwister,[1..100]);
66
gap> Reset(GlobalMersenneTwister,-3);;
gap> Random(1,1000);
249
gap> Reset(GlobalMersenneTwister,1234);;
gap> Random(1,1000);
749
gap> Reset(GlobalMersenneTwister);;
gap> Random(1,1000);
766
gap> x:=Indeterminate(GF(2),"x");
x
gap> y:=Indeterminate(GF(2),"y");;
gap> z:=X(GF(2),"z");;
gap> x=Indeterminate(GF(2),"x");
true
gap> Indeterminate(GF(2));
x
gap> Indeterminate(GF(2),2);
y
gap> Indeterminate(GF(2),5);
x_5
gap> x+1;
x+Z(2)^0
gap> x*y+1;
x*y+Z(2)^0
gap> x+x;
0*Z(2)
gap> x^2+y^2+x*y+z+x^3+y*z^2+x*z+x*y*z+x^2*z;
x^3+x^2*z+x*y*z+y*z^2+x^2+x*y+x*z+y^2+z
gap> (x+y+1)^5;
x^5+x^4*y+x*y^4+y^5+x^4+y^4+x+y+Z(2)^0
gap> x^0;
Z(2)^0
gap> 3*x;
x
gap> -x;
x
gap> x-y;
x+y
gap> x+x=0;
false
gap> x+x=0*Z(2);
false
gap> x<y;
false
gap> x+1<x;
false
gap> Set([x,y,x*y,x+1,z,x+y]);
[ z, y, x, x+Z(2)^0, x+y, x*y ]
gap> x*Z(2);
x
gap> One(GF(2))+y;
y+Z(2)^0
gap> One(x);
Z(2)^0
gap> Zero(x);
0*Z(2)
gap> IsZero(x+x);
true
gap> Sum([x,y,z]);
x+y+z
gap> Product([x,y]);
x*y
gap> [x,y]*[y,z];
x*y+y*z
gap> String(x*y+1);
"x*y+Z(2)^0"
gap> Degree(x^2+x);
2
gap> y+x*z+x*y;
x*y+x*z+y
gap> Z(2)*x+0*Z(2)*y;
x
gap> x*y=y*x;
true
gap> Value(x*y+1,[x,y],[Z(2),Z(2)]);
0*Z(2)
gap> Value(x*y+1,[x,y],[1,0]);
Z(2)^0
gap> Value(x*y+z,[x],[1]);
y+z
gap> Value(x*y+x,[x,y],[1,1]*Z(2));
0*Z(2)
gap> R:=PolynomialRing(GF(2),3);;
gap> IndeterminatesOfPolynomialRing(R);
[ x, y, z ]
gap> IndeterminatesOfPolynomialRing(PolynomialRing(GF(2),["a","b"]));
[ a, b ]
gap> [];
[  ]
gap> "";
""
gap> [[]];
[ [  ] ]
gap> [1..1];
[ 1 ]
gap> [1..2];
[ 1, 2 ]
gap> [1..0];
[  ]
gap> [1,3..7];
[ 1, 3 .. 7 ]
gap> [5,4..1];
[ 5, 4 .. 1 ]
gap> Print([1..2],[1..1],[1..0],[""],["a",'b'],'c',"\n");
[ 1 .. 2 ][ 1 ][  ][ "" ][ "a", 'b' ]'c'
gap> [1,3..6];
Error, ...
gap> [5..1];
[  ]
gap> [1,3..-1];
[  ]
gap> -[1..3];
[ -1, -2, -3 ]
gap> [1..3]+1;
[ 2, 3, 4 ]
gap> 2*[1..3];
[ 2, 4, 6 ]
gap> List([1..3]);
[ 1 .. 3 ]
gap> List([1..3],i->i);
[ 1, 2, 3 ]
gap> Reversed([1..3]);
[ 3, 2 .. 1 ]
gap> [1..5]{[2..4]};
[ 2 .. 4 ]
gap> Set([1,2,3]);
[ 1, 2, 3 ]
gap> Union([1,2],[3]);
[ 1 .. 3 ]
gap> Union([1..2],[3..5]);
[ 1 .. 5 ]
gap> Union([1,2,3],[2,3,4]);
[ 1 .. 4 ]
gap> Union([1,5],[3]);
[ 1, 3 .. 5 ]
gap> Union([[1],[2],[3]]);
[ 1 .. 3 ]
gap> Print(Union([1],[2]));
[ 1 .. 2 ]
gap> Print(Union([1,2],[1]));
[ 1 .. 2 ]
gap> Union([1,2,3],[]);
[ 1, 2, 3 ]
gap> Difference([1..5],[1]);
[ 2, 3, 4, 5 ]
gap> Intersection([1..5],[2..9]);
[ 2 .. 5 ]
gap> Intersection([1..5],[2,3,4]);
[ 2, 3, 4 ]
gap> Intersection([[3,2,1],[2,3]]);
[ 2, 3 ]
gap> Filtered([1..3],i->true);
[ 1, 2, 3 ]
gap> ShallowCopy([1..3]);
[ 1 .. 3 ]
gap> Concatenation([1..3],[]);
[ 1, 2, 3 ]
gap> Set([1..3]);
[ 1 .. 3 ]
gap> Set([3,2..1]);
[ 1, 2, 3 ]
gap> SortedList([1..3]);
[ 1 .. 3 ]
gap> Combinations([1..3]);
[ [  ], [ 1 ], [ 1, 2 ], [ 1, 2, 3 ], [ 1, 3 ], [ 2 ], [ 2, 3 ], [ 3 ] ]
gap> Tuples([1..2],2);
[ [ 1, 1 ], [ 1, 2 ], [ 2, 1 ], [ 2, 2 ] ]
gap> l:=[1..3];;
gap> Add(l,4);
gap> l;
[ 1, 2, 3, 4 ]
gap> Append(l,[5]);
gap> l;
[ 1, 2, 3, 4, 5 ]
gap> Positions([1,1,1],1);
[ 1, 2, 3 ]
gap> AsList([1..3]);
[ 1 .. 3 ]
gap> Elements([1..3]);
[ 1 .. 3 ]
gap> Flat([1..3]);
[ 1, 2, 3 ]
gap> Unique([1..3]);
[ 1, 2, 3 ]
gap> Print(Reversed([1..2]));
[ 2, 1 .. 1 ]
gap> Cartesian([1..2],[1..2]);
[ [ 1, 1 ], [ 1, 2 ], [ 2, 1 ], [ 2, 2 ] ]
gap> PermutationsList([1..3]);
[ [ 1, 2, 3 ], [ 1, 3, 2 ], [ 2, 1, 3 ], [ 2, 3, 1 ], [ 3, 1, 2 ], [ 3, 2, 1 ] ]
gap> StructuralCopy([[1..3]]);
[ [ 1 .. 3 ] ]
gap> TransposedMat([[1..3],[1..3]]);
[ [ 1, 1 ], [ 2, 2 ], [ 3, 3 ] ]
gap> Maximum([1..4]);
4
gap> 1*[1..3];
[ 1, 2, 3 ]
gap> [1..3]+0;
[ 1, 2, 3 ]
gap> [1,,3];
[ 1,, 3 ]
gap> [,1];
[ , 1 ]
gap> [1,2,];
[ 1, 2 ]
gap> l:=[];;
gap> l[3]:=1;
1
gap> l;
[ ,, 1 ]
gap> Length(l);
3
gap> IsBound(l[2]);
false
gap> IsBound(l[3]);
true
gap> IsBound(l[7]);
false
gap> IsBound(nosuch);
false
gap> Number(l);
1
gap> Unbind(l[3]);
gap> l;
[  ]
gap> l:=[1,2,3];;
gap> l{[1,2]}:=[5,6];
[ 5, 6 ]
gap> l;
[ 5, 6, 3 ]
gap> Remove(l);
3
gap> Remove(l,1);
5
gap> l;
[ 6 ]
gap> Add(l,9,1);
gap> l;
[ 9, 6 ]
gap> l[0];
Error, ...
gap> l[9];
Error, ...
gap> Print([,1,,2]);
[ , 1,, 2 ]
gap> l[1]:=[1,2];;
gap> l[1][2];
2
gap> Sort(l);
gap> l;
[ 6, [ 1, 2 ] ]
gap> m:=[[1,2],[3,4]];;
gap> m[1,2];
2
gap> m{[1,2]}[1];
[ 1, 3 ]
gap> m{[1,2]}{[2]};
[ [ 2 ], [ 4 ] ]
gap> m[2][1]:=7;;
gap> m;
[ [ 1, 2 ], [ 7, 4 ] ]
gap> m[1,1]:=0;;
gap> m;
[ [ 0, 2 ], [ 7, 4 ] ]
gap> m^0;
[ [ 1, 0 ], [ 0, 1 ] ]
gap> m^3;
[ [ 56, 60 ], [ 210, 176 ] ]
gap> m*m;
[ [ 14, 8 ], [ 28, 30 ] ]
gap> m*1/2;
[ [ 0, 1 ], [ 7/2, 2 ] ]
gap> m-m;
[ [ 0, 0 ], [ 0, 0 ] ]
gap> NullMat(2,3);
[ [ 0, 0, 0 ], [ 0, 0, 0 ] ]
gap> f:=function(a,b) return a;end;
function( a, b ) ... end
gap> g:=x->x;
function( x ) ... end
gap> {a,b}->a;
function( a, b ) ... end
gap> Print(IsFunction(g));
true
gap> f(1);
Error, ...
gap> g(1,2);
Error, ...
gap> (x->x+1)(2);
3
gap> h:=function(arg) return arg;end;
function( arg... ) ... end
gap> h(1,2);
[ 1, 2 ]
gap> h();
[  ]
gap> h:=function(a,b...) return b;end;
function( a, b... ) ... end
gap> h(1,2,3);
[ 2, 3 ]
gap> (x->y->x+y)(1)(2);
3
gap> -2^2;
-4
gap> 2^-1;
1/2
gap> -7 mod 3;
2
gap> 7 mod -3;
1
gap> 1/2 mod 5;
3
gap> not true = false;
true
gap> 2*-3;
-6
gap> 2- -3;
5
gap> 0^0;
1
gap> -1/2^2;
-1/4
gap> 7 mod 3*2;
2
gap> 1/0;
Error, ...
gap> 0^-1;
Error, ...
gap> 1/2 mod 4;
Error, ...
gap> true and 1;
Error, ...
gap> false and 1;
false
gap> true or 1;
true
gap> not not true;
true
gap> 1 in [1] and 2 in [1];
false
gap> not 1 in [2];
true
gap> 1+2*3^2;
19
gap> (2/3)^-2;
9/4
gap> 2^(1/2);
Error, ...
gap> 10-2-3;
5
gap> 12/2/3;
2
gap> +3;
3
gap> 1<>1;
false
gap> 1/2<1;
true
gap> 1=true;
false
gap> true+1;
Error, ...
gap> 5 in [1..10^12];
true
gap> 1/2 in [0..3];
false
gap> [1] in [[1]];
true
gap> 'a' in "abc";
true
gap> Z(2) in GF(4);
true
gap> 1 in GF(2);
false
gap> -1 mod 2;
1
gap> 2^3^2;
Error, ...
gap> [1,2]+[1,2,3];
[ 2, 4, 3 ]
gap> [1,2]*[1,2,3];
5
gap> [[1,2],[3,4]]*[1,1];
[ 3, 7 ]
gap> [1,1]*[[1,2],[3,4]];
[ 4, 6 ]
gap> [[1,2],[3,4]]+[1,10];
[ [ 2, 12 ], [ 4, 14 ] ]
gap> [5,6] mod 2;
[ 1, 0 ]
gap> []*2;
[  ]
gap> []+[];
[  ]
gap> []*[];
Error, ...
gap> 1-[1,2];
[ 0, -1 ]
gap> [1,2]/2;
[ 1/2, 1 ]
gap> [1,2]<[1,3];
true
gap> [1,2]<[1,2,0];
true
gap> "ab"<"b";
true
gap> ""=[];
true
gap> "ab"=['a','b'];
true
gap> ['a','b'];
"ab"
gap> "a"+"b";
Error, ...
gap> [1,0]*Z(2)+[1,1]*Z(2);
[ 0*Z(2), Z(2)^0 ]
gap> [1,0]*Z(2)*[1,1];
Z(2)^0
gap> [1,2]=[1..2];
true
gap> Z(5)=2;
false
gap> Z(5)^0=1;
false
gap> Z(5)*1/2;
Z(5)^0
gap> Z(5)+1/2;
0*Z(5)
gap> Z(2)<1;
false
gap> true<false;
true
gap> true<fail;
true
gap> fail<false;
false
gap> 'a'<true;
false
gap> Z(3)<Z(2);
false
gap> 0*Z(3)<Z(2);
false
gap> Elements(GF(9));
[ 0*Z(3), Z(3)^0, Z(3), Z(3^2), Z(3^2)^2, Z(3^2)^3, Z(3^2)^5, Z(3^2)^6, Z(3^2)^7 ]
gap> List(GF(5));
[ 0*Z(5), Z(5)^0, Z(5), Z(5)^2, Z(5)^3 ]
gap> Size(GF(9));
9
gap> Set([1,true,'a',Z(2),[1],fail,"a",false]);
[ 1, Z(2)^0, true, false, fail, 'a', [ 1 ], "a" ]
gap> Z(4)+Z(8);
Z(2^6)^61
gap> Z(9)^4;
Z(3)
gap> -Z(7);
Z(7)^4
gap> 1/Z(7);
Z(7)^5
gap> Z(7)^-1;
Z(7)^5
gap> Z(2)+Z(3);
Error, ...
gap> Z(2,2);
Z(2^2)
gap> GF(2,3);
GF(2^3)
gap> GF(4)=GF(2,2);
true
gap> IntFFE(Z(4));
Error, ...
gap> IntFFE(0*Z(5));
0
gap> LogFFE(Z(9)^3,Z(9));
3
gap> Order(Z(9)^2);
4
gap> PrimitiveRoot(GF(9));
Z(3^2)
gap> One(Z(5));
Z(5)^0
gap> Zero(GF(9));
0*Z(3)
gap> Int(Z(5));
2
gap> List(GF(5),IntFFE);
[ 0, 1, 2, 4, 3 ]
gap> List(GF(4),e->e);
[ 0*Z(2), Z(2^2), Z(2)^0, Z(2^2)^2 ]
gap> List(GF(9),e->e);
[ 0*Z(3), Z(3^2), Z(3^2)^5, Z(3)^0, Z(3^2)^2, Z(3^2)^3, Z(3), Z(3^2)^7, Z(3^2)^6 ]
gap> Filtered(GF(7),e->true);
[ 0*Z(7), Z(7)^0, Z(7), Z(7)^2, Z(7)^3, Z(7)^4, Z(7)^5 ]
gap> 1/(0*Z(5));
Error, ...
gap> Z(5)/5;
Error, ...
gap> IntVecFFE([Z(5),0*Z(5)]);
[ 2, 0 ]
gap> Sum([Z(2),Z(2)]);
0*Z(2)
gap> Tuples(GF(3),1);
[ [ 0*Z(3) ], [ Z(3)^0 ], [ Z(3) ] ]
gap> Tuples([0*Z(2),Z(2)],2);
[ [ 0*Z(2), 0*Z(2) ], [ 0*Z(2), Z(2)^0 ], [ Z(2)^0, 0*Z(2) ], [ Z(2)^0, Z(2)^0 ] ]
gap> Cartesian(GF(2),GF(2));
[ [ 0*Z(2), 0*Z(2) ], [ 0*Z(2), Z(2)^0 ], [ Z(2)^0, 0*Z(2) ], [ Z(2)^0, Z(2)^0 ] ]
gap> for e in GF(7) do Print(e," "); od;
0*Z(7) Z(7)^0 Z(7) Z(7)^2 Z(7)^3 Z(7)^4 Z(7)^5 
gap> for e in GF(4) do Print(e," "); od;
0*Z(2) Z(2^2) Z(2)^0 Z(2^2)^2 
gap> for e in GF(2) do Print(e," "); od;
0*Z(2) Z(2)^0 
gap> Display([[1,-20],[3,1/4]]);
[ [    1,  -20 ],
  [    3,  1/4 ] ]
gap> Display([1,2]);
[ 1, 2 ]
gap> Display("a");
a
gap> Display([[1,2],[3,0]]*Z(11)^0);
  1  2
  3  .
gap> Display([[Z(4),0*Z(2)],[Z(2),Z(4)^2]]);
z = Z(4)
 z^1   .
   1 z^2
gap> Display([[1]]);
[ [  1 ] ]
gap> Display([[1,2],[3]]);
[ [  1,  2 ],
  [  3 ] ]
gap> Display([[true]]);
[ [ true ] ]
gap> Display(Z(5));
Z(5)
gap> Display([Z(2),0*Z(2)]);
[ Z(2)^0, 0*Z(2) ]
gap> Display(["ab","cd"]);
[ "ab", "cd" ]
gap> Display(1/2);
1/2
gap> Display(x);
x
gap> Display([1..3]);
[ 1 .. 3 ]
gap> Display([]);
[  ]
gap> Display([[]]);
[ [  ] ]
gap> Display([[[1]]]);
[ [ [ 1 ] ] ]
gap> Display([[1,0],[0,1]]*Z(2));
 1 .
 . 1
gap> Display(true);
true
gap> Display(fail);
fail
gap> String([1,"a",[1..3],[]]);
"[ 1, \"a\", [ 1 .. 3 ], [  ] ]"
gap> String(1/2);
"1/2"
gap> String("a");
"a"
gap> String(12,5);
"   12"
gap> String(12,-5);
"12   "
gap> String(true);
"true"
gap> String([]);
"[  ]"
gap> String('a');
"'a'"
gap> String("");
""
gap> "a\n\"b\t";
"a\n\"b\t"
gap> Int("12");
12
gap> Int(-7/2);
-3
gap> Int("a");
fail
gap> Int("-3");
-3
gap> Int("");
0
gap> String(Z(9));
"Z(3^2)"
gap> String(fail);
"fail"
gap> Print("a\tb\\ \101\n");
a	b\ A
gap> '\n';
'\n'
gap> '\'';
'''
gap> "it's";
"it's"
gap> JoinStringsWithSeparator(["a","b"],", ");
"a, b"
gap> JoinStringsWithSeparator([1,2]);
"1,2"
gap> Concatenation(List([0,1],String));
"01"
gap> s:="";;
gap> Append(s,"ab");
gap> Add(s,'c');
gap> s;
"abc"
gap> s[2];
'b'
gap> s{[1,3]};
"ac"
gap> Length(s);
3
gap> Print(s,[s],1/2,true,fail,[],"");
abc[ "abc" ]1/2truefail[  ]
gap> Int(['1']);
1
gap> View("a");
"a"
gap> Position("abc",'b');
2
gap> ReplacedString("1x0","x","1");
"110"
gap> Print(GF(9));
GF(3^2)
gap> Print("# no comment");
# no comment
gap> Number("1x1",c->c='1');
2
gap> Sum([]);
0
gap> Product([]);
1
gap> Sum([[1,2],[3,4]]);
[ 4, 6 ]
gap> Sum([1..4],i->i^2);
30
gap> Sum([1,2],10);
13
gap> Product([1..5]);
120
gap> Maximum(1,2,3);
3
gap> Minimum([1/2,1]);
1/2
gap> Maximum([]);
Error, ...
gap> Maximum([[1,2],[1,3]]);
[ 1, 3 ]
gap> Concatenation([[1],[2]]);
[ 1, 2 ]
gap> Concatenation([]);
[  ]
gap> Concatenation("a","");
"a"
gap> Concatenation(["",""]);
""
gap> Filtered("ab",c->false);
""
gap> List("ab",c->c);
"ab"
gap> Reversed("");
""
gap> "abc"{[]};
""
gap> Set("ba");
"ab"
gap> Collected([2,1,2]);
[ [ 1, 1 ], [ 2, 2 ] ]
gap> Set([1,2,3],i->i mod 2);
[ 0, 1 ]
gap> First([1,2],i->i>5);
fail
gap> First([1,2],i->i>1);
2
gap> Last([1,2]);
2
gap> Position([1],2);
fail
gap> Position([1,2,1],1,1);
3
gap> PositionProperty([1,2],IsEvenInt);
2
gap> PositionsProperty([1,2,4],IsEvenInt);
[ 2, 3 ]
gap> ForAll([],IsInt);
true
gap> ForAny([0],i->i=0);
true
gap> Number([1,2],IsOddInt);
1
gap> Filtered([1],i->1);
Error, ...
gap> ListWithIdenticalEntries(3,0);
[ 0, 0, 0 ]
gap> ListN([1,2],[3,4],{a,b}->a*b);
[ 3, 8 ]
gap> Flat([1,[2,[3]]]);
[ 1, 2, 3 ]
gap> Unique([2,1,2]);
[ 2, 1 ]
gap> IsSubset([1,2],[2]);
true
gap> IsEmpty([]);
true
gap> l:=[3,1,2];;
gap> Sort(l,{a,b}->a>b);
gap> l;
[ 3, 2, 1 ]
gap> SortBy(l,i->i mod 3);
gap> l;
[ 3, 1, 2 ]
gap> Apply(l,i->-i);
gap> l;
[ -3, -1, -2 ]
gap> l:=[];;
gap> AddSet(l,2);
gap> AddSet(l,1);
gap> AddSet(l,2);
gap> l;
[ 1, 2 ]
gap> RemoveSet(l,1);
gap> l;
[ 2 ]
gap> PositionMaximum([1,3,2]);
2
gap> PositionMinimum([2,1]);
2
gap> Compacted([1,,2]);
[ 1, 2 ]
gap> IsSet([1,2]);
true
gap> Size([1,2]);
2
gap> Length(1);
Error, ...
gap> Immutable([1]);
[ 1 ]
gap> Combinations([1,2,2]);
[ [  ], [ 1 ], [ 1, 2 ], [ 1, 2, 2 ], [ 2 ], [ 2, 2 ] ]
gap> Combinations([3,1,2],2);
[ [ 1, 2 ], [ 1, 3 ], [ 2, 3 ] ]
gap> Combinations([1,1,2,2,3],3);
[ [ 1, 1, 2 ], [ 1, 1, 3 ], [ 1, 2, 2 ], [ 1, 2, 3 ], [ 2, 2, 3 ] ]
gap> Combinations([1],2);
[  ]
gap> Combinations([],0);
[ [  ] ]
gap> Tuples([2,1,1],2);
[ [ 1, 1 ], [ 1, 2 ], [ 2, 1 ], [ 2, 2 ] ]
gap> Arrangements([1,2,2],2);
[ [ 1, 2 ], [ 2, 1 ], [ 2, 2 ] ]
gap> Arrangements([1,2]);
[ [  ], [ 1 ], [ 1, 2 ], [ 2 ], [ 2, 1 ] ]
gap> PermutationsList([2,1,1]);
[ [ 1, 1, 2 ], [ 1, 2, 1 ], [ 2, 1, 1 ] ]
gap> Cartesian([2,1],[3,4]);
[ [ 2, 3 ], [ 2, 4 ], [ 1, 3 ], [ 1, 4 ] ]
gap> Cartesian([[2,1],[3]]);
[ [ 2, 3 ], [ 1, 3 ] ]
gap> Tuples("01",2);
[ "00", "01", "10", "11" ]
gap> Combinations("ab");
[ [  ], "a", "ab", "b" ]
gap> Tuples([0,1],0);
[ [  ] ]
gap> Tuples([true,false],2);
[ [ true, true ], [ true, false ], [ false, true ], [ false, false ] ]
gap> Tuples([-1..1],1);
[ [ -1 ], [ 0 ], [ 1 ] ]
gap> Length(Combinations([1..12]));
4096
gap> AbsInt(-3);
3
gap> AbsInt(-1/2);
1/2
gap> AbsoluteValue(-1/2);
1/2
gap> SignInt(-3);
-1
gap> QuoInt(-7,2);
-3
gap> RemInt(-7,2);
-1
gap> Gcd(4,6);
2
gap> Gcd([4,6,8]);
2
gap> Lcm(4,6);
12
gap> Factorial(20);
2432902008176640000
gap> Factorial(0);
1
gap> Binomial(5,2);
10
gap> Binomial(2,5);
0
gap> Binomial(-2,2);
3
gap> Binomial(5,-1);
0
gap> LogInt(1000,2);
9
gap> Log(8,2);
3
gap> RootInt(17);
4
gap> CoefficientsQadic(6,2);
[ 0, 1, 1 ]
gap> CoefficientsQadic(0,2);
[  ]
gap> IsPrime(7);
true
gap> IsPrimeInt(1);
false
gap> NumeratorRat(2/4);
1
gap> DenominatorRat(2/4);
2
gap> IsInt(4/2);
true
gap> IsRat(1);
true
gap> IsString("a");
true
gap> IsString([]);
true
gap> IsList("a");
true
gap> IsBool(fail);
true
gap> IsZero(0);
true
gap> IsZero([0,0]);
true
gap> IsOne(1);
true
gap> Zero([1,2]);
[ 0, 0 ]
gap> 2^100;
1267650600228229401496703205376
gap> 1;;
gap> 2;;
gap> 3;;
gap> [last,last2,last3];
[ 3, 2, 1 ]
gap> a:=7;;
gap> last;
7
gap> a:=Print("");
Error, ...
gap> nosuch;
Error, ...
gap> Error("stop");
Error, ...
gap> Assert(0,true);
gap> Assert(0,false);
Error, ...
gap> i:=0;; repeat i:=i+1; if i<3 then continue; fi; Print(i); until true;
gap> i:=0;; while true do i:=i+1; if i=2 then continue; elif i>3 then break; else Print(i); fi; od; i;
134
gap> for i in [1..3] do for j in [i..3] do if j=3 then break; fi; Print(i,j); od; od; i;
1112223
gap> l:=[1];; for i in l do if i<4 then Add(l,i+1); fi; od; l;
[ 1, 2, 3, 4 ]
gap> fact:=function(n) if n=0 then return 1; fi; return n*fact(n-1); end;; fact(2000) mod 1000003;
28665
gap> mk:=function() local c; c:=0; return function() c:=c+1; return c; end; end;; k:=mk();; k(); k(); mk()();
1
2
1
gap> p:=function() Print("hi"); return; end;; p();
hi
gap> q:=function() local u; return u; end;; q();
Error, ...
gap> if 1 then fi;
Error, ...
gap> a:=[1];; b:=a;; Add(b,2); a; c:=ShallowCopy(a);; Add(c,3); a; Append(a,a); a;
[ 1, 2 ]
[ 1, 2 ]
[ 1, 2, 1, 2 ]
gap> 1st:=4; x_1:=2; 007;
4
2
7
gap> ;
