// flags: -std=c++20
consteval int twice(int n) { return 2 * n; }
int at_run_time(int n) { return twice(n); } // error
int (*address)(int) = twice;                // error
constinit int early = at_run_time(1);       // error

class Hidden {
    int value = 0;
};
template <Hidden H> struct Box {}; // error

long wider = __builtin_bit_cast(long, 1); // error
const char *narrow = u8"text";            // error
