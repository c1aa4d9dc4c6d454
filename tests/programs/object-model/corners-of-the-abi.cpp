// Places where compilers and tools have gone wrong.
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstring>

// A virtual destructor that comes first takes the first two slots.
struct First { virtual ~First() { std::puts("~First"); } virtual void after() { std::puts("after"); } };

// An indirect base that is not first needs a thunk.
struct Left { long left = 1; virtual void l() {} };
struct Right { long right = 2; virtual long r() { return right; } virtual int sum(int count, ...) { return count; } };
struct Middle : Left, Right {};
struct Pad { long pad = 3; virtual void p() {} };
struct Bottom : Pad, Middle {
    long own = 4;
    long r() override { return own + right; }
    int sum(int count, ...) override {
        va_list list;
        va_start(list, count);
        int total = own;
        while (count--) total += va_arg(list, int);
        va_end(list);
        return total;
    }
};

// A base is placed by its non-virtual alignment.
struct alignas(32) Wide { char wide; };
struct HasWide : virtual Wide { char c; };
struct Placed : Left, HasWide {};

// A result is not built straight into a base, whose virtual bases lie elsewhere.
struct Shared { int shared = 5; };
struct Part : virtual Shared {
    int part = 6;
    Part() = default;
    Part(const Part& other) : Shared(other), part(other.part) { std::puts("Part copied"); }
};
Part make_part() { Part part; part.shared = 50; part.part = 60; return part; }
struct Whole : Part { int whole = 7; Whole() : Part(make_part()) {} };

// Nor may it overwrite tail padding.
struct Padded { long a[3]; char b; Padded() : a{}, b(1) {} };
Padded make_padded() { Padded padded; std::memset(static_cast<void*>(&padded), 9, sizeof padded); return padded; }
struct Tail { char tail = 42; };
struct Reuses : Padded, virtual Tail { Reuses() : Padded(make_padded()) {} };

// A null pointer stays null in a constant initialiser.
Middle middle;
Right* const no_right = static_cast<Middle*>(nullptr);
Right* const some_right = &middle;

// An empty struct takes no room among variadic arguments.
struct Empty {};
long skip_empty(int, ...);
long skip_empty(int first, ...) {
    va_list list;
    va_start(list, first);
    va_arg(list, Empty);
    long value = va_arg(list, long);
    va_end(list);
    return value;
}

// Zero-initialisation makes pointers to data members -1.
struct Offsets { int n; int Offsets::*member; int Offsets::*more[2]; };
struct MoreOffsets : Tail, Offsets {};
Offsets zeroed;

struct Constant { constexpr Constant(int n) : n(n) {} virtual int get() const { return n; } int n; };
struct Other { constexpr Other() {} virtual int other() const { return 0; } };
struct Both : Other, Constant { constexpr Both() : Constant(8) {} int get() const override { return n + 1; } };
const Both both;

int main() {
    First first;
    reinterpret_cast<void (***)(First*)>(&first)[0][2](&first);

    Bottom bottom;
    Right* right = &bottom;
    std::printf("%ld %d\n", right->r(), right->sum(3, 10, 20, 30));

    Placed placed;
    std::printf("%td %zu\n", reinterpret_cast<char*>(static_cast<HasWide*>(&placed)) - reinterpret_cast<char*>(&placed), sizeof placed);

    Whole whole;
    Reuses reuses;
    std::printf("%d %d %d %d %d\n", whole.shared, whole.part, whole.whole, reuses.b, reuses.tail);
    std::printf("%d %td\n", no_right == nullptr, reinterpret_cast<char*>(some_right) - reinterpret_cast<char*>(&middle));
    std::printf("%ld\n", skip_empty(0, Empty(), 77L));

    alignas(128) char aligned[3];
    Wide wide;
    std::printf("%d %d\n", int(std::uintptr_t(aligned) % 128), int(std::uintptr_t(&wide) % 32));

    Offsets local = Offsets(), *heap = new Offsets[2]();
    MoreOffsets value = MoreOffsets();
    std::printf("%d %d %d %d\n", !zeroed.member, !local.more[0], !heap[1].member, !value.more[1]);
    delete[] heap;
    const Constant* constant = &both;
    std::printf("%d\n", constant->get());
}
