template <class T, class T> struct Twice; // error
template <class T = int, class U> struct Gap {}; // error
template <double ratio> struct Scaled {}; // error
template <class T = int, class U> void deduced(U);

struct Cleaner {
    template <class T> ~Cleaner(); // error
};

void local() {
    struct Helper {
        template <class T> void take(T); // error
    };
}
// flags: -std=c++17
