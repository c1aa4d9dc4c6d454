// The corners of layout that random hierarchies do not reach.
#include <cstddef>
#include <cstdio>

#define SHOW(T) std::printf(#T " %zu %zu\n", sizeof(T), alignof(T))

// Whether tail padding is reused depends on what g++ counts as a POD.
template <class Base> struct Tail : Base { char tail; };
struct Plain { int i; char c; };
struct Defaulted { Defaulted() = default; int i; char c; };
struct Deleted { Deleted(const Deleted&) = delete; int i; char c; };
struct Provided { Provided() {} int i; char c; };
struct Destroyed { ~Destroyed() = default; int i; char c; };
struct Moved { Moved& operator=(Moved&&); int i; char c; };
struct Assigned { Assigned& operator=(const Assigned&); int i; char c; };
struct Initialised { int i = 1; char c; };
struct Referring { int& i; char c; };
class Private { int i; char c; };
struct Derived : Plain { int j; char d; };

struct Empty {};
struct AlsoEmpty : Empty {};
struct Twice : Empty, AlsoEmpty {};
struct FirstMember : Empty { Empty many[1000000]; };
struct InUnion : Empty { union { int i; Empty e; }; };
struct alignas(16) Wide {};
struct WideTwice : virtual Wide { char c; };
struct Overlapping { [[no_unique_address]] Provided p; char c; [[no_unique_address]] Empty e, f; };

struct AfterBits : Empty { int : 26; [[no_unique_address]] Empty e; };
#pragma pack(1)
struct Overhanging { [[no_unique_address]] Provided p; };
#pragma pack()

struct Spaced : Empty { long l; };
#pragma pack(2)
struct Bumped : Empty { Spaced s; };
#pragma pack()
struct Slim : Empty { virtual void f(); };
struct Loser : virtual Slim {};
struct Winner : virtual Slim { long l; };
struct Haunted : virtual Winner, Loser, virtual Empty {};

struct Oversized { char c; char bits : 40; };
struct Unnamed { char c; int : 3; };
struct ZeroWidth { char c; long : 0; char d; };
union BitUnion { int a : 3; long : 0; char b : 7; };
struct Flexible { char c; long rest[]; };
struct Nothing { int none[0]; };
struct __attribute__((packed)) Packed { char c; int i; short s : 9; long l : 60; };
struct __attribute__((packed)) PackedInVain { char c; Provided p; };
struct __attribute__((packed)) AlsoInVain { char c; PackedInVain p; };
struct PackedField { char c; int i __attribute__((packed, aligned(2))); };
#pragma pack(2)
struct Capped : Provided { virtual void f(); char c; alignas(8) long l; int a : 20, b : 20; };
#pragma pack()

int main() {
    SHOW(Tail<Plain>), SHOW(Tail<Defaulted>), SHOW(Tail<Deleted>), SHOW(Tail<Provided>), SHOW(Tail<Destroyed>);
    SHOW(Tail<Moved>), SHOW(Tail<Assigned>), SHOW(Tail<Initialised>), SHOW(Tail<Referring>), SHOW(Tail<Private>);
    SHOW(Tail<Derived>), SHOW(Twice), SHOW(Tail<Twice>), SHOW(FirstMember), SHOW(InUnion), SHOW(WideTwice);
    SHOW(Tail<WideTwice>), SHOW(Overlapping), SHOW(Oversized), SHOW(Unnamed), SHOW(ZeroWidth), SHOW(BitUnion);
    SHOW(Flexible), SHOW(Nothing), SHOW(Packed), SHOW(PackedInVain), SHOW(PackedField), SHOW(Capped);
    SHOW(AfterBits), SHOW(Overhanging), SHOW(AlsoInVain), SHOW(Bumped), SHOW(Haunted);
}
