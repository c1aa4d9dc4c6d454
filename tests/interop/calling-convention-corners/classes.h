// Classes that g++ passes otherwise than their bytes suggest. A wrong guess moves the argument after them.
struct __attribute__((packed)) Three { short s; char c; };
struct Pair { Three p[2]; };
union ZeroWidth { float f; int : 0; };
struct ZeroLength { float f; int z[0]; };
struct Padding { int : 8; };
struct Flexible { float f; int z[]; };
template <class T> long in_registers(T, long, double);
template <class T> long on_stack(long, long, long, long, long, long, T, long);
#define EACH(X) X(Pair) X(ZeroWidth) X(ZeroLength) X(Padding) X(Flexible)
