// not g++: g++ 12 does not destroy the finished parts, as GCC 16 and clang do.
#include <cstdio>

struct File {
    int number;
    ~File() { printf("close %d\n", number); }
};
struct Job { File in, out; };
struct Tagged : File { Job job; };
#define TRY(ok, jump, value) ({ if (!(ok)) jump; value; })

int open(bool ok) {
    Tagged tagged{{20}, {File{21}, TRY(ok, return -1, File{22})}};
    return 0;
}

int main() {
    for (int i = 0; i < 2; ++i) {
        Job job{File{i * 10}, TRY(i, continue, File{i * 10 + 1})};
        puts("run");
    }
    printf("%d\n", open(false));
    printf("%d\n", open(true));
    {
        File files[3] = {File{30}, File{31}, TRY(false, goto done, File{32})};
    }
done:
    puts("done");
}
