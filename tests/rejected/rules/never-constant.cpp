int now();
int counter;
struct Clock { Clock(); };

constexpr int calls() { return now(); } // error
constexpr int reads() { return counter; } // error
constexpr int counts() { ++counter; return 1; } // error
constexpr int throws(int n) { int twice = 2 * n; throw twice; } // error
constexpr int either(int n) { if (n) return now(); else throw n; } // error
constexpr int sometimes(int n) { if (n) return 1; return now(); }
constexpr int *address() { return &counter; }

struct Alarm : Clock { constexpr Alarm() : Clock() {} }; // error
constexpr int takes(Clock) { return 1; } // error
constexpr int refers(const Clock &) { return 1; }
constexpr int jumps() { goto end; end: return 1; } // error

constexpr int one = 1;
constexpr const void *untyped = &one;
constexpr int back = *static_cast<const int *>(untyped); // error
constexpr const char *bytes = reinterpret_cast<const char *>(&one); // error
constexpr int *fixed = reinterpret_cast<int *>(8); // error
constexpr int &nothing = *static_cast<int *>(nullptr); // error
