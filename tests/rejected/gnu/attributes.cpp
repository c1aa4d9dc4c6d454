struct [[packed]] Loose { char c; int i; }; // warning
__attribute__((naked)) void bare(); // error
__attribute__((optimize("trapv"))) int add(int, int); // error
void local() { __attribute__((section("here"))) int n; } // error
void cleaned() { __attribute__((cleanup(local))) int n; } // error
