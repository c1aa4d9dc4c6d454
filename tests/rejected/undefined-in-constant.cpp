// Undefined behaviour is never a constant expression.
constexpr int add(int a, int b) { return a + b; }
constexpr int items[2] = {1, 2};
constexpr const int *escape(const int &n) { return &n; }
constexpr const int *dangling() { int local = 0; return escape(local); }
constexpr int forever(int n) { return forever(n + 1); }
union Number { int whole; float real; };
constexpr Number number{1};
struct Guard { ~Guard() {} };
int variable;

constexpr int overflow = add(2147483647, 1); // error
constexpr int past_the_end = items[2]; // error
constexpr int dead = *dangling(); // error
constexpr int endless = forever(0); // error
constexpr float inactive = number.real; // error
constexpr int by_zero = 1 / (items[0] - 1); // error
constexpr int unknown = variable; // error
constexpr Guard guard{}; // error
