// A blank beside a macro or an argument that comes out empty still separates its neighbours.
#include <cstdio>

#define TEXT(...) #__VA_ARGS__
#define SHOW(...) std::puts(TEXT(__VA_ARGS__));
#define NONE
#define NOTHING()
#define SAME(x) x
#define BRACKETS(x) [x]
#define PADDED(x) [ x ]
#define TRAILING(x) a x
#define LEADING(x) x a
#define HOLLOW NONE NONE

int main() {
    SHOW(a NONE+b) SHOW(a+NONE b) SHOW(a+NONE+b) SHOW(a NOTHING()b) SHOW(NONE a NONE) SHOW(+HOLLOW+)
    SHOW(a SAME()b) SHOW(+SAME( a )+) SHOW(+SAME(NONE a)+) SHOW(+SAME(a NONE)+) SHOW(BRACKETS(NONE NONE))
    SHOW(BRACKETS( NONE )) SHOW(PADDED()) SHOW(+TRAILING()+) SHOW(+LEADING()+) SHOW(+SAME(SAME(a NONE))+)
}
