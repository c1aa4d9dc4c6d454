// flags: -std=c++20
// Standard layout, unique representations and the default constructors of unions.
#include <stdio.h>

struct Empty {};
struct Middle : Empty {};
struct Word { int value; };

struct Repeated : Middle, Empty {};
struct BaseFirst : Empty { Empty first; };
struct ArrayFirst : Empty { Empty first[2]; };
struct Folded { [[no_unique_address]] Empty nothing; };
struct FieldsInTwo : Folded { int value; };
struct MixedAccess { int : 3; private: int value; };

struct EmptyBefore : Empty, Word {};
struct EmptyAfter : Word, Empty {};
struct Halves { int low : 16, high : 16; };
struct Gap { int low : 16, : 8, high : 8; };
union Alike { int one; unsigned other; };
union Unlike { int one; char other; };

struct NoDefault { NoDefault() = delete; };
struct Destroyed { ~Destroyed(); };
union AllConstant { const int one; const char other[2]; };
union Initialised { const int one = 1; const char other; };
union HoldsNoDefault { NoDefault one; int other; };
union HoldsDestroyed { Destroyed one; ~HoldsDestroyed(); };
union HoldsVolatile { volatile Word one; };
struct Register { volatile int value; };

#define SHOW(T) \
    printf("%-14s %d %d %d %d\n", #T, __is_standard_layout(T), __is_pod(T), __has_unique_object_representations(T), \
           __is_constructible(T))

int main() {
    SHOW(Repeated);
    SHOW(BaseFirst);
    SHOW(ArrayFirst);
    SHOW(FieldsInTwo);
    SHOW(MixedAccess);
    SHOW(EmptyBefore);
    SHOW(EmptyAfter);
    SHOW(Halves);
    SHOW(Gap);
    SHOW(Alike);
    SHOW(Unlike);
    SHOW(AllConstant);
    SHOW(Initialised);
    SHOW(HoldsNoDefault);
    SHOW(HoldsDestroyed);
    printf("%d %d %d\n", __is_constructible(HoldsVolatile, HoldsVolatile), __is_assignable(HoldsVolatile&, HoldsVolatile),
           __is_literal_type(Register));
}
