struct [[packed]] Loose { char c; int i; }; // warning
__attribute__((naked)) void bare(); // error
__attribute__((optimize("trapv"))) int add(int, int); // error
void local() { __attribute__((section("here"))) int n; } // error
void cleaned() { __attribute__((cleanup(local))) int n; } // error
enum alignas(16) Wide { wide }; // error
template <class T> using Line [[gnu::aligned(64)]] = T; // error
Line<int> line;
