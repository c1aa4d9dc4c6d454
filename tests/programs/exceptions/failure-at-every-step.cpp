// Each construction is made to fail in turn. Whatever was built must be destroyed, and nothing else.
#include <cstdio>

int fuse, alive;

struct Part {
    int id;
    Part() : id(fuse) { if (--fuse == 0) throw 1; ++alive; std::printf("+%d", id); }
    Part(const Part&) : Part() {}
    ~Part() { --alive; std::printf("-%d", id); }
};

struct Top : Part {};
struct Left : virtual Top { Part left; Left() { Part local; } };
struct Right : virtual Top { Part right[2]; };
struct Bottom : Left, Right { Part own; Bottom() {} Bottom(int) : Bottom() { Part body; } };
struct Guarded { Part a, b; Guarded() try {} catch (int) { std::printf("[handler]"); } };
struct Grid { Part cells[2][2]; };
void take(Part, const Part&, Part) {}

template <class F> void at_every_step(const char* title, F build) {
    std::puts(title);
    for (int steps = 1;; ++steps) {
        fuse = steps;
        try {
            build();
            std::printf(" done %d\n", alive);
            return;
        } catch (int) {
            std::printf(" %d\n", alive);
        }
    }
}

int main() {
    at_every_step("virtual bases and delegation", [] { Bottom bottom(1); });
    at_every_step("function-try-block", [] { Guarded guarded; });
    at_every_step("copy of arrays", [] { Grid grid; Grid copy(grid); });
    at_every_step("new[]", [] { delete[] new Part[2][2]; });
    at_every_step("arguments", [] { take(Part(), Part(), Part()); });
    at_every_step("conditional", [] { fuse % 2 ? (void)Part().id : (void)(Part(), Part()); Part after; });
    at_every_step("exception object", [] { try { throw Grid(); } catch (Grid&) {} });
    at_every_step("handler", [] { try { throw Part(); } catch (Part&) { Part inner; try { throw; } catch (Part&) { Part again; } } });
}
